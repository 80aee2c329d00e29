#include "adapters/bake/surface.hpp"

#include "adapters/bake/height_patch.hpp"

namespace wits::detail::bake {
namespace {

/// Detour counts a polygon's triangles in one byte.
constexpr std::size_t most_faces = 255;
/// Six sides with this many points still leave room for the triangles.
constexpr std::size_t most_points_on_side = 40;

/// A point of the ground, and by how much more than the tolerance a surface misses it.
struct Miss {
    Point point;
    double excess = 0;
};

/// Whether `d` is within the circle through the corners of a triangle that faces up.
bool is_in_circle(const Point& a, const Point& b, const Point& c, const Point& d) {
    const auto square = [&](const Point& p) {
        return (p.x - d.x) * (p.x - d.x) + (p.z - d.z) * (p.z - d.z);
    };
    return square(a) * doubled_area(d, b, c) + square(b) * doubled_area(d, c, a) +
               square(c) * doubled_area(d, a, b) >
           1e-3;
}

/// Keeps a Delaunay triangulation of a convex polygon while points are added to it.
class SurfaceFitter {
public:
    SurfaceFitter(const Floors& floors, std::span<const Point> corners)
        : ground_(floors, corners), corner_count_(corners.size()) {
        for (Point corner : corners) {
            const int height = ground_.height(round_down(corner.x), round_down(corner.z));
            corner.y = height == HeightPatch::unknown ? corner.y : height;
            surface_.next_on_outline.push_back(
                static_cast<Index>((add_point(corner) + 1U) % corner_count_));
        }
        for (std::size_t i = 2; i < corner_count_; ++i) {
            add_face(static_cast<Index>(i), 0, static_cast<Index>(i - 1));
        }
    }

    Surface fit() && {
        for (std::size_t i = 0; i < corner_count_; ++i) {
            fit_side(static_cast<Index>(i));
        }
        for (std::size_t face = worst_face(); misses_[face]->excess > 0; face = worst_face()) {
            if (surface_.faces.size() + 2 > most_faces) {
                surface_.excess = std::max(surface_.excess, misses_[face]->excess);
                break;
            }
            const Index point = add_point(misses_[face]->point);
            const auto [a, b, c] = remove_face(face);
            add_face(point, a, b);
            add_face(point, b, c);
            add_face(point, c, a);
        }
        return std::move(surface_);
    }

private:
    using Index = std::uint8_t;

    Index add_point(const Point& point) {
        surface_.points.push_back(point);
        return static_cast<Index>(surface_.points.size() - 1);
    }

    /// The face that has the edge from `from` to `to`, and its third point.
    std::optional<std::pair<std::size_t, Index>> find_edge(Index from, Index to) const {
        for (std::size_t i = 0; i < surface_.faces.size(); ++i) {
            const auto [a, b, c] = surface_.faces[i];
            if ((a == from && b == to) || (b == from && c == to) || (c == from && a == to)) {
                return std::pair(i, static_cast<Index>(a + b + c - from - to));
            }
        }
        return std::nullopt;
    }

    Surface::Face remove_face(std::size_t index) {
        const Surface::Face face = surface_.faces[index];
        surface_.faces[index] = surface_.faces.back();
        surface_.faces.pop_back();
        misses_[index] = misses_.back();
        misses_.pop_back();
        return face;
    }

    /// Joins a new point to an edge, or to what lies behind the edge if that gives rounder faces.
    void add_face(Index point, Index from, Index to) {
        const std::vector<Point>& points = surface_.points;
        if (const auto behind = find_edge(to, from)) {
            const auto [face, third] = *behind;
            if (is_in_circle(points[to], points[from], points[third], points[point]) &&
                doubled_area(points[point], points[from], points[third]) > 1e-6 &&
                doubled_area(points[point], points[third], points[to]) > 1e-6) {
                remove_face(face);
                add_face(point, from, third);
                add_face(point, third, to);
                return;
            }
        }
        surface_.faces.push_back({point, from, to});
        misses_.emplace_back();
    }

    /// The points that a side needs between its ends. They depend on nothing but the side.
    std::vector<Point> find_points_along(const Point& from, const Point& to) {
        const auto steps = static_cast<std::size_t>(round_up(ground_distance(from, to)));
        std::vector<Point> samples{from};
        std::vector<double> tolerances{0};
        for (std::size_t i = 1; i < steps; ++i) {
            Point sample = between(from, to, static_cast<double>(i) / static_cast<double>(steps));
            if (const std::optional<double> height = ground_.height_between(sample.x, sample.z)) {
                sample.y = *height;
                samples.push_back(sample);
                tolerances.push_back(
                    ground_.tolerance(round_down(sample.x + 0.5), round_down(sample.z + 0.5)));
            }
        }
        samples.push_back(to);

        std::vector<std::size_t> chosen{0, samples.size() - 1};
        while (true) {
            double most = 0;
            std::size_t worst = 0;
            for (std::size_t part = 1; part < chosen.size(); ++part) {
                const Point& start = samples[chosen[part - 1]];
                const Point& end = samples[chosen[part]];
                const double rise = (end.y - start.y) / ground_distance(start, end);
                for (std::size_t i = chosen[part - 1] + 1; i < chosen[part]; ++i) {
                    const double height = start.y + rise * ground_distance(start, samples[i]);
                    const double excess = std::abs(height - samples[i].y) - tolerances[i];
                    worst = excess > most ? i : worst;
                    most = std::max(most, excess);
                }
            }
            if (worst == 0 || chosen.size() == most_points_on_side + 2) {
                surface_.excess = std::max(surface_.excess, most);
                break;
            }
            chosen.insert(std::lower_bound(chosen.begin(), chosen.end(), worst), worst);
        }
        std::vector<Point> points;
        for (std::size_t i = 1; i + 1 < chosen.size(); ++i) {
            points.push_back(samples[chosen[i]]);
        }
        return points;
    }

