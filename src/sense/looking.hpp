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
    const InsideView view = inside(eye.world().view());
    const auto visit_slot = [&](std::uint32_t index) {
        if (const EntitySlot& slot = view.slots()[index]; slot.id != observer) {
            visit(slot.id, slot.entity);
        }
    };
    view.index().for_each_within(eye.position(), eye.sight().range * 1.0001F, visit_slot,
                                 view.tallest() / 2);
}

/// Adds a target to `nearest` if the eye sees it.
void look_at_one(const Eye& eye, EntityId id, const Entity& target, Nearest& nearest);

/// Fills the empty list with all that is in sight, nearest first and then by id. In a throng it may
/// leave out all but the nearest `enough` of things that are alike, and then returns true.
bool look_at_all(const Eye& eye, EntityId observer, std::size_t enough,
                 std::pmr::vector<Sighting>& seen);

/// After such a look: adds one more thing to the list, if that is in sight and not yet there.
void look_also_at(const Eye& eye, EntityId id, std::pmr::vector<Sighting>& seen);

} // namespace wits::detail
