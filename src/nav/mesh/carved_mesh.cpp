#include "nav/mesh/carved_mesh.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

/// How far beyond its outline a shape keeps a body's center.
float berth_of(const LevelShape& shape, const PolygonMesh& mesh) {
    return shape.kind == ShapeKind::area ? 0 : std::max(mesh.source().radius, mesh.scale() / 2);
}

/// The corners of a widened outline stick out beyond a true circle.
float reach_of(const LevelShape& shape, const PolygonMesh& mesh) {
    return 1.1F * berth_of(shape, mesh) + 0.1F * shape.prism.radius;
}

void sort_unique(std::pmr::vector<std::uint32_t>& list) {
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
}

} // namespace

bool MeshArea::is_open_to(const Traveler& traveler) const {
    return !sides.empty() && !has_obstacle && (!has_solid || traveler.passes_solids) &&
           std::all_of(doors.begin(), doors.end(),
                       [&](const AccessRule& door) { return admits(door, traveler); });
}

CarvedMesh::CarvedMesh(std::pmr::memory_resource* memory)
    : memory_(memory), carving_at_(memory), carvings_(memory), spare_carvings_(memory),
      stamps_(memory), touched_(memory), nearby_(memory), shape_lines_(memory), rest_(memory),
      part_(memory), stitcher_(memory) {}

void CarvedMesh::reset(std::shared_ptr<const PolygonMesh> mesh, const LevelShapes& shapes) {
    mesh_ = std::move(mesh);
    carving_at_.clear();
    carvings_.clear();
    spare_carvings_.clear();
    touched_.clear();
    const std::size_t polygons = mesh_ ? mesh_->polygons().size() : 0;
    stamps_.assign((polygons + PolygonMesh::tile_size - 1) / PolygonMesh::tile_size, 0);
    for (const LevelShape& shape : shapes.all()) {
        touch(shape);
    }
    carve(shapes);
}

void CarvedMesh::touch(const LevelShape& shape) {
    if (mesh_) {
        mesh_->tree().for_each_in(shape.prism.bounds().widened(reach_of(shape, *mesh_)),
                                  [&](std::uint32_t polygon) { touched_.push_back(polygon); });
    }
}

void CarvedMesh::carve(const LevelShapes& shapes) {
    if (touched_.empty()) {
        return;
    }
    carving_at_.resize(mesh_->polygons().size(), uncarved);
    sort_unique(touched_);
    for (std::size_t i = 0, count = touched_.size(); i < count; ++i) {
        cut(touched_[i], shapes);
        for (const Side& side : mesh_->sides_of(touched_[i])) {
            if (side.neighbor) {
                touched_.push_back(
                    static_cast<std::uint32_t>(PolygonMesh::polygon_of(side.neighbor)));
            }
        }
    }
    sort_unique(touched_);
    for (const std::uint32_t polygon : touched_) {
        stitch(polygon);
    }
    std::uint32_t stamped = UINT32_MAX;
    for (const std::uint32_t polygon : touched_) {
        if (const std::uint32_t tile = polygon / PolygonMesh::tile_size;
            std::exchange(stamped, tile) != tile) {
            restamp(tile);
        }
    }
    touched_.clear();
}

/// The ways out of a tile also depend on how the polygons beside it are cut.
void CarvedMesh::restamp(std::uint32_t tile) {
    const auto hash_of = [&](std::uint64_t polygon) {
        const Carving* carving = carving_of(static_cast<std::uint32_t>(polygon));
        return carving != nullptr ? carving->hash * (2 * polygon + 1) : 0;
    };
    const std::uint32_t first = tile * PolygonMesh::tile_size;
    const auto count = static_cast<std::uint32_t>(mesh_->polygons().size());
    stamps_[tile] = 0;
    for (std::uint32_t i = first; i < std::min(first + PolygonMesh::tile_size, count); ++i) {
        stamps_[tile] += hash_of(i);
        for (const Side& side : mesh_->sides_of(i)) {
            stamps_[tile] += side.neighbor ? hash_of(PolygonMesh::polygon_of(side.neighbor)) : 0;
        }
    }
}

std::uint32_t CarvedMesh::piece_count(std::uint32_t polygon) const {
    const Carving* carving = carving_of(polygon);
    return carving != nullptr ? static_cast<std::uint32_t>(carving->pieces.size()) : 1;
}

Outline CarvedMesh::edges_of(std::uint32_t polygon, std::uint32_t piece) const {
    const Carving* carving = carving_of(polygon);
    return carving != nullptr ? carving->pieces[piece].edges.in(carving->edges)
                              : mesh_->edges_of(polygon);
}

