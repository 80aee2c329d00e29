// A creature that knows nothing finds out what is good to eat. Only the game knows what things do.

#include <wits/mind/decider.hpp>
#include <wits/wits.hpp>

#include <cstdio>

namespace example_forager {

void run() {
    using namespace wits::tasks;
    namespace mind = wits::mind;

    auto forager = wits::ArchetypeBuilder("forager")
                       .sight({.range = 20, .field_of_view = wits::degrees(360)})
                       .movement({.speed = 2})
                       .motives(wits::starter_motives())
                       .learning()
                       .tag_names({"door", "fire", "candle", "campfire", "berry", "red", "blue"})
                       .behavior(mind::decider(mind::behavior("eat", emit("eat")),
                                               mind::approach(approach_target({.reach = 1}))))
                       .build();

    wits::Simulation sim;
    sim.world().add({.position = {2, 0, 0}, .tags = {"door"}}).value();
    sim.world().add({.position = {4, 0, 0}, .tags = {"fire", "candle"}}).value();
    sim.world().add({.position = {6, 0, 0}, .tags = {"fire", "campfire"}}).value();
    sim.world().add({.position = {8, 0, 0}, .tags = {"berry", "red"}}).value();
    sim.world().add({.position = {8, 4, 0}, .tags = {"berry", "blue"}}).value();
    const wits::Agent agent = *sim.spawn(*forager, {});

    for (int frame = 0; frame < 3600; ++frame) {
        sim.update(1.0F / 60);
        wits::move_bodies(sim);
        for (const wits::Event& event : agent.events()) {
            if (event.kind == wits::Tag("eat")) {
                const wits::TagSet& tags = sim.world().find(event.subject)->tags;
                agent.mind()->change("hunger", tags.contains("berry") ? -0.2F : 0).value();
                agent.mind()->change("pain", tags.contains("fire") ? 0.5F : 0).value();
            }
        }
    }
    for (const wits::Lesson& lesson : agent.mind()->lessons()) {
        std::puts(to_string(lesson).c_str());
    }
}

} // namespace example_forager
