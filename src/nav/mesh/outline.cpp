#include "nav/mesh/outline.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {

/// Of several sides on one line, rounding may put the point beyond only some. So it tries all.
glm::vec2 nearest_in(Outline outline, glm::vec2 point) {
    if (encloses(outline, point)) {
        return point;
    }
    glm::vec2 nearest = point;
    float least = -1;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::vec2 candidate =
            nearest_on_segment2(point, outline[i].from, side_after(outline, i).from);
        const float squared = dot2(candidate - point, candidate - point);
        if (least < 0 || squared < least) {
            least = squared;
            nearest = candidate;
        }
    }
    return nearest;
}

Straddle straddle_of(Outline outline, const Side& line, float tolerance) {
    Straddle found;
    for (const Side& side : outline) {
        found.is_inside = found.is_inside || line.distance_beyond(side.from) < -tolerance;
        found.is_beyond = found.is_beyond || line.distance_beyond(side.from) > tolerance;
    }
    return found;
}

void clip(Outline outline, const Side& line, float tolerance, SideList& part) {
    part.clear();
    const auto distance_of = [&](const Side& side) {
        const float distance = line.distance_beyond(side.from);
        return std::abs(distance) <= tolerance ? 0 : distance;
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Side& side = outline[i];
        const float start = distance_of(side);
        const float end = distance_of(side_after(outline, i));
        const auto crossing = [&] {
            return side.from + (side_after(outline, i).from - side.from) * (start / (start - end));
        };
        if (start < 0 || (start == 0 && end <= 0)) {
            part.push_back(side);
        }
        if (start <= 0 && end > 0) {
            part.push_back({.from = start < 0 ? crossing() : side.from,
                            .normal = line.normal,
                            .is_cut = true});
        } else if (start > 0 && end < 0) {
            part.push_back({.from = crossing(), .normal = side.normal, .is_cut = side.is_cut});
        }
    }
}

void Stitcher::begin(Outline outline, float tolerance) {
    outline_ = outline;
    tolerance_ = tolerance;
    joins_.clear();
}

float Stitcher::length_of(std::size_t edge) const {
    return length2(side_after(outline_, edge).from - outline_[edge].from);
}

glm::vec2 Stitcher::point_on(std::size_t edge, float along) const {
    const glm::vec2 from = outline_[edge].from;
    return from + direction2(side_after(outline_, edge).from - from) * along;
}

/// It is empty unless the two run along each other, in opposite directions.
Stitcher::Join Stitcher::overlap(std::size_t edge, const Side& other, glm::vec2 other_end,
                                 float gap) const {
    const Side& own = outline_[edge];
    if (dot2(own.normal, other.normal) > -0.95F) {
        return {};
    }
    const glm::vec2 along = left_of(own.normal);
    Join join{edge, std::max(dot2(other_end - own.from, along), 0.0F),
              std::min(dot2(other.from - own.from, along), length_of(edge))};
    if (join.start >= join.end) {
        return {};
    }
    const auto gap_at = [&](float at) {
        return distance_to_segment2(point_on(edge, at), other.from, other_end);
    };
    join.gap = std::max(gap_at(join.start), gap_at(join.end));
    return join.gap <= gap ? join : Join{};
}

/// The side that begins this far along an edge. Beside a polygon that is thinner than a seam, two
/// neighbors lie along one stretch, and the nearer is the true one.
Stitcher::Join Stitcher::side_from(std::span<const Join> joins, float start, float length) const {
    Join best{.end = length, .gap = math::largest_input};
    for (const Join& join : joins) {
        if (join.start <= start + 4 * tolerance_ && join.end > start + tolerance_ &&
            join.gap < best.gap) {
            best = join;
        }
    }
    for (const Join& join : joins) {
        if (join.start > start + 4 * tolerance_ && join.gap < best.gap - tolerance_ / 4) {
            best.end = std::min(best.end, join.start);
        }
    }
    return best;
}

void Stitcher::finish(SideList& sides) {
    std::sort(joins_.begin(), joins_.end(), [](const Join& a, const Join& b) {
        return std::tie(a.edge, a.start, a.end, a.area) < std::tie(b.edge, b.start, b.end, b.area);
    });
    auto first = joins_.begin();
    for (std::size_t edge = 0; edge < outline_.size(); ++edge) {
        const auto last =
            std::find_if(first, joins_.end(), [&](const Join& join) { return join.edge != edge; });
        const float length = length_of(edge);
        for (float done = 0; done == 0 || done < length - tolerance_;) {
            const Join side = side_from({first, last}, done, length);
            if (side.area || done == 0 || done < length - 4 * tolerance_) {
                sides.push_back({.from = point_on(edge, done),
                                 .normal = outline_[edge].normal,
                                 .neighbor = side.area,
                                 .is_cut = outline_[edge].is_cut});
            }
            done = std::max(side.end, tolerance_);
        }
        first = last;
    }
}

} // namespace wits::detail
