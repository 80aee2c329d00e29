#include "support/files.hpp"
#include "support/stage.hpp"

using namespace wits;
using namespace testing;

namespace {

std::string as_utf16(std::u16string_view text, bool is_big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit & 0xFFU);
        bytes += static_cast<char>(is_big_endian ? unit & 0xFFU : unit >> 8U);
    }
    return bytes;
}

/// The kinds of event in one tick, by name.
std::string first_events_of(const Archetype& kind) {
    Stage stage;
    stage.sim.spawn(kind, {}).value();
    stage.tick();
    std::string names;
    for (const Event& event : stage.events) {
        names += std::string(kind.tag_names().name_of(event.kind)) + " ";
    }
    return names;
}

struct CountsExits {
    int* exits;
    static TaskStatus tick(Step& step) { return step.run_child(0); }
    void exit(Step& /*step*/, ExitReason /*reason*/) const { ++*exits; }
};

} // namespace

TEST_CASE("a guard from a file and the same guard from C++ give the same hash", "[io]") {
    using namespace tasks;
    const auto file = load_members(R"("name": "guard",
        "sight": {"range": 8, "field_of_view": 110}, "hearing": {"radius": 12}, "movement": {"speed": 2},
        "behavior": {"reactive_selector": [
            {"reactive_sequence": [{"sees": "intruder"}, {"chase": {"tag": "intruder", "pace": 1.7}}]},
            {"sequence": [{"heard": "step"}, "investigate"]},
            {"patrol": [[0, 0], [6, 0, 0]]}]})");
    std::array<Stage, 2> stages;
    stages[0].sim.spawn(file->archetype, {}).value();
    stages[1].spawn(
        ArchetypeBuilder("guard")
            .sight({.range = 8, .field_of_view = degrees(110)})
            .hearing({.radius = 12})
            .movement({.speed = 2})
            .behavior(bt::reactive_selector(
                bt::reactive_sequence(sees("intruder"), chase("intruder", {.pace = 1.7F})),
                bt::sequence(heard("step"), investigate()), patrol({{0, 0, 0}, {6, 0, 0}}))));
    for (Stage& stage : stages) {
        stage.add({3, 12, 0}, {"intruder"});
        stage.run(4);
        stage.sim.world().emit_sound({{3, 8, 0}, {"step"}});
        CHECK(stage.run_until(events::seen, 5));
        stage.run(1);
    }
    CHECK(stages[0].sim.state_hash() == stages[1].sim.state_hash());
}

TEST_CASE("a file trims an agent's memory as C++ does", "[io]") {
    const auto file =
        load_members(R"("name": "lean", "sight": {"range": 8}, "hearing": {"radius": 8},
        "probes": {"radius": 6, "remembers": ["prop"], "compares_sound": false},
        "capacities": {"sensed_events": 2})");
    std::array<Stage, 2> stages;
    stages[0].sim.spawn(file->archetype, {}).value();
    stages[1].spawn(ArchetypeBuilder("lean")
                        .sight({.range = 8})
                        .hearing({.radius = 8})
                        .probes({.radius = 6, .remembers = {"prop"}, .compares_sound = false})
                        .capacities({.sensed_events = 2}));
    for (Stage& stage : stages) {
        for (int i = 1; i <= 5; ++i) {
            stage.sim.world().add({.position = {i, 0, 0}, .tags = {"prop"}, .hum = 1}).value();
        }
        stage.run(3);
    }
    CHECK(stages[0].sim.counters().dropped_events > 0);
    CHECK(stages[0].sim.state_hash() == stages[1].sim.state_hash());
}

