#include "nav/route/straightener.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// Where a taut way touches a gate.
struct Bend {
    std::size_t gate;
    glm::vec3 point;
};

/// The funnel algorithm. From each corner, the gates narrow the angle that can be seen through all
/// of them. Where one lies wholly to a side, the end that bounds that side is the next corner. A
/// gate that is one point is always a corner.
Bend next_bend(std::span<const Route::Gate> gates, std::size_t first, glm::vec3 apex, UpAxis up) {
    const auto turn = [&](glm::vec3 a, glm::vec3 b) {
        return cross2(to_ground(a - apex, up), to_ground(b - apex, up));
    };
    std::size_t left = first;
    std::size_t right = first;
    for (std::size_t i = first;; ++i) {
        const Route::Gate& gate = gates[i];
        if (i > first && turn(gates[left].left, gate.right) > 0) {
            return {left, gates[left].left};
        }
        if (i > first && turn(gates[right].right, gate.left) < 0) {
            return {right, gates[right].right};
        }
        if (gate.left == gate.right || i + 1 == gates.size()) {
            return {i, gate.left};
        }
        // From a point in line with the first gate, there is no angle to narrow.
        if (i == first && turn(gate.right, gate.left) <= 0) {
            return {i, math::nearest_on_segment(apex, gate.left, gate.right)};
        }
        left = turn(gates[left].left, gate.left) <= 0 ? i : left;
        right = turn(gates[right].right, gate.right) >= 0 ? i : right;
    }
}

} // namespace

void Straightener::reserve(std::size_t gates) {
    points_.reserve(gates);
    costs_.reserve(gates);
}

bool Straightener::straighten(const RouteGround& ground, std::span<const Route::Gate> gates,
                              const DangerField& dangers, std::size_t most, Waypoints& corners) {
    const DangerZones zones(dangers, ground.space);
    pull_taut(ground.space, gates);
    costs_.clear();
    if (!zones.empty() || !ground.space.measures().has_even_cost) {
        sum_costs(ground, zones);
    }
    corners.clear();
    std::size_t at = 0;
    do {
        at = next_corner(ground, zones, at);
        corners.push_back(points_[at].point);
    } while (at + 1 < points_.size() && corners.size() < most);
    return at + 1 == points_.size();
}

void Straightener::add_point(const Place& place) {
    if (points_.empty() || points_.back().point != place.point) {
        points_.push_back(place);
    }
}

std::span<const Place> Straightener::pull_taut(const WalkableSpace& space,
                                               std::span<const Route::Gate> gates) {
    const WalkableSpace::Measures measures = space.measures();
    const UpAxis up = measures.up;
    const auto place_at = [&](std::size_t gate, glm::vec3 point) {
        return measures.has_heights ? space.place_in(gates[gate].area, point)
                                    : Place{flatten(point, up), gates[gate].area};
    };
    points_.clear();
    add_point(place_at(0, gates[0].left));
    for (std::size_t first = 1; first < gates.size();) {
        const Bend bend = next_bend(gates, first, points_.back().point, up);
        add_point(place_at(bend.gate, bend.point));
        first = bend.gate + 1;
    }
    return points_;
}

void Straightener::sum_costs(const RouteGround& ground, const DangerZones& dangers) {
    costs_.assign(1, 0);
    for (std::size_t i = 1; i < points_.size(); ++i) {
        const Place& from = points_[i - 1];
        const glm::vec3 to = points_[i].point;
        const StraightWalk walked = ground.space.walk(from, to, ground.traveler, Margin::none);
        const float floor =
            walked.end ? walked.cost
                       : math::distance(from.point, to) * ground.space.cost_of(points_[i].area);
        costs_.push_back(costs_.back() + floor + dangers.cost_along(from.point, to));
    }
}

/// A far point that one leg can reach. Doubling the stride and then halving it takes a logarithmic
/// number of tests. The very next point needs none.
std::size_t Straightener::next_corner(const RouteGround& ground, const DangerZones& dangers,
                                      std::size_t from) const {
    const std::size_t last = points_.size() - 1;
    const auto can_skip_to = [&](std::size_t to) {
        const glm::vec3 end = points_[to].point;
        // No line has the full margin if its end is right against a wall.
        const bool is_by_wall =
            to == last && !ground.space.walk(points_[to], end, ground.traveler, Margin::full).end;
        const StraightWalk walked = ground.space.walk(points_[from], end, ground.traveler,
                                                      is_by_wall ? Margin::reduced : Margin::full);
        return ground.space.ends_at(walked, end) &&
               (costs_.empty() || walked.cost + dangers.cost_along(points_[from].point, end) <=
                                      1.001F * (costs_[to] - costs_[from]));
    };
    std::size_t reached = std::min(from + 1, last);
    bool is_growing = true;
    for (std::size_t stride = 1; stride > 0 && reached < last;) {
        const std::size_t tried = std::min(reached + stride, last);
        if (can_skip_to(tried)) {
            reached = tried;
        } else {
            is_growing = false;
        }
        stride = is_growing ? stride * 2 : stride / 2;
    }
    return reached;
}

} // namespace wits::detail
