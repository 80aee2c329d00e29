#pragma once

#include <wits/tactics/situation.hpp>
#include <wits/world/world.hpp>

#include "core/plane.hpp"
#include "nav/space/walkable_space.hpp"
#include "sense/eye.hpp"

#include <algorithm>
#include <cstddef>

namespace wits {
class AgentContext;
}

namespace wits::detail {

/// The work that a query may still do, in the unit of Budgets::queries. A step that has begun is
/// finished, so `used` may pass `allowed` a little.
struct WorkMeter {
    static constexpr std::size_t ray = 4;

    std::size_t allowed = SIZE_MAX;
    std::size_t used = 0;

    bool has_left() const { return used < allowed; }
};

/// The level as one asker walks and sees it, for the length of one call. Nothing here reads an
/// entity, so a query cannot learn where anybody really is.
struct QueryGround {
    const World& world;
    const WalkableSpace& space;
    Traveler traveler;
    WorkMeter& work;
    const AgentContext* agent = nullptr;
    WalkableSpace::Measures measures = space.measures();

    UpAxis up() const { return measures.up; }

    /// The distance between two spots side by side.
    float step() const { return std::max(measures.lattice.cell_size, 2.5F * traveler.radius); }

    bool is_clear(const Ray& ray) const {
        work.used += WorkMeter::ray;
        return !world.is_blocked(ray);
    }

    /// The places of a grid have no height, so they take that of the asker.
    glm::vec3 position_of(const Place& place, const Entity& asker) const {
        return measures.has_heights ? place.point
                                    : at_height(place.point, height_of(asker.position, up()), up());
    }

    /// Where a body stands at a point or as near to it as it can, within a few steps. Otherwise
    /// nowhere.
    Place place_near(glm::vec3 point) const;
};

/// The heights of an asker above its feet.
struct Stature {
    explicit Stature(const Situation& situation)
        : eyes(head_height(situation.eye_height, situation.body)),
          standing(std::max(situation.body.height, eyes)), crouched(standing * situation.crouch) {}

    float eyes;
    float standing;
    float crouched;
};

/// For the functions that work with no agent. It is an error if there is nothing to walk on.
Result<const WalkableSpace*> space_for_queries(const World& world, const Entity& body);

} // namespace wits::detail
