#include "nav/mesh/mesh_space.hpp"

#include "nav/crossings.hpp"
#include "nav/space/nearest_edges.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wits::detail {
namespace {

/// In radii: a point this far beside the polygons still counts as on them. A body against a wall
/// is one radius outside, and in the corner of a baked room a little over two.
constexpr float snap_range = 2.5F;

/// In heights of the body. A point that is higher than this above any floor is on none.
constexpr float highest_hover = 8;

} // namespace

WalkableSpace::Measures MeshSpace::measures() const {
    return {.up = up(),
            .lattice = {.cell_size = std::max(2.5F * mesh().scale(), mesh().source().height / 2),
                        .up = up()},
            .headroom = mesh().source().height,
            .lowest_cost = std::min(mesh().lowest_cost(), shapes_.lowest_cost()),
            .has_even_cost = mesh().has_even_cost() && !shapes_.has_areas(),
            .has_heights = true,
            .area_count = mesh().polygons().size(),
            .has_large_areas = true,
            .step_work = 4};
}

bool MeshSpace::are_on_one_floor(glm::vec3 a, glm::vec3 b) const {
    return std::abs(height_of(a - b, up())) <= 0.75F * mesh().source().height;
}

Place MeshSpace::place_in(AreaId area, glm::vec3 point) const {
    const MeshArea found = carved_.area(area);
    if (found.sides.empty()) {
        return {point, area};
    }
    const glm::vec2 ground = nearest_in(found.sides, to_ground(point, up()));
    return {from_ground(ground, up(), mesh().height_at(found.polygon, ground)), area};
}

/// A floor beneath the point goes before any above it. Among those, a step aside counts twice as
/// much as a drop. So a body at the brink of a gallery is on the gallery, though the polygons end
/// short of it, and a shot beside a table is not on the table.
Place MeshSpace::bare_floor_of(glm::vec3 point) const {
    const MeshSource& body = mesh().source();
    const glm::vec2 ground = to_ground(point, up());
    const float range = std::max(snap_range * mesh().scale(), 0.75F * body.height);
    Place best;
    std::pair<bool, float> best_rank;
    mesh().tree().for_each_in(GroundBox::around(ground, range), [&](std::uint32_t index) {
        const glm::vec2 nearest = nearest_in(mesh().edges_of(index), ground);
        const float aside = length2(nearest - ground);
        if (aside > range) {
            return;
        }
        const auto [floor, is_level] = mesh().surface_at(index, nearest);
        const float rise = floor - height_of(point, up());
        // The polygons of stairs and hills cut through the air above their hollows.
        const float slack = body.height_error + mesh().widest_seam() +
                            (is_level ? 0 : std::max(body.climb, mesh().scale()) + aside);
        const std::pair rank(rise > slack, 2 * aside + std::abs(rise));
        // Far aside, only a floor at the point's own level can claim it.
        const float most_drop = aside <= snap_range * mesh().scale() ? highest_hover : 0.5F;
        if (rise <= body.height && -rise <= most_drop * body.height &&
            (!best || rank < best_rank)) {
            best = {from_ground(nearest, up(), floor), PolygonMesh::area_of(index, 0)};
            best_rank = rank;
        }
    });
    return best;
}

bool MeshSpace::has_floor_at(glm::vec3 point) const {
    const Place bare = bare_floor_of(point);
    return bare && are_on_one_floor(bare.point, point) &&
           ground_distance(bare.point, point, up()) <= snap_range * mesh().scale();
}

bool MeshSpace::holds(const Place& place, const Traveler& traveler) const {
    const MeshArea area = carved_.area(place.area);
    const glm::vec2 ground = to_ground(place.point, up());
    const auto is_within = [&](const Side& side) {
        return side.distance_beyond(ground) <= mesh().tolerance();
    };
    if (!area.is_open_to(traveler) ||
        !std::all_of(area.sides.begin(), area.sides.end(), is_within)) {
        return false;
    }
    const PolygonMesh::Polygon& polygon = mesh().polygons()[area.polygon];
    const float height = height_of(place.point, up());
    return height >= polygon.low - mesh().scale() && height <= polygon.high + mesh().scale();
}

