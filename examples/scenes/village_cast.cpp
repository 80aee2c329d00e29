#include "scenes/village.hpp"

#include "scenes/places.hpp"

#include <wits/mind/decider.hpp>

namespace scenes::village {

using namespace wits;
using namespace wits::tasks;

const std::vector<Kind>& kinds() {
    static const std::vector<Kind> all{
        // name, tags, places, whether it feeds {human, zombie, cow, termite}
        {"bread", {"bread", "baked"}, 4, {true, false, false, false}, Supply::fails},
        {"meat", {"meat", "beef"}, 5, {true, true, false, false}, Supply::fails},
        {"human flesh", {"meat", "human"}, 5, {true, true, false, false}, Supply::steady, 0, 2},
        {"grass", {"grass", "green"}, 5, {false, false, true, false}},
        {"log", {"wood", "log"}, 5, {false, false, false, true}},
        {"door", {"door", "iron"}, 3},
        {"candle", {"fire", "wax"}, 2, {}, Supply::steady, 0.5F},
        {"campfire", {"fire", "embers"}, 2, {}, Supply::steady, 0.7F},
        {"mushroom", {"mushroom", "brown"}, 6, {true, false, true, false}, Supply::comes_late},
    };
    return all;
}

Result<Archetype> make_villager(std::size_t kind,
                                const std::shared_ptr<const std::vector<glm::vec3>>& spots) {
    BlackboardLayout layout;
    const auto goal = layout.add<glm::vec3>("goal");
    const auto live = mind::decider(
        mind::behavior("eat", bt::sequence(bt::wait(0.5F), emit("eat"))),
        mind::behavior("sleep", bt::sequence(bt::wait(3), emit("sleep"))).on_nothing().restful(),
        mind::approach(approach_target({.reach = 1})), mind::explore(roam(spots, goal)));

    constexpr MotiveKind signed_level = MotiveKind::signed_level;
    std::vector<Motive> motives{
        {.name = "hunger", .level = 0.3F, .drift = 0.02F, .toward = 1, .variation = 0.2F},
        {.name = "fatigue", .weight = 0.3F, .drift = 0.01F, .toward = 0.7F},
        {.name = "pain", .kind = signed_level, .weight = 2, .drift = 0.05F},
        {.name = "curiosity", .level = 0.5F, .weight = 0.5F, .drift = 0.04F, .toward = 0.5F},
    };
    std::vector<Lesson> instincts;
    if (species.at(kind) == "human") {
        motives.push_back({"morality", signed_level, -1, 1, 0.05F, -1});
        instincts = {{"eat", {"meat", "human"}, "morality", 2}, {"eat", {"meat"}, "morality", 0}};
    }

    std::vector<std::string> names{"villager"};
    for (const Kind& each : kinds()) {
        names.insert(names.end(), each.tags.begin(), each.tags.end());
    }
    return ArchetypeBuilder(std::string(species.at(kind)))
        .sight({.range = 8, .field_of_view = degrees(200), .interval = 0.25F})
        .memory({.tracks = 32})
        .forgetting()
        .movement({.speed = 3})
        .motives(motives)
        .instincts(instincts)
        .learning({.examples = 16, .rules = 12})
        .tag_names(names)
        .blackboard(layout)
        .behavior(live)
        .decision_interval(0.25F)
        .build();
}

} // namespace scenes::village
