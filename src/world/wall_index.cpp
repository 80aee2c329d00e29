#include <wits/world/detail/wall_index.hpp>

#include <wits/core/detail/inside_archive.hpp>

#include "nav/crossings.hpp"
#include "world/bin_walk.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace wits::detail {
namespace {

/// Which side of the line from `a` to `b` a point is on: -1, 0 or 1.
int side_of(glm::dvec2 a, glm::dvec2 b, glm::dvec2 point) {
    const double left = (b.x - a.x) * (point.y - a.y);
    const double right = (b.y - a.y) * (point.x - a.x);
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

bool ranges_overlap(double a, double b, double c, double d) {
    return std::max(a, b) >= std::min(c, d) && std::max(c, d) >= std::min(a, b);
}

/// Touching counts, so that no ray slips through the joint of two walls.
bool segments_touch(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, glm::dvec2 d) {
    return ranges_overlap(a.x, b.x, c.x, d.x) && ranges_overlap(a.y, b.y, c.y, d.y) &&
           side_of(a, b, c) * side_of(a, b, d) <= 0 && side_of(c, d, a) * side_of(c, d, b) <= 0;
}

/// The distance of a point from the line through `c` and `d`, times the distance between those.
double gap_from_line(glm::dvec2 point, glm::dvec2 c, glm::dvec2 d) {
    return std::abs((d.x - c.x) * (point.y - c.y) - (d.y - c.y) * (point.x - c.x));
}

/// How far along the segment from `a` to `b` it meets one that it touches, from 0 to 1.
double share_at_crossing(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, glm::dvec2 d) {
    const double gaps = gap_from_line(a, c, d) + gap_from_line(b, c, d);
    return gaps > 0 ? gap_from_line(a, c, d) / gaps : 0;
}

/// For a line that touches the wall on the ground. One that runs along it is taken at its lowest.
bool passes_over(glm::vec3 from, glm::vec3 to, const Wall& wall, UpAxis up) {
    const auto gap_to = [&](glm::vec3 point) {
        return gap_from_line(to_ground(point, up), to_ground(wall.from, up),
                             to_ground(wall.to, up));
    };
    const double first = height_of(from, up);
    const double last = height_of(to, up);
    const double gaps = gap_to(from) + gap_to(to);
    const double height =
        gaps > 0 ? first + (last - first) * gap_to(from) / gaps : std::min(first, last);
    return height >
           static_cast<double>(height_of(wall.from, up)) + static_cast<double>(wall.height);
}

} // namespace

template <class Visit>
bool WallIndex::any_member(glm::vec3 from, glm::vec3 to, float range, Visit visit) const {
    for (const WallLayer& layer : layers_) {
        const auto visit_row = [&](std::int64_t row, std::int64_t first, std::int64_t last) {
            for (std::int64_t column = first; column <= last; ++column) {
                const std::size_t bin = layer.bin_at(column, row);
                for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1]; ++i) {
                    if (visit(members_[i])) {
                        return true;
                    }
                }
            }
            return false;
        };
        if (any_bin_row(layer, to_ground(from, up_), to_ground(to, up_), range, visit_row)) {
            return true;
        }
    }
    return false;
}

WallIndex::WallIndex(UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), walls_(memory), bin_starts_(memory), members_(memory), layers_(memory) {}

bool WallIndex::are_valid(std::span<const Wall> walls) {
    return std::all_of(walls.begin(), walls.end(), [](const Wall& wall) {
        return math::is_valid(wall.from) && math::is_valid(wall.to) &&
               math::is_non_negative(wall.height);
    });
}

void WallIndex::assign(std::span<const Wall> walls) {
    if (walls.size() <= walls_.size()) {
        // The span may be a part of walls_ itself, which vector::assign does not allow.
        for (std::size_t i = 0; i < walls.size(); ++i) {
            walls_[i] = walls[i];
        }
        walls_.resize(walls.size());
    } else {
        walls_.assign(walls.begin(), walls.end());
    }
    sort_into_bins();
}

bool WallIndex::blocks(glm::vec3 from, glm::vec3 to, bool can_pass_over) const {
    if (walls_.empty()) {
        return false;
    }
    if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) {
        std::swap(from, to); // So that both directions round alike.
    }
    const glm::dvec2 a(to_ground(from, up_));
    const glm::dvec2 b(to_ground(to, up_));
    return any_member(from, to, 0, [&](const Member& member) {
        return segments_touch(a, b, glm::dvec2(member.from), glm::dvec2(member.to)) &&
               (!can_pass_over || !member.is_low ||
                !passes_over(from, to, walls_[member.wall], up_));
    });
}

std::size_t WallIndex::count_crossed(glm::vec3 from, glm::vec3 to) const {
    const glm::dvec2 a(to_ground(from, up_));
    const glm::dvec2 b(to_ground(to, up_));
    Crossings crossings;
    any_member(from, to, 0, [&](const Member& member) {
        const glm::dvec2 c(member.from);
        const glm::dvec2 d(member.to);
        if (segments_touch(a, b, c, d) &&
            (!member.is_low || !passes_over(from, to, walls_[member.wall], up_))) {
            crossings.add(static_cast<float>(share_at_crossing(a, b, c, d)));
        }
        return false;
    });
    return crossings.count();
}

std::size_t WallIndex::find_near(glm::vec3 position, float range,
                                 std::span<std::uint32_t> found) const {
    const glm::vec2 center = to_ground(position, up_);
    std::size_t count = 0;
    any_member(position, position, range, [&](const Member& member) {
        const std::array<float, 4>& box = member.box;
        if (count < found.size() && std::max({box[0] - center.x, box[1] - center.y,
                                              box[2] + center.x, box[3] + center.y}) <= range) {
            found[count++] = member.wall;
        }
        return count == found.size();
    });
    return count;
}

void WallIndex::fields(Archive& archive) {
    inside(archive).plain(walls_);
    if (archive.is_reading() && archive.expect([&] { return are_valid(walls_); })) {
        sort_into_bins();
    }
}

} // namespace wits::detail
