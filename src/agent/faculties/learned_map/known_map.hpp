#pragma once

#include <wits/agent/movement.hpp>

#include "agent/cadence.hpp"
#include "memory/map_memory.hpp"
#include "world/inside_world.hpp"

#include <cstdint>
#include <utility>

namespace wits::detail {

/// What one agent has learned of the grid, and which grid that was.
struct KnownMap {
    KnownMap(const LearnedMap& given, EntityId id, std::pmr::memory_resource* resource)
        : settings(given), memory(resource), cadence(given.interval, id) {}

    /// A grid that was replaced since the publish waits for the next.
    bool is_of(const World& world) const {
        return size > 0 && level == inside(world).grid_replaced_at();
    }

    /// Only a forged save gives a map that is of this level and has another width or height.
    bool fits(const World& world, int body_size) const {
        return is_of(world) && size == body_size &&
               memory.cells().size() == Cell{world.grid().width(), world.grid().height()};
    }

    /// Forgets all. The world must have a grid.
    void start_afresh(const World& world, int body_size) {
        memory.reset(inside(world).cells_for(body_size));
        reset_at = memory.revision();
        level = inside(world).grid_replaced_at();
        size = body_size;
    }

    /// It knows the obstacles, doors and links as they are, so a change to them changes its map.
    void note_edits(std::uint64_t count) {
        if (std::exchange(edit_count, count) != count) {
            memory.note_change();
        }
    }

    void fields(Archive& archive) { archive(memory, cadence, reset_at, level, size, edit_count); }

    const LearnedMap& settings; ///< The archetype's.
    MapMemory memory;
    Cadence cadence;
    std::uint64_t reset_at = 0;   ///< The memory's revision when it last started afresh.
    std::uint64_t level = 0;      ///< The InsideWorld::grid_replaced_at() that it is for.
    std::int32_t size = 0;        ///< Of the body that it is for, in cells. 0 if it has no map yet.
    std::uint64_t edit_count = 0; ///< The WalkableLevel's, when it last looked.
};

} // namespace wits::detail
