#include "adapters/bake/winding.hpp"

#include <cstdint>
#include <numeric>
#include <tuple>
#include <vector>

namespace wits::detail::bake {
namespace {

/// Where one of a lattice of vertical lines passes through the level.
struct Crossing {
    std::int64_t row = 0;
    std::int64_t column = 0;
    double height = 0;
    int facing = 0;         ///< Above 0 for up, below 0 for down, and 0 for both ways.
    bool is_gentle = false; ///< The body could stand on it if it faced up.

    bool is_on_line_of(const Crossing& other) const {
        return row == other.row && column == other.column;
    }
};

/// The crossings of each line in turn, from the bottom up.
std::vector<Crossing> find_crossings(const Scene& scene) {
    constexpr double wanted_crossings = 4000;
    constexpr double most_rows = 100'000; // Of one triangle, however long and thin it is.
    double area = 0;
    double longest = 0;
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        const Triangle corners = scene.triangle(i);
        const Interval depth = extent(corners, &Point::z);
        area += std::abs(doubled_area(corners[0], corners[1], corners[2])) / 2;
        longest = std::max(longest, depth.high - depth.low);
    }
    const double spacing = std::max(
        {std::sqrt(area / wanted_crossings), longest / most_rows, double{scene.body.cell_size}});

    std::vector<Crossing> crossings;
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        Triangle corners = scene.triangle(i);
        const double facing = doubled_area(corners[0], corners[1], corners[2]);
        if (facing == 0) {
            continue;
        }
        const bool is_gentle = Plane(corners).steepness() <= scene.steepest;
        for (Point& corner : corners) {
            // The odd offsets keep the lines off edges at round coordinates.
            corner = {corner.x / spacing + 0.318, corner.y, corner.z / spacing + 0.577};
        }
        const Plane plane(corners);
        const Interval rows = extent(corners, &Point::z);
        for (auto row = std::llround(std::ceil(rows.low)); static_cast<double>(row) < rows.high;
             ++row) {
            const auto z = static_cast<double>(row);
            const Interval columns = extent_in_strip(corners, {z, z});
            for (auto column = std::llround(std::ceil(columns.low));
                 static_cast<double>(column) < columns.high; ++column) {
                const double height = plane.height_at(static_cast<double>(column), z);
                if (std::isfinite(height)) {
                    crossings.push_back({row, column, height, facing > 0 ? 1 : -1, is_gentle});
                }
            }
        }
    }
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
        return std::tie(a.row, a.column, a.height, a.facing, a.is_gentle) <
               std::tie(b.row, b.column, b.height, b.facing, b.is_gentle);
    });
    return crossings;
}

/// Faces in the same place, such as the two sides of a sheet, become one.
std::vector<Crossing> merge_coincident(const std::vector<Crossing>& crossings, double tolerance) {
    std::vector<Crossing> merged;
    for (const Crossing& each : crossings) {
        if (!merged.empty() && merged.back().is_on_line_of(each) &&
            each.height - merged.back().height <= tolerance) {
            merged.back().facing += each.facing;
        } else {
            merged.push_back(each);
        }
    }
    return merged;
}

/// It is above everything if there is no floor.
double mean_floor_height(const Scene& scene) {
    double area = 0;
    double sum = 0;
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        if (const Triangle corners = scene.triangle(i); scene.is_floor(corners)) {
            const auto& [a, b, c] = corners;
            area += doubled_area(a, b, c);
            sum += doubled_area(a, b, c) * (a.y + b.y + c.y) / 3;
        }
    }
    return area > 0 ? sum / area : double{math::largest_input};
}

/// Compares the area that the body can stand on with the area that it could stand on if that were
/// turned over, and that makes no sense as a ceiling or as the underside of a solid.
bool has_mostly_upturned_floors(const Scene& scene) {
    const double height = scene.body.height;
    const std::vector<Crossing> crossings = merge_coincident(find_crossings(scene), height / 1000);
    std::size_t floors = 0;
    std::size_t upturned = 0;
    // A face with nothing beneath it may be a sky or a wide roof, if it is well above the floors.
    const double lowest_roof = mean_floor_height(scene) + 0.9 * height;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        const Crossing& here = crossings[i];
        const auto on_line = [&](std::size_t other) {
            return other < crossings.size() && crossings[other].is_on_line_of(here)
                       ? &crossings[other]
                       : nullptr;
        };
        const Crossing* below = on_line(i - 1);
        const Crossing* above = on_line(i + 1);
        if (!here.is_gentle || (above != nullptr && above->height - here.height < height)) {
            continue;
        }
        const bool has_thin_inside =
            below != nullptr && below->facing > 0 && here.height - below->height < height;
        if (here.facing >= 0) {
            // An inside-out block on an inside-out slab gives a face that seems to face both ways.
            const bool is_within_solid =
                here.facing == 0 && has_thin_inside && above != nullptr && above->facing < 0;
            floors += is_within_solid ? 0U : 1U;
        } else if (above == nullptr || above->facing < 0) {
            const bool is_over_nothing = below == nullptr && here.height < lowest_roof;
            upturned += has_thin_inside || is_over_nothing ? 1U : 0U;
        }
    }
    // A few lines prove nothing, since a vast sky leaves only a few for the level.
    constexpr std::size_t least_evidence = 20;
    return upturned > floors && upturned >= least_evidence;
}

