#pragma once

#include <wits/world/detail/inside_view.hpp>
#include <wits/world/world.hpp>

#include "world/level_features.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace wits::detail {

/// What World::move does, for a valid position. `ticks` is the number of publishes so far.
inline void move_slot(EntitySlot& slot, glm::vec3 position, std::uint64_t ticks) {
    // The jitter of a body at rest in a physics engine is no move.
    const float jitter = slot.entity.radius / 1000;
    if (math::length_squared(position - slot.entity.position) > jitter * jitter) {
        if (slot.moved_at < ticks) {
            slot.came_from = slot.entity.position;
            slot.rested_at = slot.moved_at;
        }
        slot.moved_at = ticks + 1;
    }
    slot.entity.position = position;
}

/// What wits's senses, walkers and simulation need of a World beyond its public interface.
class InsideWorld {
public:
    explicit InsideWorld(const World& world) : world_(world) {}

    /// Which of the lines, given as a bit each, neither the grid nor a wall blocks.
    std::uint64_t find_clear(const LineFan& fan, std::uint64_t lines) const;
    bool asks_host_for_rays() const { return world_.host_is_blocked_ != nullptr; }

    /// Whether two lines of sight above each other can differ in what blocks them.
    bool has_low_occluders() const { return asks_host_for_rays() || world_.walls_.has_low_walls(); }

    const WallIndex& walls() const { return world_.walls_; }
    const StationTable& stations() const { return world_.stations_; }
    const SoundWayHook& host_sound_way() const { return world_.host_sound_way_; }
    std::uint64_t dropped_scents() const { return world_.dropped_scents_; }
    bool has_attitudes(std::uint32_t team) const { return world_.teams_.has_attitudes(team); }
    std::uint32_t attitudes_revision() const { return world_.teams_.revision(); }

    /// It counts every change to the ways that agents can go.
    std::uint64_t revision() const { return world_.grid_revision_; }

    /// The revision that gave the grid its size and place, or that the pathfinder last changed in.
    std::uint64_t grid_replaced_at() const { return world_.grid_replaced_at_; }

    const WalkableLevel& level() const { return world_.walkways_->level; }
    const LevelFeatures& features() const { return world_.walkways_->features; }

    /// The grid as it is for units of a size.
    CellView cells_for(int size) const { return {world_.grid_, size}; }

    /// Whether the ways come from a Pathfinder of the game's own.
    bool asks_host_for_paths() const {
        return world_.pathfinder_ != nullptr && level().mesh() == nullptr;
    }

    /// Whether its state is from a world that had a Pathfinder, though it has none.
    bool lacks_its_pathfinder() const {
        return world_.pathfinder_ == nullptr && world_.pathfinder_revision_ != 0;
    }

    /// What such units walk on. It is null if there is neither a grid nor a navmesh to walk on.
    const WalkableSpace* space_for(int size) const {
        return asks_host_for_paths() ? nullptr : level().space_for(size);
    }

    /// Brings the walkable spaces up to date with the navmesh, the walls and the features.
    /// `solids` stand for the solid entities that stay put.
    static void publish_level(World& world, std::span<const LevelShape> solids,
                              bool have_solids_changed);

    /// Whether an entity may have become solid since the last call.
    static bool take_has_new_solids(World& world) {
        return std::exchange(world.has_new_solids_, false);
    }

    /// How many entities there is room for.
    std::size_t slot_capacity() const { return world_.slots_.capacity(); }

    // For the Simulation that owns a world, and publishes it in steps of its own.

    static void give_to_simulation(World& world) { world.is_in_simulation_ = true; }

    /// The latest values, by the index of their ids.
    static std::span<EntitySlot> slots(World& world) { return world.slots_; }

    /// Whether an entity may have been removed since the last call.
    static bool take_has_lost_entities(World& world) {
        return std::exchange(world.has_lost_entities_, false);
    }

    /// finish_index() must follow, and may run on another thread.
    static void freeze(World& world, float dt, float query_radius) {
        world.freeze(dt, query_radius);
    }
    static void finish_index(World& world) { world.finish_index(); }

    /// Copies the grid, the walls, the zones, the spots and the ambience. Returns whether the ways
    /// that agents can go may differ from what they were.
    static bool copy_level(const World& from, World& to);

private:
    const World& world_;
};

inline InsideWorld inside(const World& world) { return InsideWorld(world); }

} // namespace wits::detail