TEST_CASE("an archetype file's error gives the line, the path and the remedy", "[io]") {
    const auto [members, expected] = GENERATE(table<const char*, const char*>({
        {"\n\"sihgt\": {}", "a.json:2: sihgt: unknown key 'sihgt'; did you mean 'sight'?"},
        {R"("sight": {"rnage": 3})", "sight.rnage: unknown key 'rnage'; did you mean 'range'?"},
        {R"("hearing": {"distance": 3})", "the keys are radius, notices, muffling, masking"},
        {R"("hearing": {})", "hearing: the key 'radius' is missing"},
        {"\"movement\": {\n\"speed\": -1}",
         "a.json:2: movement.speed: speed must be a number above zero"},
        {R"("sight": {"range": "8"})", "sight.range: expected a number, not the text '8'"},
        {R"("sight": {"range": 1e300})", "expected at most 1e12"},
        {R"("sight": {"range": 8, "field_of_view": 400})",
         "field_of_view: expected an angle in degrees"},
        {R"("memory": {"tracks": -1})", "expected a whole number from 0"},
        {R"("noise": {"distribution": "unifrom"})", "did you mean 'uniform'?"},
        {R"("awareness": {})", R"(need sight; add "sight" to the file)"},
        {R"("memory": {}, "memory": {})", "the key 'memory' is there twice"},
        {R"("memory": {},,)", "not valid JSON"},
        {R"("memory": null)", "null removes a key of the base"},
        {R"("blackbord": {"a": 1}, "behavior": {"if": "a > 0"})", "did you mean 'blackboard'?"},
        {R"("blackboard": {"a": {"type": "int", "initial": 0.5}})",
         "blackboard.a.initial: expected a whole number"},
        {"\"behavior\": {\"sequence\": [\n{\"wait\": 1},\n{\"wiat\": 1}]}",
         "a.json:3: behavior.sequence[1].wiat: unknown task 'wiat'; did you mean 'wait'?"},
        {"\"behavior\": {\"sequence\": [\n{\"wait\": 1},\n{\"wait\": -1}]}",
         "a.json:3: behavior.sequence[1].wait: the time cannot be negative"},
        {"\"behavior\": {\"invert\":\n\"wander\"}",
         R"(a.json:2: behavior.invert: needs movement; add "movement" to the file)"},
        {R"("behavior": {"chase": "a", "pace": 2})", "here are 'chase' and 'pace'"},
        {R"("behavior": "a > 1")", R"(for an expression, write {"if": "..."})"},
        {R"("behavior": {"move_to": "home"})", "the blackboard has no key 'home'"},
        {R"("blackboard": {"home": 1}, "behavior": {"move_to": "home"})",
         "expected a key of type vec3, and 'home' is of type float"},
        {R"("blackboard": {"a": 1}, "behavior": {"set": {"key": "a", "to": true}})",
         "'a' takes a number"},
        {R"("trees": {"nap": {"wait": 1}}, "behavior": {"use": "nep"})", "did you mean 'nap'?"},
        {R"("trees": {"nap": {"wait": 1}}, "behavior": "nap")", R"(write {"use": "nap"})"},
        {R"("trees": {"a": {"invert": {"use": "b"}}, "b": {"use": "a"}})",
         "the subtree 'a' uses itself"},
        {R"("trees": {"unused": {"wait": {"secs": 1}}})", "trees.unused.wait.secs: unknown key"},
        {"\"behavior\": {\"machine\": [{\"name\": \"idle\", \"transitions\": [\n{\"after\": 1, "
         "\"to\": \"idel\"}]}]}",
         "a.json:2: behavior.machine[0].transitions[0]: there is no state 'idel'; did you mean "
         "'idle'?"},
        {R"("behavior": {"machine": [{"name": "a", "transitions": [{"to": "a"}]}]})",
         "a transition has one of"},
        {R"("behavior": {"machine": [{"name": "a", "transitions": [{"after": 1}]}]})",
         "either 'to' or 'finish'"},
        {"\"behavior\": {\"choose\": [{\"name\": \"a\", \"do\": {\"wait\": 1},\n\"consider\": "
         "[\"distance_to('x')\"]}]}",
         "a.json:2: behavior.choose[0].consider[0]: distance_to(x): needs sight"},
        {R"("behavior": {"planner": {"facts": {"warm": false}, "actions": [], "goals": [{"name": "a", "requires": {"wram": true}}]}})",
         "goals[0].requires.wram: there is no fact 'wram'; did you mean 'warm'?"},
        {R"("motives": {"hunger": {"level": 2}})",
         "motives.hunger: level, toward and urgent must be"},
        {R"("motives": {"hunger": {}}, "instincts": [{"behavior": "eat", "motive": "hungr", "change": 1}])",
         "did you mean 'hunger'?"},
        {"\n\"avoidance\": {}", "a.json:2: avoidance: "},
        {R"("memory": {} "talk": {})", "is a comma missing"},
        {R"("blackboard": {"n": {"initial": 3}})", "the key 'type' is missing"},
        {R"("behavior": {"repeat": {"count": 3}})", "the key 'do' is missing"},
        {R"("behavior": {"machine": [{"name": "a", "transitions": [{"if": true, "to": "a"}]}]})",
         "unknown key 'if'"},
        {R"("trees": {"t": {"machine": [{"name": "a", "transitions": [{"after": 1, "to": "x"}]}]}})",
         "there is no state 'x'"},
        {R"("motive_table": "m.csv")", "a.json:1: motive_table: m.csv is not in the pack"},
    }));
    CAPTURE(members);
    const auto file = load_members(members);
    CHECK_ERROR(file, expected);
    CHECK(message_of(file).starts_with("a.json:"));
}

