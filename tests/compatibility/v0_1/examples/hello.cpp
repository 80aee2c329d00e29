#include <wits/wits.hpp>

#include <cstdio>

namespace example_hello {

void run() {
    using namespace wits::tasks;
    namespace bt = wits::bt;

    // clang-format off
    auto guard = wits::ArchetypeBuilder("guard")
        .sight({.range = 10, .field_of_view = wits::degrees(110)})
        .hearing({.radius = 12})
        .movement({.speed = 2})
        .behavior(bt::reactive_selector(
            bt::reactive_sequence(sees("intruder"), chase("intruder", {.reach = 1})),
            bt::sequence(heard("footstep"), investigate("footstep")),
            patrol({{0, 0, 0}, {8, 0, 0}})))
        .build();
    // clang-format on

    wits::Simulation sim;
    const glm::vec3 hideout(0, 9, 0);
    const wits::EntityId player = *sim.world().add({.position = hideout, .tags = {"intruder"}});
    const wits::Agent agent = *sim.spawn(*guard, {.position = {0, 0, 0}});

    for (int frame = 0; frame < 600; ++frame) {
        if (frame == 120) {
            sim.world().emit_sound({.position = hideout, .tags = {"footstep"}, .maker = player});
        }
        sim.update(1.0F / 60);
        wits::move_bodies(sim); // Or give agent.intent() to your physics.
        for (const wits::Event& event : agent.events()) {
            const std::string kind(guard->tag_names().name_of(event.kind));
            std::printf("%.1f s: %s\n", agent.now(), kind.c_str());
        }
    }
}

} // namespace example_hello
