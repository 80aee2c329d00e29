#pragma once

#include "nav/mesh/mesh_source.hpp"
#include "nav/mesh/mesh_surface.hpp"
#include "nav/mesh/outline.hpp"
#include "nav/space/box_tree.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// The polygons of a navmesh, joined and indexed. It never changes, so any number of worlds and
/// threads may share it.
class PolygonMesh {
public:
    /// An AreaId's tile holds this many polygons, which lie close together.
    static constexpr std::uint32_t tile_size = 128;

    /// An error names the polygon or the setting that is at fault.
    static Result<std::shared_ptr<const PolygonMesh>> build(MeshSource source);

    /// For build(). The source must be valid.
    explicit PolygonMesh(MeshSource source);

    /// Piece 0 is the whole polygon, unless shapes have cut it up.
    static AreaId area_of(std::uint32_t polygon, std::uint32_t piece) {
        return {polygon / tile_size, piece * tile_size + polygon % tile_size};
    }
    static std::uint64_t polygon_of(AreaId area) {
        return std::uint64_t{area.tile} * tile_size + area.slot % tile_size;
    }
    static std::uint32_t piece_of(AreaId area) { return area.slot / tile_size; }

    struct Polygon {
        std::uint32_t first_edge = 0;
        std::uint32_t edge_count = 0;
        std::uint32_t first_side = 0;
        std::uint32_t side_count = 0;
        MeshSurface::Patch surface{};
        float cost = 1;
        float low = 0; ///< The least height on it.
        float high = 0;
    };

    const MeshSource& source() const { return source_; }
    std::span<const Polygon> polygons() const { return polygons_; }
    const BoxTree& tree() const { return tree_; }
    const GroundBox& tile_bounds(std::uint32_t tile) const { return tile_bounds_[tile]; }

    /// Its outline as it was given, and the same divided by its neighbors.
    Outline edges_of(std::uint32_t polygon) const;
    Outline sides_of(std::uint32_t polygon) const {
        return Outline(sides_).subspan(polygons_[polygon].first_side,
                                       polygons_[polygon].side_count);
    }

    struct Surface {
        float height = 0;
        bool is_level = true; ///< Whether the triangle there is, as far as the mesh can tell.
    };

    /// For a point in the polygon, or nearly.
    Surface surface_at(std::uint32_t polygon, glm::vec2 point) const;
    float height_at(std::uint32_t polygon, glm::vec2 point) const {
        return surface_at(polygon, point).height;
    }

    /// How far along it a line passes through the polygon's surface, from 0 to 1, if it does.
    std::optional<float> crossing_of(std::uint32_t polygon, glm::vec3 from, glm::vec3 to) const;

    /// Whether two polygons whose edges meet at this point, seen from above, are one floor there.
    bool are_level_at(std::uint32_t a, std::uint32_t b, glm::vec2 point) const;

    /// The size that every other tolerance follows: the body's radius, unless that is tiny.
    float scale() const { return scale_; }

    /// Lengths up to this are rounding.
    float tolerance() const { return tolerance_; }

    /// Edges of two polygons that are this near each other are joined.
    float widest_seam() const { return std::max(scale_ / 20, 2 * tolerance_); }

    float lowest_cost() const { return lowest_cost_; }
    bool has_even_cost() const { return has_even_cost_; }

private:
    void add_polygon(std::span<const glm::vec3> corners, std::span<const glm::vec3> surface,
                     float cost);
    GroundBox bounds_of(std::span<const Polygon> polygons) const;
    void sort_into_tiles(std::span<Polygon> polygons);
    void join_polygons();

    MeshSource source_;
    float scale_ = 0;
    float tolerance_ = 0;
    float lowest_cost_ = 1000;
    bool has_even_cost_ = true;
    std::vector<Polygon> polygons_;
    std::vector<GroundBox> tile_bounds_;
    SideList edges_;
    SideList sides_;
    MeshSurface surface_;
    BoxTree tree_{std::pmr::get_default_resource()};
};

} // namespace wits::detail
