#pragma once

#include <wits/core/archive.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits {

/// How a search for a path has gone.
enum class PathStatus : std::uint8_t {
    searching,    ///< The budget ran out first. Advance again.
    found,        ///< The path leads to the goal. On a grid it is the cheapest one.
    partial,      ///< The goal cannot be reached, and the path ends as near to it as possible.
    unreachable,  ///< There is no path.
    out_of_nodes, ///< The search gave up. Raise its `max_nodes`.
};

using Waypoints = std::pmr::vector<glm::vec3>;

/// A part of a way that is not walked, such as a jump, a ladder or a teleporter.
struct Link {
    glm::vec3 from{0};
    glm::vec3 to{0};
    std::uint32_t id = 0; ///< The host's own name for it.

    void fields(Archive& archive) { archive(from, to, id); }
};

/// A Link that is part of a level.
struct OffMeshLink {
    Link link{}; ///< Each end lies on the floor, or within a body's radius of it.
    bool both_ways = true;
    float cost = 1; ///< Of each unit of its length, from 0.001 to 1000. Plain floor costs 1.

    void fields(Archive& archive) { archive(link, both_ways, cost); }
};

} // namespace wits