Place MeshSpace::floor_under(glm::vec3 point, const Traveler& traveler, const Place& hint) const {
    const MeshSource& body = mesh().source();
    if (hint.point == point && holds(hint, traveler)) {
        return hint;
    }
    if (is_open(hint.area, traveler) &&
        ground_distance(hint.point, point, up()) < 16 * mesh().scale()) {
        const Place next = walk(hint, point, traveler, Margin::none).end;
        if (next && std::abs(height_of(next.point - point, up())) <= body.height / 3) {
            return next;
        }
    }
    const Place bare = bare_floor_of(point);
    const float range = snap_range * mesh().scale();
    if (!bare || ground_distance(bare.point, point, up()) > range) {
        return {};
    }
    const auto polygon = static_cast<std::uint32_t>(PolygonMesh::polygon_of(bare.area));
    if (carved_.piece_count(polygon) == 1 && is_open(bare.area, traveler)) {
        return bare;
    }
    // Deep within a shape there is no floor. Its rim is one radius from the open pieces.
    return nearest_within(at_height(point, height_of(bare.point, up()), up()),
                          ground_distance(bare.point, point, up()) + 1.2F * mesh().scale(),
                          body.height / 2, traveler, [](AreaId /*any*/) { return true; });
}

/// A difference in height counts double, so that the same floor goes before the next.
Place MeshSpace::nearest_within(glm::vec3 point, float across, float upward,
                                const Traveler& traveler, FunctionRef<bool(AreaId)> accept) const {
    Place best;
    float least = 0;
    const GroundBox box = GroundBox::around(to_ground(point, up()), across);
    mesh().tree().for_each_in(box, [&](std::uint32_t polygon) {
        for (std::uint32_t piece = 0; piece < carved_.piece_count(polygon); ++piece) {
            const AreaId area = PolygonMesh::area_of(polygon, piece);
            if (!is_open(area, traveler) || !accept(area)) {
                continue;
            }
            const Place place = place_in(area, point);
            const float aside = ground_distance(place.point, point, up());
            const float rise = std::abs(height_of(place.point - point, up()));
            const float distance = length2({aside, 2 * rise});
            if (aside <= across && rise <= upward && (!best || distance < least)) {
                best = place;
                least = distance;
            }
        }
    });
    return best;
}

Place MeshSpace::nearest_place(glm::vec3 point, glm::vec3 /*other*/, const Traveler& traveler,
                               FunctionRef<bool(AreaId)> accept) const {
    const Place bare = bare_floor_of(point);
    return nearest_within(bare ? at_height(point, height_of(bare.point, up()), up()) : point,
                          32 * mesh().scale(), math::largest_input, traveler, accept);
}

/// The open side at which a line leaves an area. At a corner it may be either of two. A line that
/// runs along a side into a wall goes on in the neighbor beside it, unless it has just come from
/// there.
const Side* MeshSpace::exit_toward(const MeshArea& area, glm::vec2 exit, glm::vec2 line,
                                   AreaId previous, const Traveler& traveler) const {
    const float range = 4 * mesh().tolerance();
    const Side* best = nullptr;
    float least = math::largest_input;
    for (std::size_t i = 0; i < area.sides.size(); ++i) {
        const Side& side = area.sides[i];
        const float approach = dot2(side.normal, line);
        if (side.neighbor &&
            (approach > 0 || (approach > -mesh().tolerance() && side.neighbor != previous))) {
            const float distance =
                distance_to_segment2(exit, side.from, side_after(area.sides, i).from);
            const float rank = distance + (approach > 0 ? 0 : range);
            if (distance < range && rank < least && is_open(side.neighbor, traveler)) {
                least = rank;
                best = &side;
            }
        }
    }
    return best;
}

Place MeshSpace::with_height(const Place& place) const {
    const auto polygon = static_cast<std::uint32_t>(PolygonMesh::polygon_of(place.area));
    const float height = mesh().height_at(polygon, to_ground(place.point, up()));
    return {at_height(place.point, height, up()), place.area};
}

StraightWalk MeshSpace::walk(const Place& from, glm::vec3 to, const Traveler& traveler,
                             Margin /*margin*/) const {
    StraightWalk walked = trace(from, to, traveler);
    walked.end = walked.end ? with_height(walked.end) : walked.end;
    return walked;
}

/// The height matters only if some of the last polygon is on another floor than the point.
bool MeshSpace::leads_to(const Place& from, glm::vec3 to, const Traveler& traveler,
                         Margin /*margin*/) const {
    const Place end = trace(from, to, traveler).end;
    if (!end) {
        return false;
    }
    const PolygonMesh::Polygon& polygon =
        mesh().polygons()[static_cast<std::size_t>(PolygonMesh::polygon_of(end.area))];
    return (are_on_one_floor(at_height(to, polygon.low, up()), to) &&
            are_on_one_floor(at_height(to, polygon.high, up()), to)) ||
           are_on_one_floor(with_height(end).point, to);
}

