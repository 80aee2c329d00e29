#pragma once

#include "nav/route/straightener.hpp"
#include "sense/ears.hpp"
#include "sense/sound_flood.hpp"

#include <cstddef>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace wits::detail {

/// Finds the ways round corners from one source to any number of listeners, who share one flood
/// over the walkable space. It holds only scratch.
class SoundSpread {
public:
    explicit SoundSpread(std::pmr::memory_resource* memory)
        : flood_(memory), straightener_(memory), places_(memory), gates_(memory), corners_(memory) {
    }

    /// Takes the room that the sounds of a usual level need.
    void reserve();

    /// `feet` are the listeners' positions. The world must have a walkable space.
    void spread(const World& world, glm::vec3 source, std::span<const glm::vec3> feet,
                float longest);

    /// For one of those listeners: the loudest way round corners, or `direct` if that is louder.
    SoundWay loudest_way(const Ears& ears, const SoundWay& direct);

    /// The work since the last call, as Budgets::sound counts it.
    std::size_t take_work() { return std::exchange(work_, 0); }

private:
    SoundWay way_through_gates(const Ears& ears);
    void find_corners(const World& world, std::span<const Place> points);
    void tighten_corner(const World& world, std::span<const Place> points, std::size_t corner);
    bool can_pass(const World& world, const Place& from, const Place& to);

    SoundFlood flood_;
    Straightener straightener_;
    glm::vec3 source_{0};
    std::size_t work_ = 0;
    std::pmr::vector<Place> places_;
    std::pmr::vector<Route::Gate> gates_;
    std::uint32_t doors_ = 0;               ///< How many shut ones the chain of `gates_` passes.
    std::pmr::vector<std::size_t> corners_; ///< Of a taut way, as places in it, with both its ends.
};

} // namespace wits::detail
