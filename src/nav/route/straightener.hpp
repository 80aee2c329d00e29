#pragma once

#include "nav/route/danger_zones.hpp"
#include "nav/route/route.hpp"

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Turns a Route into a few straight legs. It first pulls the way taut within its gates, and then
/// leaves out each corner that a straight walk can pass at no higher cost. It holds only scratch.
class Straightener {
public:
    explicit Straightener(std::pmr::memory_resource* memory) : points_(memory), costs_(memory) {}

    void reserve(std::size_t gates);

    /// Replaces `corners` with the ends of the legs. There is at least one. Returns false if there
    /// would have been more than `most`.
    bool straighten(const RouteGround& ground, std::span<const Route::Gate> gates,
                    const DangerField& dangers, std::size_t most, Waypoints& corners);

    /// The first step alone: where the taut way touches its gates. Valid until the next call.
    std::span<const Place> pull_taut(const WalkableSpace& space,
                                     std::span<const Route::Gate> gates);

private:
    void add_point(const Place& place);
    void sum_costs(const RouteGround& ground, const DangerZones& dangers);
    std::size_t next_corner(const RouteGround& ground, const DangerZones& dangers,
                            std::size_t from) const;

    std::pmr::vector<Place> points_;
    std::pmr::vector<float> costs_; ///< From the start to each point. Empty if all floor is alike.
};

} // namespace wits::detail
