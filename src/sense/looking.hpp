#pragma once

// A look through an Eye, for the senses of an agent. wits::look() is its public form.

#include "core/scratch_list.hpp"
#include "sense/eye.hpp"
#include "sense/nearest.hpp"
#include "world/inside_world.hpp"

namespace wits::detail {

using Sightings = ScratchList<Sighting, 128>;

/// Calls `visit(EntityId, const Entity&)` for all that may be in range, apart from the observer.
template <class Visit>
void for_each_in_range(const Eye& eye, EntityId observer, Visit visit) {
    const WorldView& view = eye.world().view();
    const float range = eye.sight().range * 1.0001F + inside(view).tallest() / 2;
    view.for_each_within(eye.position(), range, [&](EntityId id, const Entity& entity) {
        if (id != observer) {
            visit(id, entity);
        }
    });
}

/// Adds a target to `nearest` if the eye sees it.
void look_at_one(const Eye& eye, EntityId id, const Entity& target, Nearest& nearest);

/// Fills the empty list with all that is in sight, nearest first and then by id.
void look_at_all(const Eye& eye, EntityId observer, std::pmr::vector<Sighting>& seen);

} // namespace wits::detail
