// A task and a sense whose State needs 16-byte alignment. It matters where std::max_align_t has
// only 8, as in WebAssembly, on Apple's Arm chips and with MSVC.

#include <wits/sense/custom.hpp>
#include <wits/wits.hpp>

#include <cstdint>
#include <cstdio>

namespace {

struct alignas(16) Register {
    float value = 0;
    void fields(wits::Archive& archive) { archive(value); }
};

/// Counts how often each State is used, and how often it is out of line.
struct Tally {
    int uses = 0;
    int misaligned = 0;

    void note(const Register& state) {
        // Through a volatile, since the compiler takes the alignment for granted.
        const volatile auto address = reinterpret_cast<std::uintptr_t>(&state);
        ++uses;
        misaligned += address % alignof(Register) != 0 ? 1 : 0;
    }
};

struct AlignedTask {
    using State = Register;
    Tally* tally;

    wits::TaskStatus tick(wits::AgentContext& /*self*/, wits::Step& /*step*/, State& state) const {
        tally->note(state);
        return wits::TaskStatus::running;
    }
};

struct AlignedSense {
    using State = Register;
    Tally* tally;

    void sense(wits::Sensing& /*sensing*/, State& state) const { tally->note(state); }
};

} // namespace

int main() {
    constexpr int agents = 40;
    Tally tally;
    wits::Simulation simulation;
    wits::BlackboardLayout layout;
    for (int i = 0; i < agents; ++i) {
        layout.add("value" + std::to_string(i), 0); // It shifts what lies after the blackboard.
        const auto kind = wits::ArchetypeBuilder()
                              .blackboard(layout)
                              .sense(wits::make_sense("aligned", AlignedSense{&tally}))
                              .behavior(wits::make_task("aligned", AlignedTask{&tally}))
                              .build();
        simulation.spawn(*kind, {}).value().set_tracing(i % 2 == 0).value();
    }
    simulation.update(0.1F).value();
    simulation.restore(simulation.snapshot()).value();
    simulation.update(0.1F).value();
    std::printf("%d of %d uses of a State were out of line\n", tally.misaligned, tally.uses);
    return tally.uses == 4 * agents && tally.misaligned == 0 ? 0 : 1;
}
