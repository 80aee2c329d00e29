#include "support/files.hpp"
#include "support/stage.hpp"

#include <wits/sense/custom.hpp>

using namespace wits;
using namespace testing;

namespace {

struct Quiver {
    int arrows = 3;
    void fields(Archive& archive) { archive(arrows); }
};

struct Hunch {
    glm::vec3 spot;
    void sense(Sensing& sensing) const { sensing.report({spot}); }
};

Registry archery() {
    Registry registry;
    registry.add_type<Quiver>("quiver");
    registry.add_task("shoot", [](Parameters& given) {
        const Tag arrow = given.tag("arrow");
        const float damage = given.number("damage", 10.0F);
        const auto quiver = given.key<Quiver>("from", "quiver");
        if (damage < 0) {
            given.refuse("damage", "an arrow does not heal");
        }
        return action("shoot", [=](AgentContext& self) {
            self.set(quiver, {self.get(quiver).arrows - 1});
            self.emit({.kind = arrow, .value = damage});
        });
    });
    registry.add_input("has_arrows", [](Parameters& given) {
        const int least = given.integer("least", 1);
        const auto quiver = given.key<Quiver>("in", "quiver");
        return input("has_arrows",
                     [=](const AgentContext& self) { return self.get(quiver).arrows >= least; });
    });
    registry.add(
        input("index", [](const AgentContext& /*self*/, Target target) { return target.index(); }));
    registry.add_targets("up_to", [](Parameters& given) {
        return [count = given.integer("count")](const AgentContext& /*self*/, TargetList& list) {
            for (int i = 1; i <= count; ++i) {
                list.add(i);
            }
        };
    });
    registry.add(action("report", [](AgentContext& self, Step& step) {
        self.emit({.kind = "report", .value = static_cast<float>(step.target().index())});
    }));
    registry.add_sense(
        "hunch", [](Parameters& given) { return make_sense("hunch", Hunch{given.point("at")}); });
    registry.add_predictor("still", [](Parameters& given) {
        return [spread = given.number("spread")](const Track& track, float /*seconds*/) {
            return Forecast{track.entity.position, spread};
        };
    });
    return registry;
}

const std::string archer = R"x("blackboard": {"quiver": "quiver"}, "senses": [{"hunch": [1, 2]}],
    "prediction": {"predictor": {"still": 7}},
    "behavior": {"selector": [
        {"sequence": [{"if": "has_arrows(3)"}, {"shoot": {"arrow": "fire", "damage": 25}}]},
        {"sequence": ["has_arrows", {"has_clue": "hunch"}, {"shoot": "plain"}]},
        {"choose": [{"name": "a", "for_each": {"up_to": 4}, "consider": ["index / 10"], "do": "report"}]}]})x";

} // namespace

TEST_CASE("a file uses the game's own names", "[io]") {
    Stage stage;
    const Agent agent = *stage.sim.spawn(load_members(archer, archery()).value().archetype, {});
    stage.run(4 * stage.dt);
    REQUIRE(stage.events.size() == 4);
    CHECK(agent.archetype()->tag_names().name_of(stage.events[0].kind) == "fire");
    CHECK(stage.events[0].value == 25);
    CHECK(stage.count("plain") == 2);
    CHECK(stage.events[2].value == 10);
    CHECK(stage.events[3].value == 4);
    CHECK(agent.predict({}).deviation == 7);
}

TEST_CASE("a tool checks the game's names from its schema as the game does", "[io]") {
    const Registry game = archery();
    const Registry tool = Registry::from_schema(game.schema()).value();
    CHECK(load_members(archer, tool));
    const auto [behavior, expected] = GENERATE(table<const char*, const char*>({
        {R"("shot")", "did you mean 'shoot'?"},
        {R"("shoot")", "the key 'arrow' is missing"},
        {R"({"shoot": {"arrow": "a", "damgae": 1}})", "did you mean 'damage'?"},
        {R"({"shoot": {"arrow": "a", "damage": "big"}})", "expected a number"},
        {R"({"shoot": {"arrow": "a", "from": "count"}})",
         "expected a key of type quiver, and 'count' is of type int"},
        {R"({"report": 1})", "it takes no parameters"},
        {R"("index")", "'index' gives a number"},
        {R"({"if": "index > 0"})", "takes a Target"},
        {R"x({"if": "has_arrows(0.5)"})x", "expected a whole number"},
    }));
    const std::string members =
        R"("blackboard": {"quiver": "quiver", "count": "int"}, "behavior": )" +
        std::string(behavior);
    CHECK_ERROR(load_members(members, game), expected);
    CHECK(message_of(load_members(members, tool)) == message_of(load_members(members, game)));
}

TEST_CASE("the game may refuse a value, and replace a stock name once", "[io]") {
    CHECK_ERROR(load_members(R"("blackboard": {"quiver": "quiver"},
        "behavior": {"shoot": {"arrow": "a", "damage": -1}})",
                             archery()),
                "a.json:2: behavior.shoot.damage: an arrow does not heal");

    Registry own;
    own.add(action("wander", [](AgentContext& /*self*/) {}));
    Registry copy = own;
    copy.add(action("wander", [](AgentContext& /*self*/) {}));
    CHECK(load_members(R"("behavior": "wander")", own));
    own.add(input("lost", [](const AgentContext& /*self*/) { return true; }));
    CHECK(load_members(R"("behavior": "lost")", own)); // The stock task would need memory.
    CHECK_ERROR(load_members(R"("behavior": "wander")", copy),
                "the task 'wander' is registered twice");
}
