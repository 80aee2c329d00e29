// Prints what the agents of every scene do: their events and their positions. Unlike a state hash,
// a trace does not depend on how wits lays out its state, so it shows whether a change to the code
// has changed any behavior. Each line sums up a stretch of ticks with two checksums.
//
//   --full   prints each event and each position too, for a diff between two builds

#include "scenes/scene.hpp"
#include "support/market.hpp"
#include "support/market_navmesh.hpp"

#include <wits/io/save_file.hpp>

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace {

using namespace wits;
using testing::market::Market;

/// Plays a game, and prints its trace.
class Tracer {
public:
    explicit Tracer(bool is_full) : is_full_(is_full) {}

    template <class Game>
    void trace(std::string_view name, Game& game, const Simulation& simulation, int lines,
               int ticks_a_line) {
        for (int line = 0; line < lines; ++line) {
            event_count_ = 0;
            events_ = positions_ = {};
            for (int tick = 0; tick < ticks_a_line; ++tick) {
                game.tick();
                note_tick(simulation);
            }
            fmt::print("{} tick {}: {} events {:016x}, positions {:016x}\n", name,
                       simulation.ticks(), event_count_, events_.value, positions_.value);
        }
    }

private:
    /// 64-bit FNV-1a, so that it does not depend on the library that is being checked.
    struct Checksum {
        std::uint64_t value = 0xCBF29CE484222325U;
    };

    void note_tick(const Simulation& simulation) {
        for (const Agent& agent : simulation.agents()) {
            if (!agent.is_alive()) {
                continue;
            }
            const std::string who = fmt::format("{} {}", simulation.ticks(), agent.id().index);
            for (const Event& event : agent.events()) {
                ++event_count_;
                note(events_, fmt::format("{} event {:08x} {} {}", who, event.kind.value(),
                                          event.subject.index, exactly(event.position)));
            }
            note(positions_, fmt::format("{} at {} facing {}", who, exactly(agent.body()->position),
                                         exactly(agent.intent().facing)));
        }
    }

    static std::string exactly(glm::vec3 v) {
        return fmt::format("{:08x} {:08x} {:08x}", std::bit_cast<std::uint32_t>(v.x),
                           std::bit_cast<std::uint32_t>(v.y), std::bit_cast<std::uint32_t>(v.z));
    }

    void note(Checksum& checksum, const std::string& text) const {
        for (const char letter : text) {
            checksum.value = (checksum.value ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
        }
        if (is_full_) {
            fmt::print("  {}\n", text);
        }
    }

    bool is_full_;
    std::size_t event_count_ = 0;
    Checksum events_;
    Checksum positions_;
};

/// From its start, and then from each of its stored saves.
void trace_market(Tracer& tracer, const std::string& level, Pathfinder* navmesh) {
    Market game(navmesh);
    game.populate();
    tracer.trace("market_" + level, game, game.sim, 6, 100);
    for (const std::uint64_t tick : Market::saved_ticks) {
        const std::string file = fmt::format("{}/tick_{}.sav", level, tick);
        const SaveData save =
            read_save(WITS_SOURCE_DIR "/tests/data/version1_saves/" + file).value();
        game.sim.load(save, {game.kinds}, game.ledger).value();
        tracer.trace(fmt::format("{}_{}.sav", level, tick), game, game.sim, 1, 100);
    }
}

} // namespace

int main(int argc, char** argv) {
    Tracer tracer(argc > 1 && std::string_view(argv[1]) == "--full");
    for (const scenes::SceneInfo& info : scenes::all_scenes()) {
        const auto scene = info.create({.agents = info.name == "crowd" ? 300 : 12}).value();
        tracer.trace(info.name, *scene, scene->simulation(), 6, info.name == "crowd" ? 100 : 600);
    }
    trace_market(tracer, "grid", nullptr);
    NavMesh navmesh = testing::market::bake_navmesh();
    trace_market(tracer, "navmesh", &navmesh);
}
