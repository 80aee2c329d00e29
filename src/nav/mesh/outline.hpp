#pragma once

// Convex polygons on the ground, counterclockwise.

#include <wits/nav/detail/place.hpp>

#include "core/plane.hpp"

#include <algorithm>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// One stretch of a polygon's border, which ends where the next begins. An edge with several
/// neighbors is several sides.
struct Side {
    glm::vec2 from{0};
    /// Outward, of length 1. It is that of the whole line that the side lies on, since rounding
    /// would turn a short side noticeably.
    glm::vec2 normal{0};
    float height = 0;    ///< Of the floor at `from`.
    AreaId neighbor{};   ///< None for a wall.
    bool is_cut = false; ///< Whether a shape made it, within a polygon of the mesh.

    /// Below zero on the inner side of its line.
    float distance_beyond(glm::vec2 point) const { return dot2(normal, point - from); }
};

using Outline = std::span<const Side>;
using SideList = std::pmr::vector<Side>;

inline const Side& side_after(Outline outline, std::size_t side) {
    return outline[side + 1 < outline.size() ? side + 1 : 0];
}

inline bool encloses(Outline outline, glm::vec2 point) {
    float beyond = 0;
    for (const Side& side : outline) {
        beyond = std::max(beyond, side.distance_beyond(point));
    }
    return beyond == 0;
}

/// The point itself if it is inside.
glm::vec2 nearest_in(Outline outline, glm::vec2 point);

/// Which sides of a line an outline reaches by more than a tolerance.
struct Straddle {
    bool is_inside = false;
    bool is_beyond = false;
};
Straddle straddle_of(Outline outline, const Side& line, float tolerance);

/// Replaces `part` with what lies on the inner side of the line, which must have some of the
/// outline on both sides. A corner within the tolerance of the line counts as on it.
void clip(Outline outline, const Side& line, float tolerance, SideList& part);

/// Divides the edges of one outline into sides, by the neighbors that lie along them.
class Stitcher {
public:
    explicit Stitcher(std::pmr::memory_resource* memory) : joins_(memory) {}

    /// Overlaps up to `tolerance` long count for nothing.
    void begin(Outline outline, float tolerance);

    /// Joins each of the other's edges that runs along one of its own, at most `gap` away, if
    /// `accept(edge, other_edge, point)` for the middle of their overlap.
    template <class Accept>
    void offer(AreaId area, Outline other, float gap, Accept accept) {
        for (std::size_t edge = 0; edge < outline_.size(); ++edge) {
            for (std::size_t theirs = 0; theirs < other.size(); ++theirs) {
                Join join = overlap(edge, other[theirs], side_after(other, theirs).from, gap);
                if (join.end - join.start > tolerance_ &&
                    accept(outline_[edge], other[theirs],
                           point_on(edge, (join.start + join.end) / 2))) {
                    join.area = area;
                    joins_.push_back(join);
                }
            }
        }
    }

    /// Appends the sides, with no heights yet.
    void finish(SideList& sides);

private:
    /// A stretch of one edge, measured from the edge's start.
    struct Join {
        std::size_t edge = 0;
        float start = 0;
        float end = 0;
        AreaId area{};
        float gap = 0; ///< Between the two edges.
    };

    Join overlap(std::size_t edge, const Side& other, glm::vec2 other_end, float gap) const;
    Join side_from(std::span<const Join> joins, float start, float length) const;
    float length_of(std::size_t edge) const;
    glm::vec2 point_on(std::size_t edge, float along) const;

    Outline outline_;
    float tolerance_ = 0;
    std::pmr::vector<Join> joins_;
};

} // namespace wits::detail
