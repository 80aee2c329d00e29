// The manual's JSON and CSV blocks, and the block that registers names for one of them. These run.

#include "../headers.hpp"
#include "usage.hpp"

#include <map>
#include <string>

namespace v0_1 {
namespace {

using Files = std::map<std::string, std::string>;

void load_first(const Files& files, const wits::Registry& registry = {}) {
    const auto read = [&](const std::string& path) -> wits::Result<std::string> {
        return files.at(path);
    };
    wits::load_archetype("first.json", registry, read).value();
}

void load_task(const std::string& task) {
    const std::string faculties =
        R"file({"version": 1, "sight": {"range": 9}, "movement": {"speed": 2},
        "motives": {"hunger": {}}, "behavior": )file";
    load_first({{"first.json", faculties + task + "}"}});
}

void load_archetype_files() {
    const std::string sentry =
        R"file(// A state machine made of stock tasks alone, so it loads in any game.
{
  "$schema": "../../docs/archetype.schema.json",
  "version": 1,
  "sight": {"range": 12, "field_of_view": 110},
  "hearing": {"radius": 8},
  "movement": {"speed": 2},
  "blackboard": {"health": 1.0},

  "behavior": {"machine": {
    "states": [
      {"name": "patrol", "do": {"patrol": [[0, 0], [10, 0], [10, 10]]},
       "transitions": [{"when": "sees('intruder')", "to": "chase"}, {"on": "heard", "to": "look"}]},
      {"name": "look", "do": "investigate",
       "transitions": [{"when": "sees('intruder')", "to": "chase"}, {"after": 10, "to": "patrol"}]},
      {"name": "chase", "do": {"chase": {"tag": "intruder", "pace": 1.8}},
       "on_enter": {"emit": "halt"},
       "transitions": [{"when": "health < 0.3 and sees('intruder')", "to": "flee"},
                       {"result": "failure", "to": "patrol"}]},
      {"name": "flee", "do": {"flee": "intruder"},
       "transitions": [{"after": 5, "to": "patrol"}]}
    ]
  }}
}
)file";
    load_first({{"first.json", sentry}});

    load_task(R"file({"chase": {"tag": "intruder", "pace": 1.8}}
)file");
    load_task(
        R"file({"chase": "intruder"}                          // The first parameter alone needs no name.
)file");
    load_task(R"file("wander"                                       // With no parameters.
)file");
    load_task(R"file({"name": "doze", "repeat": {"wait": 2}}
)file");
    load_task(R"file({"choose": [
  {"name": "eat", "consider": [{"input": "hunger", "curve": "quadratic"}], "do": {"planner": {
    "facts": {"fed": "hunger < 0.2", "has_food": false},
    "actions": [{"name": "fetch", "do": {"move_to": [4, 2]}, "effects": {"has_food": true}},
                {"name": "bite", "do": {"emit": "bite"}, "requires": {"has_food": true}, "effects": {"fed": true}}],
    "goals": [{"name": "be fed", "requires": {"fed": true}}]}}},
  {"name": "stroll", "weight": 0.2, "do": "wander"}
]}
)file");

    const std::string variant = R"file({
  "version": 1,
  "extends": "guard.json",
  "include": ["shared/combat.json"],
  "sight": {"range": 14},                       // The other settings of sight stay.
  "hearing": null,                              // It is deaf.
  "trees": {"rounds": {"use": "stand_watch"}}   // The base's behavior now uses this one.
}
)file";
    const std::string base = R"file({"version": 1, "sight": {"range": 9}, "hearing": {"radius": 9},
        "trees": {"rounds": {"wait": 1}}, "behavior": {"use": "rounds"}})file";
    const std::string shared = R"file({"version": 1, "trees": {"stand_watch": {"wait": 2}}})file";
    load_first({{"first.json", variant}, {"guard.json", base}, {"shared/combat.json", shared}});
}

struct Soldier {
    bool is_armed = true;

    void salute() {}
};

void load_registered_names() {
    // registry.md, block 1
    wits::Registry registry;
    registry.add(
        wits::action("salute", [](wits::AgentContext& self) { self.host<Soldier>()->salute(); }));
    registry.add(wits::input(
        "is_armed", [](const wits::AgentContext& self) { return self.host<Soldier>()->is_armed; }));

    registry.add_task("shoot", [](wits::Parameters& given) {
        const wits::Tag at = given.tag("at");
        const float damage = given.number("damage", 10.0F);
        const wits::Key<int> ammo = given.key<int>("ammo", "ammo");
        return wits::action("shoot", [=](wits::AgentContext& self) {
            const wits::Track* target = self.nearest_visible(at);
            return target != nullptr && self.get(ammo) > 0 && self.set(ammo, self.get(ammo) - 1) &&
                   self.emit({"shot", target->id, target->entity.position, damage});
        });
    });

    auto file = wits::load_archetype("soldier.json", registry);

    // That file is not on the disk, so the page's keys are loaded from memory.
    const std::string keys = R"file("blackboard": {"ammo": {"type": "int", "initial": 6}},
"behavior": {"sequence": [{"if": "is_armed and ammo > 2"}, {"shoot": {"at": "intruder", "damage": 25}}, "salute"]}
)file";
    load_first({{"first.json", R"file({"version": 1, "sight": {"range": 9}, )file" + keys + "}"}},
               registry);
}

void load_problem_and_tables() {
    const std::string problem = R"file({
  "version": 1,
  "start": { "coins": 1 },
  "goal": { "across": true },
  "actions": [
    { "name": "busk", "cost": 1.5, "effects": { "coins": "+1" } },
    { "name": "take the ferry", "requires": { "coins": ">= 3" }, "effects": { "across": true, "coins": "-3" } }
  ]
}
)file";
    wits::parse_goap(problem).value();

    const std::string motives = R"file(species,motive,kind,level,weight,drift,toward
human,hunger,satiable,0.5,1,0.01,1
human,pain,signed,0,2,0.05,0
)file";
    wits::parse_motives(motives).value();

    const std::string knowledge = R"file(species,behavior,tags,motive,change
human,eat,bread baked,hunger,-0.25
human,touch,fire small wax,pain,0.5
)file";
    wits::parse_knowledge(knowledge).value();
}

} // namespace

void load_files() {
    load_archetype_files();
    load_registered_names();
    load_problem_and_tables();
}

} // namespace v0_1
