// The faculty that CONTRIBUTING.md adds, at work in a simulation. It exits with 1 after a failure.

#include <wits/wits.hpp>

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/task_support.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

namespace wits {
#include "CONTRIBUTING/1.inc"
} // namespace wits

namespace wits::detail {
#include "CONTRIBUTING/2.inc"
} // namespace wits::detail

namespace wits {
#include "CONTRIBUTING/3.inc"
} // namespace wits

namespace {

using namespace wits;

/// It stands for the builder's own function, which a test cannot add.
Result<Archetype> with_stamina(ArchetypeBuilder builder, const Stamina& settings) {
    detail::AgentAccess::description_of(builder).edit<detail::StaminaFaculty>().given = settings;
    return builder.build();
}

bool says(const Result<Archetype>& built, std::string_view words) {
    return !built &&
           std::string_view(built.error().message()).find(words) != std::string_view::npos;
}

void run(Simulation& sim, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        sim.update(0.125F).value();
        move_bodies(sim);
    }
}

} // namespace

int main() {
    int failures = 0;
    const auto expect = [&](bool holds, const char* what) {
        if (!holds) {
            std::printf("expected that %s\n", what);
            ++failures;
        }
    };
    const auto rest = bt::sequence(make_task("is_tired", IsTired{}), bt::wait(99));
    const auto runner = ArchetypeBuilder("runner")
                            .movement({.speed = 1})
                            .behavior(bt::reactive_selector(rest, tasks::move_to({100, 0, 0})));
    expect(says(runner.build(), "stamina"), "a task cannot do without the faculty");
    expect(says(with_stamina(runner, {.seconds = -1}), "stamina: seconds"), "settings are checked");
    expect(says(with_stamina({}, {.seconds = 1}), "need movement"), "movement is required");

    const Archetype kind = with_stamina(runner, {.seconds = 4}).value();
    Simulation sim;
    const Agent agent = sim.spawn(kind, {}).value();
    run(sim, 16);
    Simulation loaded;
    expect(loaded.load(sim.save().value(), {.archetypes = {&kind, 1}}).value().losses.empty(),
           "a save opens whole");
    run(sim, 48);
    run(loaded, 48);
    expect(std::abs(agent.body()->position.x - 4) < 0.3F, "it walks for four seconds");
    expect(loaded.state_hash() == sim.state_hash(), "a loaded agent tires at the same moment");

    const Archetype plain = ArchetypeBuilder("runner").build().value();
    const LoadReport report = sim.reload(plain).value();
    expect(std::count(report.losses.begin(), report.losses.end(),
                      LostState{agent.id(), "stamina"}) == 1,
           "a reload without the faculty reports its loss");
    return failures == 0 ? 0 : 1;
}
