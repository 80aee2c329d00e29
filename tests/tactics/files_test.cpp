// Tactics and squads in archetype files act as the same in C++ do.

#include "support/battlefield.hpp"
#include "support/files.hpp"

using namespace wits;
using namespace testing;

namespace {

Result<ArchetypeFile> load_tactician(const std::string& behavior, const Registry& registry = {}) {
    return load_members(R"("memory": {"track_duration": 100}, "movement": {"speed": 3},
        "avoidance": {}, "tactics": {"threat_time": 100}, "squad": {}, "behavior": )" +
                            behavior,
                        registry);
}

/// Where three agents of the kind are after some seconds.
std::vector<glm::vec3> outcome_of(const Archetype& kind) {
    Random random(2);
    Battlefield field(Ground::grid, yard_of_blocks(random));
    for (int i = 0; i < 3; ++i) {
        field.sim.spawn(kind, person({0.5F, 12.5F + static_cast<float>(i), 0}, blue_team)).value();
    }
    field.add_enemy({11.5F, 17.5F, 0}, {-1, 0, 0});
    field.run(2);
    std::vector<glm::vec3> positions;
    for (const Agent& agent : field.sim.agents()) {
        positions.push_back(field.position_of(agent));
    }
    return positions;
}

} // namespace

TEST_CASE("each tactical word of a file does what its task does", "[tactics]") {
    auto east = where::test(
        "east", [](const QueryContext&, const Candidate& spot) { return spot.position.x / 30; });
    Registry registry;
    registry.add_test("east", [&](Parameters& /*given*/) { return east; });
    registry.add_generator("near", [](Parameters& given) {
        return where::ring(Anchor::self, given.number("radius"));
    });
    const std::vector<std::pair<std::string, AgentTask>> cases{
        {R"({"take_cover": {"pace": 1.5}})", tasks::take_cover("@hostile", {.pace = 1.5F})},
        {R"({"hide": {"radius": 9}})", tasks::hide("@hostile", {.radius = 9})},
        {R"({"flank": {"range": 8}})", tasks::flank("@hostile", {.range = 8})},
        {R"({"find_firing_position": {"range": 8}})",
         tasks::find_firing_position("@hostile", {.range = 8})},
        {R"({"keep_distance": {"least": 3, "most": 6}})", tasks::keep_distance("@hostile", 3, 6)},
        {R"({"surround": 4})", tasks::surround("@hostile", 4)},
        {R"({"reactive_selector": [{"follow_leader": {"spacing": 2, "formation": "column"}},
                                   {"move_to": [0.5, 0.5]}]})",
         bt::reactive_selector(tasks::follow_leader(Formation::column(2)),
                               tasks::move_to({0.5F, 0.5F, 0}))},
        {R"({"move_to_best": {"from": [{"near": 5}, {"cover_spots": 8}],
              "require": [{"test": "angle_to_facing", "at_least": 30}],
              "consider": ["east", {"test": "path_length", "curve": {"falloff": 20}}]}})",
         tasks::move_to_best(PositionQuery("position")
                                 .from(where::ring(Anchor::self, 5))
                                 .from(where::cover_spots(Anchor::self, 8))
                                 .at_least(where::angle_to_facing(), degrees(30))
                                 .consider(east)
                                 .consider(where::path_length(), Curve::falloff(20)))}};
    const std::vector<glm::vec3> idle = outcome_of(tactician(bt::wait(9)).build().value());
    for (const auto& [text, task] : cases) {
        CAPTURE(text);
        const std::vector<glm::vec3> expected = outcome_of(tactician(task).squad().build().value());
        CHECK(outcome_of(load_tactician(text, registry).value().archetype) == expected);
        CHECK(expected != idle);
    }
}

TEST_CASE("a mistake in a file's query is named", "[tactics]") {
    CHECK_ERROR(load_tactician(R"({"move_to_best": {"from": [{"arond": 5}]}})"),
                "did you mean 'around'");
    CHECK_ERROR(load_tactician(R"({"move_to_best": {"from": [{"around": 5}],
                                   "require": [{"test": "cover"}]}})"),
                "at_least");
    CHECK_ERROR(load_tactician(R"({"move_to_best": {"from": [
                                   {"around": {"radius": 5, "center": "place"}}]}})"),
                "place");
    CHECK_ERROR(load_tactician(R"({"has_role": "sniper"})"), "sniper");
}