TEST_CASE("an archetype file needs a version that this wits knows", "[io]") {
    CHECK_ERROR(parse_archetype("{}"), "the key 'version' is missing");
    CHECK_ERROR(parse_archetype(R"({"version": 2, "wings": {}})"), "version: expected 1");
    CHECK_ERROR(parse_archetype("[]"), "expected an object");
}

TEST_CASE("an archetype file reads the same however it was saved", "[io]") {
    const std::string utf8 =
        "// 見張り\r\n{\"version\": 1, \"blackboard\": {\"santé\": 1},\r\n"
        "\"behavior\": {\"sequence\": [{\"if\": \"santé > 0\"}, {\"emit\": \"止まれ\"}]}}";
    const std::u16string utf16 =
        u"\uFEFF// 見張り\r\n{\"version\": 1, \"blackboard\": {\"santé\": 1},\r\n"
        u"\"behavior\": {\"sequence\": [{\"if\": \"santé > 0\"}, {\"emit\": \"止まれ\"}]}}";
    for (const std::string& bytes :
         {utf8, "\xEF\xBB\xBF" + utf8, as_utf16(utf16, false), as_utf16(utf16, true)}) {
        const Archetype kind = parse_archetype(bytes, "rôles/守衛.json")->archetype;
        CHECK(kind.name() == "守衛");
        CHECK(first_events_of(kind) == "止まれ ");
    }
}

