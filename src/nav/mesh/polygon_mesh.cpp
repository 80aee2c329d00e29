#include "nav/mesh/polygon_mesh.hpp"

#include "nav/cost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

float scale_of(const MeshSource& source) { return std::max(source.radius, source.height / 16); }

Error bad_polygon(std::size_t index, const char* fault) {
    return {ErrorCode::invalid_value, fmt::format("polygon {} {}", index, fault)};
}

/// Twice the area that the corners enclose on the ground. It is below zero if they run clockwise.
float doubled_area(std::span<const glm::vec3> corners, UpAxis up) {
    float area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area += cross2(to_ground(corners[i - 1] - corners[0], up),
                       to_ground(corners[i] - corners[0], up));
    }
    return area;
}

bool is_convex(std::span<const glm::vec3> corners, UpAxis up, float tolerance) {
    const float winding = doubled_area(corners, up) < 0 ? -1 : 1;
    glm::vec3 from = corners.back();
    for (const glm::vec3 to : corners) {
        const glm::vec2 edge = to_ground(to - from, up);
        for (const glm::vec3 corner : corners) {
            const glm::vec2 offset = to_ground(corner - from, up);
            if (winding * cross2(edge, offset) < -tolerance * (length2(edge) + length2(offset))) {
                return false;
            }
        }
        from = to;
    }
    return true;
}

Result<void> validate_measures(const MeshSource& source) {
    if (!math::is_non_negative(source.radius) || !math::is_positive(source.height)) {
        return invalid("height must be a number above zero, and radius cannot be negative or NaN");
    }
    if (!math::is_non_negative(source.climb) || !math::is_non_negative(source.height_error)) {
        return invalid("climb and height_error cannot be negative or NaN");
    }
    const auto is_valid = [](glm::vec3 point) { return math::is_valid(point); };
    const auto is_valid_link = [&](const OffMeshLink& each) {
        return is_valid(each.link.from) && is_valid(each.link.to);
    };
    if (!std::all_of(source.corners.begin(), source.corners.end(), is_valid) ||
        !std::all_of(source.surface.begin(), source.surface.end(), is_valid) ||
        !std::all_of(source.links.begin(), source.links.end(), is_valid_link)) {
        return invalid("a vertex or a link cannot be NaN, infinite or beyond 1e12");
    }
    if (!std::all_of(source.links.begin(), source.links.end(),
                     [](const OffMeshLink& each) { return is_valid_cost(each.cost); })) {
        return invalid("a link's cost must be from 0.001 to 1000");
    }
    return {};
}

Result<void> validate_polygons(const MeshSource& source) {
    constexpr std::uint32_t most_corners = 256;
    std::span<const glm::vec3> corners = source.corners;
    std::uint64_t triangles = 0;
    for (std::size_t i = 0; i < source.polygons.size(); ++i) {
        const MeshSource::Polygon& polygon = source.polygons[i];
        if (polygon.corners < 3 || polygon.corners > most_corners) {
            return bad_polygon(i, "must have from 3 to 256 corners");
        }
        if (polygon.corners > corners.size()) {
            return bad_polygon(i, "has more corners than there are indices left");
        }
        if (!is_valid_cost(polygon.cost)) {
            return bad_polygon(i, "must have a cost from 0.001 to 1000");
        }
        if (!is_convex(corners.first(polygon.corners), source.up, scale_of(source) / 100)) {
            return bad_polygon(i, "is not convex when seen from above; check the up axis, or "
                                  "split it into triangles");
        }
        corners = corners.subspan(polygon.corners);
        triangles += polygon.triangles;
    }
    if (!corners.empty() || 3 * triangles != source.surface.size()) {
        return invalid("the polygons' sizes must add up to the number of indices");
    }
    return {};
}

} // namespace

Result<std::shared_ptr<const PolygonMesh>> PolygonMesh::build(MeshSource source) {
    Result<void> valid = validate_measures(source);
    valid = valid ? validate_polygons(source) : valid;
    if (!valid) {
        return valid.error();
    }
    return std::make_shared<const PolygonMesh>(std::move(source));
}