MeshArea CarvedMesh::piece_of(const Carving& carving, std::uint32_t polygon, std::uint32_t index) {
    if (index >= carving.pieces.size()) {
        return {};
    }
    const Piece& piece = carving.pieces[index];
    return {piece.sides.in(carving.sides), polygon, piece.cost, piece.has_obstacle, piece.has_solid,
            piece.doors.in(carving.doors)};
}

/// Gives the polygon a carving whose one piece is all of it.
CarvedMesh::Carving& CarvedMesh::start_carving(std::uint32_t polygon) {
    if (carving_at_[polygon] == uncarved) {
        if (spare_carvings_.empty()) {
            spare_carvings_.push_back(static_cast<std::uint32_t>(carvings_.size()));
            carvings_.push_back({std::pmr::vector<Piece>(memory_), SideList(memory_),
                                 SideList(memory_), std::pmr::vector<AccessRule>(memory_)});
            spare_carvings_.reserve(carvings_.capacity());

            // It may serve any polygon next, so it has room for what a shape or two make of one.
            carvings_.back().pieces.reserve(16);
            carvings_.back().edges.reserve(48);
        }
        carving_at_[polygon] = spare_carvings_.back();
        spare_carvings_.pop_back();
    }
    Carving& carving = carvings_[carving_at_[polygon]];
    const Outline edges = mesh_->edges_of(polygon);
    carving.edges.assign(edges.begin(), edges.end());
    carving.doors.clear();
    carving.hash = 0;
    carving.pieces.assign(1, {.edges = {0, static_cast<std::uint32_t>(edges.size())},
                              .cost = mesh_->polygons()[polygon].cost});
    return carving;
}

void CarvedMesh::cut(std::uint32_t polygon, const LevelShapes& shapes) {
    GroundBox box;
    for (const Side& edge : mesh_->edges_of(polygon)) {
        box.include(edge.from);
    }
    nearby_.clear();
    shapes.tree().for_each_in(box.widened(1.1F * mesh_->scale()),
                              [&](std::uint32_t shape) { nearby_.push_back(shape); });
    sort_unique(nearby_);
    Carving& carving = start_carving(polygon);
    for (const std::uint32_t index : nearby_) {
        const LevelShape& shape = shapes.all()[index];
        outline_shape(shape);
        for (std::size_t piece = 0, count = carving.pieces.size(); piece < count; ++piece) {
            carving.hash += cut_piece(polygon, piece, shape) ? shapes.hash_of(index) : 0;
        }
    }
}

/// Finds the lines that bound the widened shape: one along each edge, and more round the corners.
/// The first four are along the axes, so that it never reaches beyond its widened bounds.
void CarvedMesh::outline_shape(const LevelShape& shape) {
    const Prism& prism = shape.prism;
    const float width = prism.radius + berth_of(shape, *mesh_);
    shape_lines_.clear();
    const auto add_line = [&](glm::vec2 normal, float most_alike) {
        const auto is_alike = [&](const Side& line) {
            return dot2(line.normal, normal) > most_alike;
        };
        if (std::none_of(shape_lines_.begin(), shape_lines_.end(), is_alike)) {
            shape_lines_.push_back({prism.furthest_along(normal) + normal * width, normal});
        }
    };
    for (const glm::vec2 axis : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        add_line(axis, 1);
    }
    for (std::size_t i = 0; i < prism.count && prism.count > 1; ++i) {
        const glm::vec2 edge = prism.corners[(i + 1) % prism.count] - prism.corners[i];
        add_line(-left_of(direction2(edge)), 0.999999F);
    }
    const int directions = width > 4 * mesh_->scale() ? 16 : 8;
    for (int i = 0; i < directions && width > 0; ++i) {
        const float turns = static_cast<float>(i) / static_cast<float>(directions);
        add_line(glm::vec2(from_heading(2 * math::pi * turns, UpAxis::z)), 0.98F);
    }
}

/// A shape counts on a floor that it stands on or rises through. One that stops bodies also counts
/// if it hangs lower than their heads.
bool CarvedMesh::reaches_floor(const LevelShape& shape, std::uint32_t polygon, Outline part) const {
    float lowest = math::largest_input;
    float highest = -math::largest_input;
    for (const Side& side : part) {
        const float height = mesh_->height_at(polygon, side.from);
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
    }
    const MeshSource& body = mesh_->source();
    const float slack = body.height_error + std::max(body.climb, mesh_->scale() / 2);
    const bool is_area = shape.kind == ShapeKind::area;
    const bool is_beneath =
        shape.prism.low < lowest - slack &&
        shape.prism.high <=
            lowest + (is_area ? -body.height_error : body.height_error + mesh_->widest_seam());
    return !is_beneath && shape.prism.low < highest + (is_area ? slack : body.height);
}