TEST_CASE("files extend and include each other through the host's reader", "[io]") {
    Files pack{{
        {"res://ai/base.json", file_with(R"("name": "base", "include": ["lib\\cries.json"],
            "sight": {"range": 5, "samples": 2}, "hearing": {"radius": 1},
            "behavior": {"sequence": [{"use": "greet"}, {"use": "cry"}]}, "trees": {"greet": {"emit": "hello"}})")},
        {"res://ai/lib/cries.json",
         file_with(R"("blackboard": {"voice": 1}, "trees": {"cry": {"emit": "halt"}})")},
        {"res://ai/lib/more.json", file_with(R"("include": ["./cries.json"])")},
        {"res://ai/elite/é.json",
         file_with(R"("extends": "../base.json", "include": ["../lib/more.json"],
            "sight": {"range": 9}, "hearing": null, "trees": {"greet": {"invert": {"if": false}}})")},
    }};
    const auto load = [&] { return pack.load("res://ai/elite/é.json"); };
    SECTION("a later file changes settings one by one, and subtrees whole") {
        const ArchetypeFile file = load().value();
        CHECK(file.archetype.name() == "é");
        CHECK(file.archetype.sight()->range == 9);
        CHECK(file.archetype.sight()->samples == 2);
        CHECK(!file.archetype.hearing());
        CHECK(file.archetype.blackboard().find<float>("voice"));
        CHECK(file.files.size() == 4);
        CHECK(first_events_of(file.archetype) == "halt ");
        CHECK(first_events_of(pack.load("res://ai/base.json")->archetype) == "hello halt ");
    }
    SECTION("an error names the file that it is in") {
        pack.contents["res://ai/lib/cries.json"] =
            file_with("\n\"trees\": {\"cry\": {\"wait\": -1}}");
        CHECK(message_of(load()).starts_with("res://ai/lib/cries.json:2: trees.cry.wait: "));
    }
    SECTION("a number over an int stays an int") {
        pack.contents["res://ai/lib/cries.json"] = file_with(R"("blackboard": {"ammo": "int"})");
        pack.contents["a.elite.json"] =
            file_with(R"("include": ["res://ai/lib/cries.json"], "blackboard": {"ammo": 5})");
        const Archetype kind = pack.load("a.elite.json")->archetype;
        CHECK(kind.name() == "a.elite");
        CHECK(Blackboard(kind.blackboard()).get(*kind.blackboard().find<int>("ammo")) == 5);
    }
    SECTION("a child's include replaces that of its base, and a misspelt subtree is noticed") {
        pack.contents["res://ai/lib/more.json"] =
            file_with(R"("trees": {"cry": {"emit": "help"}})");
        CHECK(first_events_of(load()->archetype) == "help ");
        pack.contents["b"] =
            file_with(R"("extends": "res://ai/base.json", "trees": {"gret": {"wait": 1}})");
        CHECK(pack.load("b")->warnings.at(0) ==
              "b:1: trees.gret: nothing uses this subtree; did you mean 'greet'?");
    }
    SECTION("a cycle") {
        pack.contents["res://ai/lib/cries.json"] = file_with(R"("include": ["more.json"])");
        CHECK_ERROR(
            load(),
            "cycle: res://ai/lib/cries.json -> res://ai/lib/more.json -> res://ai/lib/cries.json");
    }
    SECTION("two included files with one subtree") {
        pack.contents["res://ai/lib/more.json"] = file_with(R"("trees": {"cry": "wander"})");
        pack.contents["res://ai/base.json"] =
            file_with(R"("include": ["lib/cries.json", "lib/more.json"])");
        CHECK_ERROR(load(), "another included file has this subtree, at res://ai/lib/cries.json:1");
    }
    SECTION("settings in an included file") {
        pack.contents["res://ai/lib/more.json"] = file_with(R"("movement": {"speed": 1})");
        CHECK_ERROR(load(), "more.json:1: movement: unknown key");
    }
}

TEST_CASE("past a limit, an archetype file is refused", "[io]") {
    const auto numbered = [](std::size_t count, const auto& item) {
        std::string list;
        for (std::size_t i = 0; i < count; ++i) {
            list += (i > 0 ? "," : "") + item(std::to_string(i), std::to_string(i + 1));
        }
        return list;
    };
    const auto doubling = [&](std::size_t levels) {
        return R"("behavior": {"use": "0"}, "trees": {")" + std::to_string(levels) +
               R"(": {"wait": 1},)" +
               numbered(levels,
                        [](const std::string& name, const std::string& next) {
                            return "\"" + name + R"(": {"sequence": [{"use": ")" + next +
                                   R"("}, {"use": ")" + next + "\"}]}";
                        }) +
               "}";
    };
    const ArchetypeFile reused = load_members(doubling(8)).value();
    CHECK(reused.graph.nodes.size() == 3 * 8 + 2);
    CHECK_ERROR(load_members(doubling(64)),
                "limit of 4000000 values, counting each use of a subtree");

    const auto nested = [](std::size_t depth) {
        return R"("behavior": )" + repeated(R"({"invert": )", depth) + R"({"wait": 1})" +
               repeated("}", depth);
    };
    CHECK(load_members(nested(255)));
    CHECK_ERROR(load_members(nested(256)), "limit of 256 levels of nesting");
    CHECK_ERROR(load_members(nested(100'000)), "nested more than 1024 deep");
    CHECK_ERROR(parse_archetype(std::string((16 << 20) + 1, ' ')), "limit of 16 MiB");
    CHECK_ERROR(load_members(R"("name": ")" + repeated("a", 257) + "\""),
                "limit of 256 bytes in a name");
    CHECK_ERROR(
        load_members(R"("blackboard": {)" +
                     numbered(1025, [](const std::string& name,
                                       const std::string&) { return "\"" + name + "\": 0"; }) +
                     "}"),
        "limit of 1024 keys");

    const auto endless = [](const std::string& path) -> Result<std::string> {
        return file_with(R"("extends": "x)" + path + "\"");
    };
    CHECK_ERROR(load_archetype("a", {}, endless), "limit of 32 files that lead to each other");
}

TEST_CASE("a changed tree swaps in during a patrol, and a malformed one changes nothing", "[io]") {
    int exits = 0;
    Registry registry;
    registry.add_task("counted", [&](Parameters& given) {
        return make_task("counted", CountsExits{&exits}, given.task("do"));
    });
    const auto guard_with = [&](const std::string& route) {
        return load_members(R"("movement": {"speed": 2}, "blackboard": {"health": 1},
            "behavior": {"counted": {"patrol": )" +
                                route + "}}",
                            registry);
    };
    Stage stage;
    const Archetype first = guard_with("[[20, 0], [0, 0]]")->archetype;
    const Agent guard = *stage.sim.spawn(first, {});
    guard.set(*first.blackboard().find<float>("health"), 0.25F);
    stage.run(1);

    CHECK(stage.sim.reload(guard_with("[[0, 20], [0, 0]]")->archetype)->losses.empty());
    CHECK(exits == 1);
    CHECK(guard.get(*guard.archetype()->blackboard().find<float>("health")) == 0.25F);
    stage.run(1);

    const std::uint64_t before = stage.sim.state_hash();
    CHECK_ERROR(guard_with("[[0, 20], [0]]"), "patrol[1]: expected a point");
    CHECK(stage.sim.state_hash() == before);
    stage.run(1);
    CHECK(exits == 1);
    CHECK(stage.position_of(guard).y > 3);
}

TEST_CASE("the host's keys outlast any edit of the blackboard", "[io]") {
    const auto with = [](const std::string& values) {
        return load_members(R"("blackboard": )" + values)->archetype;
    };
    Simulation sim;
    const Agent agent = *sim.spawn(with(R"({"health": 1})"), {});
    const Key<float> health = *agent.archetype()->blackboard().find<float>("health");
    sim.reload(with(R"({"gold": 2, "health": 5})")).value();
    CHECK(agent.get(health) == 1);
    CHECK(agent.set(health, 0.5F));
    CHECK(agent.get(*agent.archetype()->blackboard().find<float>("gold")) == 2);
    sim.reload(with(R"({"health": "int"})")).value();
    CHECK(agent.get(health) == 0);
    CHECK_ERROR(agent.set(health, 1), "no value with this key's name and type");
}

TEST_CASE("a file sets and compares a tag", "[io]") {
    CHECK(first_events_of(
              load_members(
                  R"x("blackboard": {"mode": "tag", "max health": 2}, "behavior": {"sequence": [
        {"if": "not tag_is(mode, 'idle')"}, {"set_tag": {"key": "mode", "to": "idle"}},
        {"if": "tag_is(mode, 'idle') and value('max health') == 2"}, {"emit": "yes"}]})x")
                  ->archetype) == "yes ");
}

TEST_CASE("a load warns of unreachable states and hopeless goals", "[io]") {
    const auto warnings_of = [](const std::string& behavior) {
        return load_members(R"("behavior": )" + behavior).value().warnings;
    };
    const auto states = warnings_of(R"({"machine": [
        {"name": "a", "transitions": [{"after": 1, "to": "b2"}]},
        {"name": "b", "states": [{"name": "b1"}, {"name": "b2"}], "transitions": [{"after": 1, "to": "c"}]},
        {"name": "c"},
        {"name": "d", "states": [{"name": "d1"}], "transitions": [{"after": 1, "to": "b1"}]}]})");
    REQUIRE(states.size() == 2);
    CHECK(states[0] == "a.json:3: behavior.machine[1].states[0]: no transition that can be taken "
                       "leads to the state 'b1'");
    CHECK(has(states[1], "'d'"));

    const auto goals = warnings_of(R"({"planner": {
        "facts": {"key": false, "open": false, "day": "now > 9", "fed": false, "calm": true, "rich": "now > 5"},
        "actions": [{"name": "unlock", "do": {"wait": 1}, "requires": {"key": true}, "effects": {"open": true}},
                    {"name": "eat", "do": {"wait": 1}, "requires": {"day": true}, "effects": {"fed": true}}],
        "goals": [{"name": "out", "requires": {"open": true}}, {"name": "full", "requires": {"fed": true, "calm": true}},
                  {"name": "gold", "requires": {"rich": true}}]}})");
    REQUIRE(goals.size() == 2);
    CHECK(has(goals[0],
              "goals[0]: no action can meet this goal: none that can ever run gives 'open'"));
    CHECK(has(goals[1], "goals[2]: no action can meet this goal: none gives 'rich'"));
}

TEST_CASE("a tree is learned from a file's examples", "[io]") {
    const auto outcome_for = [](const std::string& health) {
        return first_events_of(load_members(R"("blackboard": {"health": )" + health +
                                            R"(}, "behavior": {"learned_tree": {
            "features": ["health"], "outcomes": {"run": {"emit": "run"}, "fight": {"emit": "fight"}},
            "examples": [{"values": [0.1], "label": "run"}, {"values": [0.9], "label": "fight"}]}})")
                                   ->archetype);
    };
    CHECK(outcome_for("0.2") == "run ");
    CHECK(outcome_for("0.8") == "fight ");
}

TEST_CASE("a graph shows names as text", "[io]") {
    const DeciderGraph graph = load_members(R"("trees": {"unused": {"wait": 7}},
        "behavior": {"machine": [{"name": "\"];<b>&\\N\n", "do": {"wait": 2}}]})")
                                   ->graph;
    REQUIRE(graph.nodes.size() == 3);
    CHECK(has(to_graphviz(graph), R"x(label="&#34;]&#59;&#60;b&#62;&#38;\\N \n(initial)")x"));
    CHECK(has(to_mermaid(graph), R"x((["#34;]#59;#60;b#62;#38;#92;N <br>(initial)"]))x"));
}