/// Triangles that hang together.
struct Shell {
    Point origin;      ///< Any corner. Volumes are measured from it, to keep their precision.
    Point normals;     ///< The sum of the triangles' normals, which is zero if it is closed.
    double area = 0;   ///< Doubled, as the lengths of the normals are.
    double volume = 0; ///< Six times as large, and below zero if the triangles face inward.
    Interval x, y, z;

    void add(const Triangle& corners) {
        const auto& [a, b, c] = corners;
        origin = x.is_empty() ? a : origin;
        const Point normal{(b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y),
                           doubled_area(a, b, c),
                           (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)};
        normals = {normals.x + normal.x, normals.y + normal.y, normals.z + normal.z};
        area += std::sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
        volume +=
            normal.x * (a.x - origin.x) + normal.y * (a.y - origin.y) + normal.z * (a.z - origin.z);
        for (const Point& corner : corners) {
            x.include(corner.x);
            y.include(corner.y);
            z.include(corner.z);
        }
    }

    /// 1 for a closed solid, -1 for a closed room, and 0 for what is open or flat.
    int facing() const {
        const double gap = std::abs(normals.x) + std::abs(normals.y) + std::abs(normals.z);
        if (gap > 1e-4 * area || std::abs(volume) <= 1e-5 * area * std::sqrt(area)) {
            return 0;
        }
        return volume > 0 ? 1 : -1;
    }

    /// Twice the volume over the area, which for a plate is its thickness.
    double thickness() const { return area > 0 ? std::abs(volume) / (1.5 * area) : 0; }
};

/// Vertices in the same place count as one, since exporters repeat them for each face.
std::vector<Shell> find_shells(const Scene& scene) {
    const std::span<const glm::vec3> vertices = scene.level.vertices;
    const std::span<const std::uint32_t> indices = scene.level.triangles;
    std::vector<std::size_t> parents(vertices.size());
    std::iota(parents.begin(), parents.end(), std::size_t{0});
    const auto root = [&](std::size_t vertex) {
        while (parents[vertex] != vertex) {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        return vertex;
    };
    const auto join = [&](std::size_t a, std::size_t b) {
        const std::size_t kept = root(a);
        parents[root(b)] = kept;
    };
    const auto is_before = [&](std::size_t a, std::size_t b) {
        return std::tie(vertices[a].x, vertices[a].y, vertices[a].z) <
               std::tie(vertices[b].x, vertices[b].y, vertices[b].z);
    };
    std::vector<std::size_t> sorted = parents;
    std::sort(sorted.begin(), sorted.end(), is_before);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (!is_before(sorted[i - 1], sorted[i])) {
            join(sorted[i - 1], sorted[i]);
        }
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
        join(indices[i - i % 3], indices[i]);
    }

    std::vector<Shell> shells;
    std::vector<std::size_t> numbers(vertices.size()); // Of each root's shell, from 1.
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        std::size_t& number = numbers[root(indices[3 * i])];
        if (number == 0) {
            shells.emplace_back();
            number = shells.size();
        }
        shells[number - 1].add(scene.triangle(i));
    }
    return shells;
}

/// A slab that is thicker than the body is tall looks like a room when it is inside out. What
/// gives it away is that other inside-out things stand on its roof, and that nothing is a solid.
bool has_inside_out_things_on_roof(std::span<const Shell> shells, const Shell& slab,
                                   double height) {
    const double roof = slab.y.high + height / 1000;
    const auto is_on_roof = [&](const Shell& each) {
        return each.facing() < 0 && each.y.low <= roof && each.y.high > roof &&
               each.x.overlaps(slab.x) && each.z.overlaps(slab.z);
    };
    return slab.facing() < 0 && std::any_of(shells.begin(), shells.end(), is_on_roof) &&
           std::none_of(
               shells.begin(), shells.end(), [](const Shell& each) { return each.facing() > 0; });
}

/// Rooms look like solids when they are wound the wrong way. What gives them away is that all the
/// things that are too thin to be rooms are inside out.
bool has_only_inside_out_props(std::span<const Shell> shells, const Shell& largest, double height) {
    const auto count_props = [&](int facing) {
        return std::count_if(shells.begin(), shells.end(), [&](const Shell& each) {
            return each.facing() == facing && each.thickness() < height / 6;
        });
    };
    return largest.thickness() > height / 2 && count_props(-1) >= 2 && count_props(1) == 0;
}

} // namespace

bool is_inside_out(const Scene& scene) {
    if (has_mostly_upturned_floors(scene)) {
        return true;
    }
    const std::vector<Shell> shells = find_shells(scene);
    const Shell& largest =
        *std::max_element(shells.begin(), shells.end(),
                          [](const Shell& a, const Shell& b) { return a.area < b.area; });
    return has_inside_out_things_on_roof(shells, largest, scene.body.height) ||
           has_only_inside_out_props(shells, largest, scene.body.height);
}

} // namespace wits::detail::bake
