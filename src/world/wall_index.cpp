#include <wits/world/detail/wall_index.hpp>

#include <wits/core/detail/inside_archive.hpp>

#include "nav/crossings.hpp"
#include "nav/raster.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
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
bool WallIndex::any_bin(glm::vec3 from, glm::vec3 to, Visit visit) const {
    const glm::dvec2 a = (glm::dvec2(to_ground(from, up_)) - corner_) / bin_size_;
    const glm::dvec2 b = (glm::dvec2(to_ground(to, up_)) - corner_) / bin_size_;
    constexpr double rounding_margin = 1e-6;
    return any_row_along(a, b, rounding_margin, side_, side_, [&](int row, int first, int last) {
        for (int bin = row * side_ + first; bin <= row * side_ + last; ++bin) {
            if (visit(static_cast<std::size_t>(bin))) {
                return true;
            }
        }
        return false;
    });
}

WallIndex::WallIndex(UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), walls_(memory), bin_starts_(memory), members_(memory) {}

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
    fit_bins();
    fill_bins();
}

void WallIndex::fit_bins() {
    glm::dvec2 low(0);
    glm::dvec2 high(0);
    if (!walls_.empty()) {
        low = high = glm::dvec2(to_ground(walls_.front().from, up_));
    }
    for (const Wall& wall : walls_) {
        for (const glm::vec3 end : {wall.from, wall.to}) {
            const glm::dvec2 point(to_ground(end, up_));
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
    }
    const double extent = std::max(high.x - low.x, high.y - low.y);
    has_low_walls_ =
        std::any_of(walls_.begin(), walls_.end(), [](const Wall& wall) { return wall.height > 0; });
    side_ = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(walls_.size()))));
    corner_ = low;
    bin_size_ = extent > 0 ? extent / side_ : 1;
}

void WallIndex::fill_bins() {
    const auto side = static_cast<std::size_t>(side_);
    bin_starts_.assign(side * side + 1, 0);
    for (const Wall& wall : walls_) {
        any_bin(wall.from, wall.to, [&](std::size_t bin) {
            ++bin_starts_[bin];
            return false;
        });
    }
    std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());
    members_.resize(bin_starts_.back());
    for (std::uint32_t i = 0; i < walls_.size(); ++i) {
        const glm::vec2 a = to_ground(walls_[i].from, up_);
        const glm::vec2 b = to_ground(walls_[i].to, up_);
        const std::array box{std::min(a.x, b.x), std::min(a.y, b.y), -std::max(a.x, b.x),
                             -std::max(a.y, b.y)};
        const Member member{box, a, b, i, walls_[i].height > 0};
        any_bin(walls_[i].from, walls_[i].to, [&](std::size_t bin) {
            members_[--bin_starts_[bin]] = member;
            return false;
        });
    }
    mark_repeats();
}

void WallIndex::mark_repeats() {
    const auto side = static_cast<std::size_t>(side_);
    const auto has = [&](std::size_t bin, const Member& member) {
        return std::binary_search(members_.begin() + bin_starts_[bin],
                                  members_.begin() + bin_starts_[bin + 1], member,
                                  [](const Member& a, const Member& b) { return a.wall > b.wall; });
    };
    for (std::size_t bin = 0; bin < side * side; ++bin) {
        for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1]; ++i) {
            const bool is_left = bin % side > 0 && has(bin - 1, members_[i]);
            const bool is_above = bin >= side && has(bin - side, members_[i]);
            members_[i].repeats = static_cast<std::uint8_t>((is_left ? 1 : 0) | (is_above ? 2 : 0));
        }
    }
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
    return any_bin(from, to, [&](std::size_t bin) {
        for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1]; ++i) {
            const Wall& wall = walls_[members_[i].wall];
            if (segments_touch(a, b, glm::dvec2(to_ground(wall.from, up_)),
                               glm::dvec2(to_ground(wall.to, up_))) &&
                (!can_pass_over || wall.height <= 0 || !passes_over(from, to, wall, up_))) {
                return true;
            }
        }
        return false;
    });
}

std::size_t WallIndex::count_crossed(glm::vec3 from, glm::vec3 to) const {
    const glm::dvec2 a(to_ground(from, up_));
    const glm::dvec2 b(to_ground(to, up_));
    Crossings crossings;
    const auto add_crossings_in = [&](std::size_t bin) {
        for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1]; ++i) {
            const Wall& wall = walls_[members_[i].wall];
            const glm::dvec2 c(members_[i].from);
            const glm::dvec2 d(members_[i].to);
            if (segments_touch(a, b, c, d) &&
                (wall.height <= 0 || !passes_over(from, to, wall, up_))) {
                crossings.add(static_cast<float>(share_at_crossing(a, b, c, d)));
            }
        }
        return false;
    };
    if (!walls_.empty()) {
        any_bin(from, to, add_crossings_in);
    }
    return crossings.count();
}

std::size_t WallIndex::find_near(glm::vec3 position, float range,
                                 std::span<std::uint32_t> found) const {
    const glm::vec2 center = to_ground(position, up_);
    const auto reach = static_cast<double>(range);
    if (walls_.empty()) {
        return 0;
    }
    const glm::dvec2 place = (glm::dvec2(center) - corner_) / bin_size_;
    std::size_t count = 0;
    const auto list_row = [&](int row, int first, int last) {
        const std::uint32_t* starts =
            &bin_starts_[static_cast<std::size_t>(row) * static_cast<std::size_t>(side_)];
        for (std::uint32_t i = starts[first]; i < starts[last + 1] && count < found.size(); ++i) {
            const std::array<float, 4>& box = members_[i].box;
            if (std::max({box[0] - center.x, box[1] - center.y, box[2] + center.x,
                          box[3] + center.y}) <= range) {
                found[count++] = members_[i].wall;
            }
        }
        return false;
    };
    any_row_along(place, place, reach / bin_size_, side_, side_, list_row);
    return count;
}

void WallIndex::fields(Archive& archive) {
    inside(archive).plain(walls_);
    if (archive.is_reading() && archive.expect([&] { return are_valid(walls_); })) {
        fit_bins();
        fill_bins();
    }
}

} // namespace wits::detail
