#include <wits/nav/smooth.hpp>

#include <algorithm>

namespace wits {
namespace {

class Smoother {
public:
    Smoother(const Grid& grid, std::span<const Cell> cells, const SmoothSettings& settings)
        : grid_(grid), cells_(cells), settings_(settings) {}

    glm::vec3 point(std::size_t index) const {
        if (index == 0 && settings_.from) {
            return *settings_.from;
        }
        return index + 1 == cells_.size() ? end() : grid_.center_of(cells_[index]);
    }

    glm::vec3 end() const { return settings_.to.value_or(grid_.center_of(cells_.back())); }

    /// A far cell that one leg can reach. Doubling the stride and then halving it takes a
    /// logarithmic number of line tests. The next cell needs no test, as the path steps to it.
    std::size_t next_corner(std::size_t anchor) const {
        const std::size_t last = cells_.size() - 1;
        std::size_t reached = anchor + 1;
        std::size_t stride = 1;
        bool growing = true;
        while (stride > 0 && reached < last) {
            const std::size_t tried = std::min(reached + stride, last);
            if (can_skip(anchor, tried)) {
                reached = tried;
            } else {
                growing = false;
            }
            stride = growing ? stride * 2 : stride / 2;
        }
        return reached;
    }

private:
    bool can_skip(std::size_t from, std::size_t to) const {
        float cheapest = grid_.at(cells_[to]).cost;
        for (std::size_t i = from + 1; i < to && !detail::inside(grid_).is_uniform(); ++i) {
            cheapest = std::min(cheapest, grid_.at(cells_[i]).cost);
        }
        return grid_.can_walk(point(from), point(to), settings_.clearance) &&
               (detail::inside(grid_).is_uniform() ||
                grid_.can_walk(point(from), point(to), 0, cheapest)) &&
               (settings_.dangers.empty() || is_as_safe(from, to));
    }

    bool is_as_safe(std::size_t from, std::size_t to) const {
        const UpAxis up = grid_.settings().up;
        float skipped = 0;
        for (std::size_t i = from; i < to; ++i) {
            skipped += settings_.dangers.cost_along(point(i), point(i + 1), up);
        }
        const float rounding = skipped / 1000;
        return settings_.dangers.cost_along(point(from), point(to), up) <= skipped + rounding;
    }

    const Grid& grid_;
    std::span<const Cell> cells_;
    const SmoothSettings& settings_;
};

} // namespace

bool smooth_path(const Grid& grid, std::span<const Cell> cells, Waypoints& waypoints,
                 const SmoothSettings& settings) {
    WITS_ASSERT(settings.max_waypoints >= 2, "max_waypoints must be at least 2");
    waypoints.clear();
    if (cells.empty()) {
        return true;
    }
    const Smoother smoother(grid, cells, settings);
    waypoints.push_back(smoother.point(0));
    if (cells.size() == 1 && smoother.end() != waypoints.back()) {
        waypoints.push_back(smoother.end());
    }
    for (std::size_t at = 0; at + 1 < cells.size();) {
        if (waypoints.size() == settings.max_waypoints) {
            return false;
        }
        at = smoother.next_corner(at);
        waypoints.push_back(smoother.point(at));
    }
    return true;
}

} // namespace wits