/// What lies outside the shape becomes further pieces, and the piece itself becomes the rest.
bool CarvedMesh::cut_piece(std::uint32_t polygon, std::size_t index, const LevelShape& shape) {
    Carving& carving = carvings_[carving_at_[polygon]];
    Piece piece = carving.pieces[index];
    const std::size_t pieces_before = carving.pieces.size();
    const std::size_t edges_before = carving.edges.size();
    const auto store = [&](Outline edges) {
        const Range range{static_cast<std::uint32_t>(carving.edges.size()),
                          static_cast<std::uint32_t>(edges.size())};
        carving.edges.insert(carving.edges.end(), edges.begin(), edges.end());
        return range;
    };
    const Outline whole = piece.edges.in(carving.edges);
    rest_.assign(whole.begin(), whole.end());
    const float tolerance = mesh_->tolerance();
    bool is_covered = !piece.has_obstacle;
    for (std::size_t i = 0; i < shape_lines_.size() && is_covered; ++i) {
        const Side& line = shape_lines_[i];
        // No piece is made so thin that the next could be taken for its neighbor.
        const Straddle straddle = straddle_of(rest_, line, 4 * tolerance);
        is_covered = straddle.is_inside;
        if (straddle.is_inside && straddle.is_beyond) {
            clip(rest_, {line.from, -line.normal}, tolerance / 2, part_);
            carving.pieces.push_back(piece);
            carving.pieces.back().edges = store(part_);
            clip(rest_, line, tolerance / 2, part_);
            rest_.swap(part_);
        }
    }
    if (!is_covered || !reaches_floor(shape, polygon, rest_)) {
        carving.pieces.resize(pieces_before);
        carving.edges.resize(edges_before);
        return false;
    }
    piece.edges = store(rest_);
    piece.has_obstacle = shape.kind == ShapeKind::obstacle;
    piece.has_solid = piece.has_solid || shape.kind == ShapeKind::solid;
    piece.cost = shape.kind == ShapeKind::area ? shape.cost : piece.cost;
    if (shape.kind == ShapeKind::door) {
        const Range earlier = piece.doors;
        piece.doors = {static_cast<std::uint32_t>(carving.doors.size()), earlier.count + 1};
        for (std::uint32_t i = 0; i < earlier.count; ++i) {
            const AccessRule door = carving.doors[earlier.first + i];
            carving.doors.push_back(door);
        }
        carving.doors.push_back(shape.access);
    }
    carving.pieces[index] = piece;
    return true;
}

/// A polygon that is whole among whole neighbors gives its carving back.
void CarvedMesh::stitch(std::uint32_t polygon) {
    nearby_.assign(1, polygon);
    for (const Side& side : mesh_->sides_of(polygon)) {
        if (side.neighbor) {
            nearby_.push_back(static_cast<std::uint32_t>(PolygonMesh::polygon_of(side.neighbor)));
        }
    }
    sort_unique(nearby_);
    Carving& carving =
        carving_of(polygon) != nullptr ? carvings_[carving_at_[polygon]] : start_carving(polygon);
    const bool is_covered = carving.edges.size() > mesh_->edges_of(polygon).size();
    if (!is_covered && std::all_of(nearby_.begin(), nearby_.end(),
                                   [&](std::uint32_t each) { return piece_count(each) == 1; })) {
        spare_carvings_.push_back(std::exchange(carving_at_[polygon], uncarved));
        return;
    }
    carving.sides.clear();
    for (std::uint32_t own = 0; own < carving.pieces.size(); ++own) {
        stitcher_.begin(edges_of(polygon, own), mesh_->tolerance());
        for (const std::uint32_t other : nearby_) {
            const bool is_within = other == polygon;
            const auto accept = [&](const Side& edge, const Side& theirs, glm::vec2 point) {
                return edge.is_cut == is_within && theirs.is_cut == is_within &&
                       (is_within || mesh_->are_level_at(polygon, other, point));
            };
            for (std::uint32_t piece = 0; piece < piece_count(other); ++piece) {
                if (!is_within || piece != own) {
                    stitcher_.offer(PolygonMesh::area_of(other, piece), edges_of(other, piece),
                                    is_within ? 2 * mesh_->tolerance() : mesh_->widest_seam(),
                                    accept);
                }
            }
        }
        const auto first = static_cast<std::uint32_t>(carving.sides.size());
        stitcher_.finish(carving.sides);
        carving.pieces[own].sides = {first,
                                     static_cast<std::uint32_t>(carving.sides.size()) - first};
    }
    for (Side& side : carving.sides) {
        side.height = mesh_->height_at(polygon, side.from);
    }
}

} // namespace wits::detail
