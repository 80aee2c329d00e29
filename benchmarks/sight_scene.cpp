#include "sight_scene.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench {
namespace {

constexpr float cell_size = 10;
constexpr std::size_t cells_a_side = 50;

inline std::size_t cell_at(float coordinate) {
    return static_cast<std::size_t>(std::clamp(coordinate / cell_size, 0.0F, cells_a_side - 1.0F));
}

std::size_t cell_at(glm::vec2 point) { return cell_at(point.y) * cells_a_side + cell_at(point.x); }

inline float cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

inline bool crosses(glm::vec2 from, glm::vec2 to, const scenes::Plaza::Segment& wall) {
    const glm::vec2 line = to - from;
    const glm::vec2 along = wall.to - wall.from;
    return cross(line, wall.from - from) * cross(line, wall.to - from) <= 0 &&
           cross(along, from - wall.from) * cross(along, to - wall.from) <= 0;
}

/// Calls `visit(cell)` over the box between two points, until it returns true.
template <class Visit>
inline bool any_cell_between(glm::vec2 a, glm::vec2 b, Visit visit) {
    const std::size_t first_column = cell_at(std::min(a.x, b.x));
    const std::size_t last_column = cell_at(std::max(a.x, b.x));
    const std::size_t last_row = cell_at(std::max(a.y, b.y));
    for (std::size_t row = cell_at(std::min(a.y, b.y)); row <= last_row; ++row) {
        for (std::size_t column = first_column; column <= last_column; ++column) {
            if (visit(row * cells_a_side + column)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

SightBaseline::SightBaseline(const scenes::Plaza& scene)
    : scene_(scene), walls_(cells_a_side * cells_a_side), sorted_(scene.people.size()) {
    for (const scenes::Plaza::Segment& wall : scene.walls) {
        any_cell_between(wall.from, wall.to, [&](std::size_t cell) {
            walls_[cell].push_back(wall);
            return false;
        });
    }
}

std::size_t SightBaseline::pass() {
    sort_watchers();
    std::size_t pairs = 0;
    for (const scenes::Plaza::Person& watcher : scene_.people) {
        pairs += count_seen_by(watcher);
    }
    return pairs;
}

void SightBaseline::sort_watchers() {
    starts_.assign(walls_.size() + 1, 0);
    for (const scenes::Plaza::Person& watcher : scene_.people) {
        ++starts_[cell_at(watcher.position)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const scenes::Plaza::Person& watcher : scene_.people) {
        sorted_[--starts_[cell_at(watcher.position)]] = watcher.position;
    }
}

std::size_t SightBaseline::count_seen_by(const scenes::Plaza::Person& watcher) const {
    const glm::vec2 eye = watcher.position;
    const std::size_t first_column = cell_at(eye.x - sight_range);
    const std::size_t last_column = cell_at(eye.x + sight_range);
    std::size_t seen = 0;
    for (std::size_t row = cell_at(eye.y - sight_range); row <= cell_at(eye.y + sight_range);
         ++row) {
        const std::uint32_t* starts = &starts_[row * cells_a_side];
        for (std::uint32_t i = starts[first_column]; i < starts[last_column + 1]; ++i) {
            const glm::vec2 offset = sorted_[i] - eye;
            const float square = offset.x * offset.x + offset.y * offset.y;
            const float ahead = offset.x * watcher.facing.x + offset.y * watcher.facing.y;
            if (square <= sight_range * sight_range && ahead > 0 && 4 * ahead * ahead >= square &&
                !is_blocked(eye, sorted_[i])) {
                ++seen;
            }
        }
    }
    return seen;
}

bool SightBaseline::is_blocked(glm::vec2 from, glm::vec2 to) const {
    return any_cell_between(from, to, [&](std::size_t cell) {
        return std::any_of(
            walls_[cell].begin(), walls_[cell].end(),
            [&](const scenes::Plaza::Segment& wall) { return crosses(from, to, wall); });
    });
}

} // namespace bench
