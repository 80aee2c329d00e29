#pragma once

#include <wits/core/detail/inside_archive.hpp>

#include "nav/space/walkable_space.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// The part of a long way that lies beyond a walker's corridor, and is known only by its portals.
/// The first is where the corridor ends. It stops short of the goal and of any link, since a search
/// from nearer by does those better.
class OnwardWay {
public:
    explicit OnwardWay(std::pmr::memory_resource* memory) : portals_(memory) {}

    bool empty() const { return portals_.empty(); }
    std::span<const AreaId> portals() const { return portals_; }

    void clear() {
        portals_.clear();
        stamp_ = 0;
    }

    void assign(std::span<const AreaId> portals, const WalkableSpace& space) {
        portals_.assign(portals.begin(), portals.end());
        stamp_ = portals.empty() ? 0 : stamp_on(space);
    }

    /// Whether no tile that it leads through has changed.
    bool is_current(const WalkableSpace& space) const { return stamp_ == stamp_on(space); }

    void fields(Archive& archive) { inside(archive).plain(portals_, stamp_); }

private:
    std::uint64_t stamp_on(const WalkableSpace& space) const {
        std::uint64_t stamp = 0;
        std::uint32_t previous = UINT32_MAX;
        for (const AreaId portal : portals_) {
            if (std::exchange(previous, portal.tile) != portal.tile) {
                stamp += portal.tile < space.tile_count() ? space.tile_stamp(portal.tile) : 1;
            }
        }
        return stamp;
    }

    std::pmr::vector<AreaId> portals_;
    std::uint64_t stamp_ = 0;
};

} // namespace wits::detail
