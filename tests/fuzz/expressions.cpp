#include "fuzz/target.hpp"

#include <wits/agent/simulation.hpp>
#include <wits/io/archetype_file.hpp>

#include <fmt/format.h>

/// An expression that compiles must also be safe to run.
void fuzz(std::string_view input) {
    using namespace wits;
    static const Registry registry;
    std::string escaped;
    for (const char byte : input) {
        const bool is_plain =
            byte != '"' && byte != '\\' && static_cast<unsigned char>(byte) >= ' ';
        escaped +=
            is_plain ? std::string(1, byte) : fmt::format("\\u{:04x}", static_cast<int>(byte));
    }
    const std::string file =
        R"({"version": 1, "sight": {"range": 5}, "hearing": {"radius": 5}, "awareness": {},
        "probes": {"radius": 2, "remembers": ["wolf"]}, "coordination": {}, "motives": {"hunger": {}},
        "blackboard": {"health": 0.5, "armed": true, "coins": "int", "home": "vec3", "item": "entity"},
        "behavior": {"choose": [{"name": "a", "for_each": "each_in_sight", "consider": [")" +
        escaped + R"("],
            "do": {"planner": {"facts": {"k": false, "f": ")" +
        escaped + R"("}, "actions": [], "goals": [{"name": "g", "requires": {"k": true}}]}}}]}})";
    const Result<ArchetypeFile> loaded = parse_archetype(file, "a.json", registry);
    if (is_accepted(loaded)) {
        Simulation simulation;
        simulation.world().add({.position = {1, 0, 0}, .tags = {"wolf"}}).value();
        simulation.spawn(loaded->archetype, {}).value();
        for (int tick = 0; tick < 3; ++tick) {
            simulation.update(1).value();
        }
    }
}
