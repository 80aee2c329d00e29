// The rows of wits_read_explanation.

#include "support/c_game.hpp"

#include <cmath>

using namespace testing;

namespace {

struct TracedGame : CGame {
    WitsEntity spawn_traced(const std::string& members) {
        const WitsEntity agent = spawn(members);
        REQUIRE_OK(wits_set_tracing(sim, agent, 1));
        return agent;
    }

    /// The texts of the rows last until the next call.
    std::vector<WitsRow> rows_of(WitsEntity agent, WitsRowKind wanted) const {
        std::vector<WitsRow> rows = read<WitsRow>(wits_read_explanation, agent);
        std::erase_if(rows, [&](const WitsRow& row) { return row.kind != wanted; });
        return rows;
    }
};

} // namespace

TEST_CASE("the rows of a plan name its goals and its steps", "[c]") {
    TracedGame game;
    const WitsEntity agent =
        game.spawn_traced(R"("blackboard": {"fed": false}, "behavior": {"planner": {
        "facts": {"fed": "fed", "rich": false, "has_food": false},
        "actions": [{"name": "fetch", "do": {"wait": 9}, "cost": 2, "effects": {"has_food": true}},
                    {"name": "bite", "do": {"wait": 1}, "requires": {"has_food": true}, "effects": {"fed": true}}],
        "goals": [{"name": "thrive", "priority": 2, "requires": {"rich": true}},
                  {"name": "eat", "requires": {"fed": true}}]}})");
    game.run(3);
    std::string told;
    const std::vector<WitsRow> rows = game.read<WitsRow>(wits_read_explanation, agent);
    for (const WitsRow& row : rows) {
        if (row.parent >= 0) {
            CHECK(std::string(rows[static_cast<std::size_t>(row.parent)].name) == "planner");
            told += std::string(row.name) + ":" + row.state + " ";
        }
        CHECK((row.kind == WITS_ROW_KIND_STEP) == !std::isnan(row.value));
    }
    CHECK(told == "thrive:impossible eat:pursued fetch: bite: fetch:running bite: ");
}

TEST_CASE("the rows of a mind have its choice and the next two things", "[c]") {
    TracedGame game;
    const WitsEntity agent = game.spawn_traced(
        R"("sight": {"range": 20}, "movement": {"speed": 1}, "learning": {},
        "motives": {"boredom": {"level": 0.8}},
        "behavior": {"mind": {"behaviors": [{"name": "pet", "do": {"wait": 9}}]}})");
    std::vector<std::uint64_t> nearest_first;
    for (const float x : {3.0F, 6.0F, 9.0F, 12.0F}) {
        nearest_first.push_back(game.add(c_body({x, 0, 0}, "cat")).bits);
    }
    game.run(3);
    const WitsRow chosen = game.rows_of(agent, WITS_ROW_KIND_CHOICE).at(0);
    const std::vector<WitsRow> others = game.rows_of(agent, WITS_ROW_KIND_RUNNER_UP);
    CHECK((chosen.target.bits == nearest_first[0] && chosen.value == 1));
    REQUIRE(others.size() == 2);
    for (std::size_t i = 0; i < others.size(); ++i) {
        CHECK(std::string(others[i].name) == "pet");
        CHECK(others[i].target.bits == nearest_first[i + 1]);
        CHECK(others[i].parent == chosen.parent);
        CHECK((others[i].value == 0 && others[i].score <= chosen.score));
    }
}

TEST_CASE("the row of a claim says how many agents are ahead", "[c]") {
    TracedGame game;
    REQUIRE_OK(game.try_load(
        R"("coordination": {}, "behavior": {"claiming": {"role": "lookout", "do": {"wait": 9}}})"));
    const std::array queue{game.spawn(), game.spawn(), game.spawn()};
    game.run(3);
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const std::vector<WitsRow> claims = game.rows_of(queue[i], WITS_ROW_KIND_CLAIM);
        REQUIRE(claims.size() == 1);
        CHECK(std::string(claims[0].name) == "lookout");
        CHECK(std::string(claims[0].state) == (i == 0 ? "held" : "awaited"));
        CHECK(claims[0].value == static_cast<double>(i));
        CHECK(has(claims[0].note, "lookout"));
    }
}

TEST_CASE("a row keeps the earlier change that began the running branch", "[c]") {
    TracedGame game;
    const WitsEntity agent = game.spawn_traced(R"("sight": {"range": 9}, "behavior":
        {"reactive_selector": [
            {"reactive_sequence": [{"sees": "cat"}, {"sequence": [{"wait": 1}, {"wait": 9}]}]},
            {"wait": 99}]})");
    game.run(5);
    const WitsEntity cat = game.add(c_body({4, 0, 0}, "cat"));
    game.run(20);
    const double latest = game.rows_of(agent, WITS_ROW_KIND_CHANGE).at(0).time;
    const std::vector<WitsRow> earlier = game.rows_of(agent, WITS_ROW_KIND_EARLIER_CHANGE);
    REQUIRE(earlier.size() == 1);
    CHECK(has(earlier[0].name, "sees"));
    CHECK(has(earlier[0].state, "because it saw"));
    CHECK(earlier[0].target.bits == cat.bits);
    CHECK(std::abs(latest - earlier[0].time - 1) < 0.15);
}
