#pragma once

#include <wits/nav/danger.hpp>

#include "nav/route/network.hpp"
#include "nav/space/walkable_space.hpp"

#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// What a search runs on. It is given anew at each call, so that a search keeps no pointer.
struct RouteGround {
    const WalkableSpace& space;
    Network& network;
    Traveler traveler;

    /// Null unless the searches for a Grid give the right answer here.
    const Grid* plain_grid() const {
        return network.links().empty() ? space.plain_grid() : nullptr;
    }
};

/// What a search looks for.
struct RouteQuery {
    Place from{};
    Place to{}; ///< With no area, the route leads as near to the point as it can.
    DangerField dangers{};
    std::optional<Link> came_by{}; ///< It goes back over this link only if it has no other way.

    void fields(Archive& archive) { archive(from, to, dangers, came_by); }
};

/// The areas that a way leads through, as a search found them. It ends at its first link.
struct Route {
    /// Where the way enters an area: anywhere between two points, or at one.
    struct Gate {
        glm::vec3 left{0};
        glm::vec3 right{0};
        AreaId area{};
    };

    explicit Route(std::pmr::memory_resource* memory) : gates(memory) {}

    void clear() {
        gates.clear();
        link.reset();
    }
    void add(const Place& place) { gates.push_back({place.point, place.point, place.area}); }

    std::pmr::vector<Gate> gates; ///< The first and the last are single points.
    std::optional<Link> link;     ///< What follows the last gate.
};

} // namespace wits::detail