    void fit_side(Index from) {
        const Index to = surface_.next_on_outline[from];
        const Point a = surface_.points[from];
        const Point b = surface_.points[to];
        // The polygon on the other side must sample it in the same direction.
        const bool is_backward = std::pair(b.x, b.z) < std::pair(a.x, a.z);
        std::vector<Point> points = is_backward ? find_points_along(b, a) : find_points_along(a, b);
        if (is_backward) {
            std::reverse(points.begin(), points.end());
        }
        for (const Point& each : points) {
            const auto [face, third] = *find_edge(from, to);
            const Index point = add_point(each);
            surface_.next_on_outline[from] = point;
            surface_.next_on_outline.push_back(to);
            remove_face(face);
            add_face(point, third, from);
            add_face(point, to, third);
            from = point;
        }
    }

    /// A point on the outline itself would give a face with no area.
    bool is_well_inside(const Point& point) const {
        for (std::size_t i = 0; i < corner_count_; ++i) {
            const Point& from = surface_.points[i];
            const Point& to = surface_.points[(i + 1) % corner_count_];
            if (doubled_area(from, to, point) < 0.25 * ground_distance(from, to)) {
                return false;
            }
        }
        return true;
    }

    Miss find_miss(const Surface::Face& face) const {
        const Triangle corners{surface_.points[face[0]], surface_.points[face[1]],
                               surface_.points[face[2]]};
        Miss worst;
        const double area = doubled_area(corners[0], corners[1], corners[2]);
        if (area < 1e-6) {
            return worst;
        }
        const Plane plane(corners);
        const Interval rows = extent(corners, &Point::z);
        // Every second corner of the cells is enough, unless the face could lie between them.
        const double width = area / std::max({ground_distance(corners[0], corners[1]),
                                              ground_distance(corners[1], corners[2]),
                                              ground_distance(corners[2], corners[0])});
        const int step = width > 8 ? 2 : 1;
        for (int z = step * round_up(rows.low / step); z <= rows.high; z += step) {
            const Interval columns = extent_in_strip(corners, {z + 0.0, z + 0.0});
            for (int x = step * round_up(columns.low / step); x <= columns.high; x += step) {
                if (const int height = ground_.height(x, z); height != HeightPatch::unknown) {
                    compare({x + 0.0, height + 0.0, z + 0.0}, plane.height_at(x, z), worst);
                }
            }
        }
        if (width < 2) {
            for (std::size_t i = 0; i < 3; ++i) {
                compare_along(corners[i], corners[(i + 1) % 3], worst);
            }
        }
        return worst;
    }

    void compare(const Point& ground, double surface_height, Miss& worst) const {
        const double error = std::abs(surface_height - ground.y);
        if (error - HeightPatch::level_tolerance > worst.excess) {
            const double excess =
                error - ground_.tolerance(round_down(ground.x + 0.5), round_down(ground.z + 0.5));
            if (excess > worst.excess && is_well_inside(ground)) {
                worst = {ground, excess};
            }
        }
    }

    void compare_along(const Point& from, const Point& to, Miss& worst) const {
        const int steps = round_down(ground_distance(from, to));
        for (int i = 1; i < steps; ++i) {
            const Point point = between(from, to, static_cast<double>(i) / steps);
            if (const std::optional<double> height = ground_.height_between(point.x, point.z)) {
                compare({point.x, *height, point.z}, point.y, worst);
            }
        }
    }

    std::size_t worst_face() {
        std::size_t worst = 0;
        for (std::size_t i = 0; i < misses_.size(); ++i) {
            if (!misses_[i]) {
                misses_[i] = find_miss(surface_.faces[i]);
            }
            worst = misses_[i]->excess > misses_[worst]->excess ? i : worst;
        }
        return worst;
    }

    HeightPatch ground_;
    std::size_t corner_count_;
    Surface surface_;
    std::vector<std::optional<Miss>> misses_; ///< The worst of each face, once it is known.
};

} // namespace

Surface fit_surface(const Floors& floors, std::span<const Point> corners) {
    return SurfaceFitter(floors, corners).fit();
}

} // namespace wits::detail::bake
