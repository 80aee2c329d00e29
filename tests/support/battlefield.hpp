#pragma once

#include "support/soldiers.hpp"

#include <wits/agent/squad.hpp>
#include <wits/agent/tactics.hpp>

namespace testing {

/// A square of 30 with blocks of up to 2 by 3 cells. One can always walk between them.
inline wits::Grid yard_of_blocks(wits::Random& random) {
    wits::Grid grid = open_grid(30, 30);
    for (int i = 0; i < 25; ++i) {
        const wits::Cell low{1 + 6 * (i % 5) + static_cast<int>(random.below(3)),
                             1 + 6 * (i / 5) + static_cast<int>(random.below(2))};
        const int width = 1 + static_cast<int>(random.below(2));
        const int length = 2 + static_cast<int>(random.below(2));
        if (random.chance(0.7F)) {
            wall_in(grid, low, {low.x + width - 1, low.y + length - 1});
        }
    }
    return grid;
}

/// The middle of a cell that can be walked.
inline glm::vec3 open_point(const wits::Grid& grid, wits::Random& random) {
    while (true) {
        if (const wits::Cell cell = random_cell(grid, random); grid.is_walkable(cell)) {
            return grid.center_of(cell);
        }
    }
}

inline glm::vec3 eyes_at(glm::vec3 feet) { return feet + glm::vec3(0, 0, 1.6F); }

inline bool has_clear_view(const wits::World& world, glm::vec3 from, glm::vec3 to) {
    return !world.is_blocked({eyes_at(from), eyes_at(to)});
}

/// It has no senses, and knows only what it is told.
inline wits::ArchetypeBuilder tactician(const wits::AgentTask& behavior,
                                        const std::string& name = "tactician") {
    return wits::ArchetypeBuilder(name)
        .memory({.track_duration = 100})
        .movement({.speed = 3})
        .avoidance()
        .tactics({.threat_time = 100})
        .behavior(behavior);
}

/// An Arena on which blue agents face red entities.
struct Battlefield : Arena {
    Battlefield(Ground ground, const wits::Grid& grid) : Arena(ground, grid) {
        declare_war(sim.world());
    }

    wits::Agent enlist(const wits::ArchetypeBuilder& builder, glm::vec3 position) {
        return enlist(builder.build().value(), position);
    }

    wits::Agent enlist(const wits::Archetype& kind, glm::vec3 position) {
        wits::Entity body = person(position, blue_team);
        body.radius = Polygons::body.radius;
        return sim.spawn(kind, body).value();
    }

    /// All agents are told of it.
    wits::EntityId add_enemy(glm::vec3 position, glm::vec3 facing = {1, 0, 0}) {
        wits::Entity body = person(position, red_team);
        body.facing = facing;
        const wits::EntityId id = sim.world().add(body).value();
        sim.publish(0).value();
        tell_of(id);
        return id;
    }

    void tell_of(wits::EntityId id) {
        for (const wits::Agent& agent : sim.agents()) {
            agent.tell(id, *sim.world().find(id)).value();
        }
    }

    bool is_on_spot(const wits::Agent& agent) const {
        return agent.chosen_spot() && distance(agent, *agent.chosen_spot()) < 0.3F;
    }

    bool shows(const wits::Agent& agent, glm::vec3 to) const {
        return has_clear_view(sim.world(), position_of(agent), to);
    }
};

} // namespace testing