StraightWalk MeshSpace::trace(const Place& from, glm::vec3 to, const Traveler& traveler) const {
    const glm::vec2 start = to_ground(from.point, up());
    const glm::vec2 end = to_ground(to, up());
    const glm::vec2 line = end - start;
    const float length = length2(line);
    const float tolerance = mesh().tolerance();
    StraightWalk walked;
    AreaId id = from.area;
    AreaId previous;
    float done = 0; // A share of the line.
    // Rounding could lead it round and round one corner.
    for (int idle_steps = 0; idle_steps < 32;) {
        const MeshArea area = carved_.area(id);
        float leaves = 1;
        bool holds_end = !area.sides.empty();
        for (const Side& side : area.sides) {
            // With the tolerance, a line that runs along a side does not leave by it.
            if (const float beyond = side.distance_beyond(end) - tolerance; beyond > 0) {
                const float approach = dot2(side.normal, line);
                leaves = approach > 0 ? std::min(leaves, 1 - beyond / approach) : leaves;
                holds_end = false;
            }
        }
        const float stretch = std::max(leaves - done, 0.0F) * length;
        walked.cost += stretch * area.cost;
        if (stretch > 8 * tolerance) {
            walked.highest_cost = std::max(walked.highest_cost, area.cost);
        }
        // The end can also lie in the seam before an area.
        if (holds_end || (leaves == 1 && !area.sides.empty() &&
                          length2(nearest_in(area.sides, end) - end) <= mesh().widest_seam())) {
            walked.end = {to, id};
            return walked;
        }
        idle_steps = stretch > tolerance ? 0 : idle_steps + 1;
        done = std::max(done, leaves);
        const Side* exit = exit_toward(area, nearest_in(area.sides, start + line * done), line,
                                       previous, traveler);
        if (exit == nullptr) {
            break;
        }
        previous = std::exchange(id, exit->neighbor);
    }
    return {};
}

template <class Visit>
void MeshSpace::flood(const Place& from, glm::vec2 center, float radius, const Traveler& traveler,
                      Visit visit) const {
    std::array<AreaId, 48> found{from.area};
    std::size_t count = 1;
    for (std::size_t next = 0; next < count; ++next) {
        const MeshArea area = carved_.area(found[next]);
        visit(found[next], area);
        for (std::size_t i = 0; i < area.sides.size() && count < found.size(); ++i) {
            const Side& side = area.sides[i];
            if (side.neighbor &&
                distance_to_segment2(center, side.from, side_after(area.sides, i).from) <= radius &&
                std::count(found.data(), found.data() + count, side.neighbor) == 0 &&
                is_open(side.neighbor, traveler)) {
                found[count++] = side.neighbor;
            }
        }
    }
}

/// A walk can end just outside its last area. Beyond a wall, the body is put back. Beyond an open
/// side it is not, or short steps would never get across.
bool MeshSpace::may_stay_at(const Place& place, const Traveler& traveler) const {
    const Outline sides = carved_.area(place.area).sides;
    const glm::vec2 point = to_ground(place.point, up());
    const float outside = length2(nearest_in(sides, point) - point);
    if (outside == 0) {
        return true;
    }
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (distance_to_segment2(point, sides[i].from, side_after(sides, i).from) <=
                outside + mesh().tolerance() &&
            is_open(sides[i].neighbor, traveler)) {
            return true;
        }
    }
    return false;
}

Place MeshSpace::slide(const Place& from, glm::vec3 to, const Traveler& traveler,
                       float leeway) const {
    const Place end = slide_unplaced(from, to, traveler, leeway);
    return end ? with_height(end) : from;
}

glm::vec2 MeshSpace::slide_on_ground(const Place& from, glm::vec3 to,
                                     const Traveler& traveler) const {
    const Place end = slide_unplaced(from, to, traveler, 0);
    return to_ground(end ? end.point : from.point, up());
}

