// Tuning while playing: constants, and a reload that keeps each agent where it is.

#include "support/files.hpp"
#include "support/stage.hpp"

#include <wits/decide/explanation.hpp>

using namespace wits;
using namespace testing;

namespace {

/// One agent from a file that is edited while it plays.
struct Tuning : Stage {
    explicit Tuning(const std::string& members)
        : agent(sim.spawn(load_members(members).value().archetype, {}).value()) {}

    void edit(const std::string& members) {
        CHECK(sim.reload(load_members(members).value().archetype).value().losses.empty());
        events.clear();
    }

    std::string active() const { return agent.explain().active.at(0); }

    Agent agent;
};

std::string soldier_with(const std::string& fight_states, const std::string& first = "") {
    return R"("behavior": {"machine": {"states": [)" + first + R"(
        {"name": "patrol", "on_enter": {"emit": "patrol"}, "transitions": [{"on": "shot", "to": "fight"}]},
        {"name": "fight", "states": [)" +
           fight_states + "]}]}}";
}

} // namespace

TEST_CASE("a reload keeps the active state, or else the nearest that is left", "[saves]") {
    const std::string aim = R"({"name": "aim", "transitions": [{"after": 1, "to": "fire"}]},)";
    const std::string fire = R"({"name": "fire", "do": {"wait": 99}})";
    Tuning game(soldier_with(aim + fire));
    game.tick();
    game.agent.send({"shot"}).value();
    game.run(2);
    REQUIRE(has(game.active(), "fight/fire"));

    const std::string sleep =
        R"({"name": "sleep", "transitions": [{"after": 9, "to": "patrol"}]},)";
    game.edit(soldier_with(aim + fire, sleep));
    game.tick();
    CHECK(has(game.active(), "fight/fire"));

    game.edit(soldier_with(R"({"name": "duck", "do": {"wait": 99}})"));
    game.edit(soldier_with(R"({"name": "duck", "do": {"wait": 98}})"));
    game.tick();
    CHECK(has(game.active(), "fight/duck"));
    CHECK(game.count("patrol") == 0);
}

TEST_CASE("a reload keeps a tree's place when others are added, moved or wrapped", "[saves]") {
    const std::string work = R"({"sequence": [{"emit": "begin"}, {"wait": 4}, {"emit": "end"}]})";
    const std::string other = R"({"sequence": [{"emit": "other"}, {"wait": 1}]})";
    const auto in_order = [](const std::string& first, const std::string& second) {
        return R"("behavior": {"sequence": [)" + first + "," + second + R"(, {"wait": 99}]})";
    };
    for (const std::string& edited :
         {in_order(work, other), in_order(other, work),
          in_order(R"({"force_success": )" + work + "}", other),
          in_order(
              R"({"sequence": [{"emit": "new"}, {"emit": "begin"}, {"wait": 4}, {"emit": "end"}]})",
              other)}) {
        CAPTURE(edited);
        Tuning game(in_order(work, other));
        game.run(3);
        game.edit(edited);
        CHECK_FALSE(game.run_until("end", 0.8F));
        CHECK(game.count("begin") + game.count("other") + game.count("new") == 0);
        CHECK(game.run_until("end", 0.4F));
    }
}

TEST_CASE("a reload keeps a committed option, a patrol's next point and a claim", "[saves]") {
    const auto file = [](const char* rest_weight) {
        return std::string(R"("movement": {"speed": 2}, "coordination": {},
            "behavior": {"choose": {"commitment": 0.5, "options": [
                {"name": "rest", "do": {"emit": "rest"}, "weight": )") +
               rest_weight + R"(},
                {"name": "guard", "weight": 0.5, "do": {"claiming": {"role": "post",
                    "do": {"patrol": [[0, 0], [4, 0], [4, 40]]}}}}]}})";
    };
    Tuning game(file("0.1"));
    const Agent rival = game.sim.spawn(*game.agent.archetype(), {}).value();
    game.run(4);
    game.edit(file("0.55"));
    game.run(2);
    CHECK(game.count("rest") == 0);
    CHECK(game.distance(game.agent, {4, 7, 0}) < 1.5F);
    CHECK(game.distance(rival, {0, 0, 0}) == 0);
}

TEST_CASE("a reload changes a constant for living agents", "[saves]") {
    const auto file = [](const std::string& constants) {
        return R"("constants": )" + constants + R"(, "movement": {"speed": "$speed"},
            "blackboard": {"fear": 0.5}, "behavior": {"reactive_selector": [
                {"sequence": [{"if": "fear > $nerve"}, {"emit": "panic"}]}, {"move_to": "$goal"}]})";
    };
    Tuning game(file(R"({"speed": 1, "nerve": 0.8, "goal": [100, 0]})"));
    game.run(1);
    CHECK(game.agent.intent().velocity.x == Approx(1));
    game.edit(file(R"({"speed": 3, "nerve": 0.8, "goal": [0, 1000]})"));
    game.run(2);
    CHECK(game.agent.intent().velocity.y == Approx(3).margin(0.01));
    CHECK(game.count("panic") == 0);
    game.edit(file(R"({"speed": 3, "nerve": 0.3, "goal": [0, 1000]})"));
    CHECK(game.run_until("panic", 0.1F));
}