PolygonMesh::PolygonMesh(MeshSource source)
    : source_(std::move(source)), scale_(scale_of(source_)), tolerance_(scale_ / 400) {
    for (const glm::vec3 corner : source_.corners) {
        const glm::vec2 ground = to_ground(corner, source_.up);
        tolerance_ = std::max({tolerance_, 4e-7F * std::abs(ground.x), 4e-7F * std::abs(ground.y)});
    }
    std::span<const glm::vec3> corners = source_.corners;
    std::span<const glm::vec3> surface = source_.surface;
    for (const MeshSource::Polygon& polygon : source_.polygons) {
        const std::size_t points = std::size_t{3} * polygon.triangles;
        add_polygon(corners.first(polygon.corners), surface.first(points), polygon.cost);
        corners = corners.subspan(polygon.corners);
        surface = surface.subspan(points);
    }
    sort_into_tiles(polygons_);
    join_polygons();
}

/// One with no width is left out. Its neighbors then meet each other.
void PolygonMesh::add_polygon(std::span<const glm::vec3> corners,
                              std::span<const glm::vec3> surface, float cost) {
    const UpAxis up = source_.up;
    const float area = doubled_area(corners, up);
    Polygon polygon{.first_edge = static_cast<std::uint32_t>(edges_.size()),
                    .cost = cost,
                    .low = math::largest_input,
                    .high = -math::largest_input};
    const auto corner = [&](std::size_t i) {
        return to_ground(corners[(area < 0 ? corners.size() - i : i) % corners.size()], up);
    };
    float perimeter = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec2 edge = corner(i + 1) - corner(i);
        perimeter += length2(edge);
        if (length2(edge) > tolerance_) {
            edges_.push_back({.from = corner(i), .normal = -left_of(direction2(edge))});
            ++polygon.edge_count;
        }
    }
    if (polygon.edge_count < 3 || std::abs(area) <= tolerance_ * perimeter / 2) {
        edges_.resize(polygon.first_edge);
        return;
    }
    std::vector<glm::vec3> points;
    const auto add_point = [&](glm::vec3 point) {
        points.emplace_back(to_ground(point, up), height_of(point, up));
        polygon.low = std::min(polygon.low, points.back().z);
        polygon.high = std::max(polygon.high, points.back().z);
    };
    std::for_each(surface.begin(), surface.end(), add_point);
    for (std::size_t i = 2; i < corners.size() && surface.empty(); ++i) {
        for (const glm::vec3 point : {corners[0], corners[i - 1], corners[i]}) {
            add_point(point);
        }
    }
    if (polygon.low < polygon.high) {
        polygon.surface = surface_.add(points, tolerance_ * tolerance_, widest_seam());
    }
    has_even_cost_ = has_even_cost_ && (polygons_.empty() || cost == lowest_cost_);
    lowest_cost_ = std::min(lowest_cost_, cost);
    polygons_.push_back(polygon);
}

GroundBox PolygonMesh::bounds_of(std::span<const Polygon> polygons) const {
    GroundBox box;
    for (const Polygon& polygon : polygons) {
        for (const Side& edge : Outline(edges_).subspan(polygon.first_edge, polygon.edge_count)) {
            box.include(edge.from);
        }
    }
    return box;
}

/// Halves them across their longer side, until each part fits a tile.
void PolygonMesh::sort_into_tiles(std::span<Polygon> polygons) {
    const GroundBox box = bounds_of(polygons);
    const std::size_t tiles = (polygons.size() + tile_size - 1) / tile_size;
    const int axis = box.high.x - box.low.x >= box.high.y - box.low.y ? 0 : 1;
    const auto rank = [&](const Polygon& polygon) {
        const GroundBox own = tiles > 1 ? bounds_of({&polygon, 1}) : GroundBox{};
        return std::pair(own.low[axis] + own.high[axis], polygon.first_edge);
    };
    std::sort(polygons.begin(), polygons.end(),
              [&](const Polygon& a, const Polygon& b) { return rank(a) < rank(b); });
    if (tiles > 1) {
        sort_into_tiles(polygons.first(tiles / 2 * tile_size));
        sort_into_tiles(polygons.subspan(tiles / 2 * tile_size));
    } else if (tiles == 1) {
        tile_bounds_.push_back(box);
    }
}