Place MeshSpace::slide_unplaced(const Place& from, glm::vec3 to, const Traveler& traveler,
                                float leeway) const {
    const glm::vec2 start = to_ground(from.point, up());
    const glm::vec2 end = to_ground(to, up());
    if (const Outline own = carved_.area(from.area).sides; !own.empty() && encloses(own, end)) {
        return {to, from.area};
    }
    const auto nearest_to_end = [&](AreaId area) {
        return Place{from_ground(nearest_in(carved_.area(area).sides, end), up()), area};
    };
    if (const Place reached = trace(from, to, traveler).end) {
        return may_stay_at(reached, traveler) ? reached : nearest_to_end(reached.area);
    }
    AreaId best = from.area;
    float least = math::largest_input;
    // At a sharp tip, the tolerance lets a place lie well outside its area.
    const float outside = length2(nearest_in(carved_.area(from.area).sides, start) - start);
    flood(from, start + (end - start) / 2.0F,
          length2(end - start) / 2 + leeway + outside + 2 * mesh().tolerance(), traveler,
          [&](AreaId id, const MeshArea& area) {
              const float distance = length2(nearest_in(area.sides, end) - end);
              if (distance < least && !area.sides.empty()) {
                  least = distance;
                  best = id;
              }
          });
    return least < math::largest_input ? nearest_to_end(best) : Place{};
}

std::size_t MeshSpace::find_edges(const Place& from, float range, const Traveler& traveler,
                                  std::span<Edge> edges) const {
    NearestEdges nearest(from.point, range, edges, up());
    const glm::vec2 center = to_ground(from.point, up());
    flood(from, center, range, traveler, [&](AreaId /*id*/, const MeshArea& area) {
        for (std::size_t i = 0; i < area.sides.size(); ++i) {
            const Side& side = area.sides[i];
            const Side& next = side_after(area.sides, i);
            const float beyond = side.distance_beyond(center);
            if (beyond >= -range && beyond <= mesh().widest_seam() &&
                length2(next.from - side.from) > mesh().widest_seam() &&
                !is_open(side.neighbor, traveler)) {
                nearest.offer({from_ground(side.from, up(), side.height),
                               from_ground(next.from, up(), next.height), true});
            }
        }
    });
    return nearest.size();
}

Storey MeshSpace::storey_of(glm::vec3 point) const {
    const Place own = bare_floor_of(point);
    const glm::vec2 ground = to_ground(point, up());
    const float floor = height_of(own ? own.point : point, up());
    const float range = snap_range * mesh().scale();
    Storey storey;
    mesh().tree().for_each_in(GroundBox::around(ground, range), [&](std::uint32_t polygon) {
        const glm::vec2 nearest = nearest_in(mesh().edges_of(polygon), ground);
        const float rise = mesh().height_at(polygon, nearest) - floor;
        if (length2(nearest - ground) > range || std::abs(rise) < mesh().source().height) {
            return;
        }
        if (rise > 0) {
            storey.high = std::min(storey.high, floor + rise / 2);
        } else {
            storey.low = std::max(storey.low, floor + rise / 2);
        }
    });
    return storey;
}

std::size_t MeshSpace::floors_between(glm::vec3 from, glm::vec3 to) const {
    const float low = std::min(height_of(from, up()), height_of(to, up()));
    const float high = std::max(height_of(from, up()), height_of(to, up()));
    Crossings crossings;
    const auto test = [&](std::uint32_t index) {
        const PolygonMesh::Polygon& polygon = mesh().polygons()[index];
        if (polygon.high < low || polygon.low > high) {
            return;
        }
        if (const std::optional<float> share = mesh().crossing_of(index, from, to)) {
            crossings.add(*share);
        }
    };
    mesh().tree().for_each_along(to_ground(from, up()), to_ground(to, up()), 0, test);
    return crossings.count();
}

/// Each way through is narrowed a little, so that no path turns on the very corner of a wall.
AreaStep MeshSpace::step_over(const MeshArea& area, std::size_t side) const {
    const Side& own = area.sides[side];
    const Side& next = side_after(area.sides, side);
    const glm::vec3 right = from_ground(own.from, up(), own.height);
    const glm::vec3 left = from_ground(next.from, up(), next.height);
    const float inset = mesh().scale() / 4;
    const float share = inset / std::max(length2(next.from - own.from), 2.5F * inset);
    return {own.neighbor, math::advance(left, right - left, share),
            math::advance(right, left - right, share), area.cost};
}

void MeshSpace::for_each_step(AreaId from, const Traveler& traveler,
                              FunctionRef<void(const AreaStep&)> visit) const {
    const MeshArea area = carved_.area(from);
    for (std::size_t i = 0; i < area.sides.size(); ++i) {
        if (is_open(area.sides[i].neighbor, traveler)) {
            visit(step_over(area, i));
        }
    }
}

} // namespace wits::detail
