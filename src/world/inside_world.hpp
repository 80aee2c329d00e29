#pragma once

#include <wits/world/detail/inside_view.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

/// What wits's senses and walkers need of a World beyond its public interface.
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

private:
    const World& world_;
};

inline InsideWorld inside(const World& world) { return InsideWorld(world); }

} // namespace wits::detail
