#pragma once

// The geometry of a bake. It has Y up, as Recast does, and is in double precision so that a level
// far from the origin bakes as well as one near it.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

namespace wits::detail::bake {

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

using Triangle = std::array<Point, 3>;
using Axis = double Point::*;

inline Point between(const Point& from, const Point& to, double share) {
    return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
            from.z + share * (to.z - from.z)};
}

/// Twice the area seen from above. It is positive for a triangle that faces up, and for the
/// polygons of Recast and Detour.
inline double doubled_area(const Point& a, const Point& b, const Point& c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

inline double ground_distance(const Point& a, const Point& b) {
    return std::sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

inline int round_down(double value) { return static_cast<int>(std::floor(value)); }
inline int round_up(double value) { return static_cast<int>(std::ceil(value)); }

/// The plane of a triangle that is not vertical.
struct Plane {
    explicit Plane(const Triangle& corners) : origin(corners[0]) {
        const auto& [a, b, c] = corners;
        const double area = doubled_area(a, b, c);
        rise_x = ((b.z - a.z) * (c.y - a.y) - (b.y - a.y) * (c.z - a.z)) / area;
        rise_z = ((b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y)) / area;
    }

    double height_at(double x, double z) const {
        return origin.y + rise_x * (x - origin.x) + rise_z * (z - origin.z);
    }
    /// The tangent of its slope.
    double steepness() const { return std::sqrt(rise_x * rise_x + rise_z * rise_z); }

    Point origin;
    double rise_x = 0;
    double rise_z = 0;
};

/// It starts empty.
struct Interval {
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();

    bool is_empty() const { return low > high; }
    bool overlaps(const Interval& other) const { return low <= other.high && other.low <= high; }
    void include(double value) {
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
};

inline Interval extent(std::span<const Point> points, Axis axis) {
    Interval result;
    for (const Point& point : points) {
        result.include(point.*axis);
    }
    return result;
}

/// The x that a convex polygon covers where its z is within `strip`.
inline Interval extent_in_strip(std::span<const Point> polygon, Interval strip) {
    Interval result;
    const Point* from = &polygon.back();
    for (const Point& to : polygon) {
        if (to.z >= strip.low && to.z <= strip.high) {
            result.include(to.x);
        }
        for (const double z : {strip.low, strip.high}) {
            if ((from->z < z) != (to.z < z)) {
                result.include(from->x + (to.x - from->x) * (z - from->z) / (to.z - from->z));
            }
        }
        from = &to;
    }
    return result;
}

/// What is left of a triangle after it is cut to a box, one axis at a time.
class ClippedTriangle {
public:
    explicit ClippedTriangle(const Triangle& triangle)
        : corners_{triangle[0], triangle[1], triangle[2]} {}

    std::span<const Point> corners() const { return {corners_.data(), count_}; }

    void clip(Axis axis, Interval kept) {
        cut(axis, kept.low, 1);
        cut(axis, kept.high, -1);
    }

private:
    /// Each of the six cuts adds at most one corner. The rest is room for rounding errors.
    static constexpr std::size_t capacity = 12;

    void cut(Axis axis, double limit, double kept_side) {
        const auto depth = [&](const Point& point) { return (point.*axis - limit) * kept_side; };
        if (std::all_of(corners_.data(), corners_.data() + count_,
                        [&](const Point& point) { return depth(point) >= 0; })) {
            return;
        }
        const std::array<Point, capacity> old = corners_;
        const std::size_t old_count = count_;
        count_ = 0;
        for (std::size_t i = 0; i < old_count && count_ + 2 <= capacity; ++i) {
            const Point& from = old[i];
            const Point& to = old[(i + 1) % old_count];
            if (depth(from) >= 0) {
                corners_[count_++] = from;
            }
            if (depth(from) * depth(to) < 0) {
                corners_[count_] = between(from, to, depth(from) / (depth(from) - depth(to)));
                corners_[count_++].*axis = limit;
            }
        }
    }

    std::array<Point, capacity> corners_;
    std::size_t count_ = 3;
};

} // namespace wits::detail::bake