void PolygonMesh::join_polygons() {
    std::vector<GroundBox> boxes;
    boxes.reserve(polygons_.size());
    for (const Polygon& polygon : polygons_) {
        boxes.push_back(bounds_of({&polygon, 1}));
    }
    tree_.build(boxes);
    Stitcher stitcher(std::pmr::get_default_resource());
    for (std::uint32_t i = 0; i < polygons_.size(); ++i) {
        stitcher.begin(edges_of(i), tolerance_);
        tree_.for_each_in(boxes[i].widened(widest_seam()), [&](std::uint32_t other) {
            stitcher.offer(area_of(other, 0), edges_of(other), widest_seam(),
                           [&](const Side& /*own*/, const Side& /*theirs*/, glm::vec2 point) {
                               return other != i && are_level_at(i, other, point);
                           });
        });
        Polygon& polygon = polygons_[i];
        polygon.first_side = static_cast<std::uint32_t>(sides_.size());
        stitcher.finish(sides_);
        polygon.side_count = static_cast<std::uint32_t>(sides_.size()) - polygon.first_side;
        for (Side& side : std::span(sides_).last(polygon.side_count)) {
            side.height = height_at(i, side.from);
        }
    }
}

Outline PolygonMesh::edges_of(std::uint32_t polygon) const {
    return Outline(edges_).subspan(polygons_[polygon].first_edge, polygons_[polygon].edge_count);
}

/// Rounding can leave a point in no triangle. It then takes the one that it is least outside.
PolygonMesh::Surface PolygonMesh::surface_at(std::uint32_t polygon, glm::vec2 point) const {
    const Polygon& own = polygons_[polygon];
    const MeshSurface::Sample flat{.height = own.low};
    const auto [height, rise] =
        own.low < own.high ? surface_.sample(own.surface, point, flat) : flat;
    return {std::clamp(height, own.low, own.high), rise <= source_.height_error};
}

/// It compares the line's height with the floor's, where the line enters and leaves the polygon.
std::optional<float> PolygonMesh::crossing_of(std::uint32_t polygon, glm::vec3 from,
                                              glm::vec3 to) const {
    const UpAxis up = source_.up;
    float enters = 0;
    float leaves = 1;
    for (const Side& edge : edges_of(polygon)) {
        const float start = edge.distance_beyond(to_ground(from, up));
        const float end = edge.distance_beyond(to_ground(to, up));
        if (start > 0 && end > 0) {
            return std::nullopt;
        }
        enters = start > 0 ? std::max(enters, start / (start - end)) : enters;
        leaves = end > 0 ? std::min(leaves, start / (start - end)) : leaves;
    }
    if (enters > leaves) {
        return std::nullopt;
    }
    const auto rise_at = [&](float share) {
        const glm::vec3 point = math::advance(from, to - from, share);
        return height_of(point, up) - height_at(polygon, to_ground(point, up));
    };
    const float first = rise_at(enters);
    const float last = rise_at(leaves);
    if ((first > 0) == (last > 0)) {
        return std::nullopt;
    }
    return enters + (leaves - enters) * first / (first - last);
}

/// On stairs, each of the two may stray from the steps by as much as they rise.
bool PolygonMesh::are_level_at(std::uint32_t a, std::uint32_t b, glm::vec2 point) const {
    const auto is_flat = [&](std::uint32_t polygon) {
        return polygons_[polygon].high - polygons_[polygon].low <= source_.height_error;
    };
    const float step = source_.climb + source_.height_error + widest_seam();
    return std::abs(height_at(a, point) - height_at(b, point)) <=
           (is_flat(a) && is_flat(b) ? step : std::max(step, source_.height / 2));
}

} // namespace wits::detail
