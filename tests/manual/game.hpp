#pragma once

// What the manual's blocks take for granted: the headers that its pages name, and a game.

#include <wits/adapters/recast.hpp>
#include <wits/agent/hash_log.hpp>
#include <wits/agent/squad.hpp>
#include <wits/agent/stations.hpp>
#include <wits/agent/tactics.hpp>
#include <wits/core/profiler.hpp>
#include <wits/debug/draw.hpp>
#include <wits/debug/recorder.hpp>
#include <wits/debug/svg.hpp>
#include <wits/decide/behavior_tree.hpp>
#include <wits/decide/decision_learning.hpp>
#include <wits/decide/decision_tree.hpp>
#include <wits/decide/goap.hpp>
#include <wits/decide/search_tasks.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>
#include <wits/io/archetype_file.hpp>
#include <wits/io/mind_tables.hpp>
#include <wits/io/moving_ai.hpp>
#include <wits/io/save_file.hpp>
#include <wits/memory/track_memory.hpp>
#include <wits/mind/decider.hpp>
#include <wits/nav/clearance.hpp>
#include <wits/nav/flow_field.hpp>
#include <wits/nav/grid_hierarchy.hpp>
#include <wits/nav/grid_search.hpp>
#include <wits/nav/potential.hpp>
#include <wits/nav/regions.hpp>
#include <wits/nav/smooth.hpp>
#include <wits/search/assignment.hpp>
#include <wits/sense/custom.hpp>
#include <wits/sense/look.hpp>
#include <wits/steer/crowd.hpp>
#include <wits/steer/path_follower.hpp>
#include <wits/steer/steering.hpp>
#include <wits/steer/vehicle.hpp>
#include <wits/wits.hpp>

#ifdef WITS_HAS_TBB
#include <wits/adapters/tbb.hpp>
#endif

#include <cstdio>
#include <fstream>

namespace game {

struct Body {
    std::uint64_t id() const;
    glm::vec3 position() const;
    glm::vec3 velocity() const;
    void set_velocity(glm::vec3 velocity);
    void steer_toward(glm::vec3 velocity);
    void face(glm::vec3 direction);
};

struct Physics {
    bool hits_anything(glm::vec3 from, glm::vec3 to, std::uint64_t a, std::uint64_t b) const;
    void step(float dt);
};

struct Soldier {
    float health = 1;
    bool is_armed = false;

    void fire_at(std::uint64_t target);
};

using Points = std::vector<glm::vec3>;

} // namespace game
