#pragma once

#include <wits/world/detail/inside_view.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace wits::detail {

/// What wits's senses, walkers and simulation need of a World beyond its public interface.
class InsideWorld {
public:
    explicit InsideWorld(const World& world) : world_(world) {}

    /// Which of the lines, given as a bit each, neither the grid nor a wall blocks.
    std::uint64_t find_clear(const LineFan& fan, std::uint64_t lines) const;
    bool asks_host_for_rays() const { return world_.host_is_blocked_ != nullptr; }

    /// It counts every change to the ways that agents can go.
    std::uint64_t revision() const { return world_.grid_revision_; }

    /// The revision that gave the grid its size and place.
    std::uint64_t grid_replaced_at() const { return world_.grid_replaced_at_; }

    /// The grid for units of a size, which must have been added.
    const Grid& grid_for(int size) const;
    static void add_size(World& world, int size);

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

    /// Copies the grid, the walls, the zones and the ambience. Returns whether the ways that agents
    /// can go may differ from what they were.
    static bool copy_level(const World& from, World& to);

private:
    const World& world_;
};

inline InsideWorld inside(const World& world) { return InsideWorld(world); }

} // namespace wits::detail
