#pragma once

#include "nav/mesh/polygon_mesh.hpp"
#include "nav/space/level_shapes.hpp"

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// One convex piece of a navmesh's polygon, and what lies on all of it.
struct MeshArea {
    Outline sides{}; ///< Empty if the id names no piece.
    std::uint32_t polygon = 0;
    float cost = 1;
    bool has_obstacle = false;
    bool has_solid = false;
    std::span<const AccessRule> doors{};

    bool is_open_to(const Traveler& traveler) const;
};

/// A shared PolygonMesh with one world's shapes cut into it. Each polygon that a shape touches is
/// replaced by convex pieces that lie wholly inside or outside the shape, widened by the body's
/// radius. The cuts are exact, and need neither voxels nor the level's triangles.
///
/// The pieces follow from the present shapes alone, and not from the order in which those came and
/// went. So they are no part of a snapshot.
class CarvedMesh {
public:
    explicit CarvedMesh(std::pmr::memory_resource* memory);

    /// Starts over on another mesh, which may be null.
    void reset(std::shared_ptr<const PolygonMesh> mesh, const LevelShapes& shapes);

    /// Call it for each shape that has come or gone, and then carve().
    void touch(const LevelShape& shape);

    /// Cuts anew the polygons that were touched, and joins them with their neighbors.
    void carve(const LevelShapes& shapes);

    const PolygonMesh* mesh() const { return mesh_.get(); }
    std::uint32_t piece_count(std::uint32_t polygon) const;
    MeshArea area(AreaId id) const {
        const std::uint64_t polygon = PolygonMesh::polygon_of(id);
        if (polygon >= mesh_->polygons().size()) {
            return {};
        }
        const auto index = static_cast<std::uint32_t>(polygon);
        if (const Carving* carving = carving_of(index)) {
            return piece_of(*carving, index, PolygonMesh::piece_of(id));
        }
        return PolygonMesh::piece_of(id) == 0
                   ? MeshArea{mesh_->sides_of(index), index, mesh_->polygons()[index].cost}
                   : MeshArea{};
    }

    std::uint32_t tile_count() const { return static_cast<std::uint32_t>(stamps_.size()); }
    std::uint64_t tile_stamp(std::uint32_t tile) const { return stamps_[tile]; }

private:
    /// A range of one of a Carving's lists.
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;

        template <class List>
        auto in(List& list) const {
            return std::span(list).subspan(first, count);
        }
    };

    struct Piece {
        Range edges{};
        Range sides{};
        Range doors{};
        float cost = 1;
        bool has_obstacle = false;
        bool has_solid = false;
    };

    /// What stands in for one polygon that is cut, or that borders on one that is.
    struct Carving {
        std::pmr::vector<Piece> pieces;
        SideList edges;
        SideList sides;
        std::pmr::vector<AccessRule> doors;
        std::uint64_t hash = 0; ///< Of the shapes that cover a part of it.
    };

    static constexpr std::uint32_t uncarved = UINT32_MAX;

    const Carving* carving_of(std::uint32_t polygon) const {
        return carving_at_.empty() || carving_at_[polygon] == uncarved
                   ? nullptr
                   : &carvings_[carving_at_[polygon]];
    }
    static MeshArea piece_of(const Carving& carving, std::uint32_t polygon, std::uint32_t index);
    Outline edges_of(std::uint32_t polygon, std::uint32_t piece) const;
    Carving& start_carving(std::uint32_t polygon);
    void cut(std::uint32_t polygon, const LevelShapes& shapes);
    void outline_shape(const LevelShape& shape);
    bool reaches_floor(const LevelShape& shape, std::uint32_t polygon, Outline part) const;
    /// Returns whether the shape covers a part of it.
    bool cut_piece(std::uint32_t polygon, std::size_t index, const LevelShape& shape);
    void stitch(std::uint32_t polygon);
    void restamp(std::uint32_t tile);

    std::pmr::memory_resource* memory_;
    std::shared_ptr<const PolygonMesh> mesh_;
    std::pmr::vector<std::uint32_t> carving_at_; ///< By polygon. It is empty until one is cut.
    std::pmr::vector<Carving> carvings_;
    std::pmr::vector<std::uint32_t> spare_carvings_;
    std::pmr::vector<std::uint64_t> stamps_;

    // Scratch.
    std::pmr::vector<std::uint32_t> touched_;
    std::pmr::vector<std::uint32_t> nearby_;
    SideList shape_lines_;
    SideList rest_;
    SideList part_;
    Stitcher stitcher_;
};

} // namespace wits::detail
