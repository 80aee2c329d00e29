#pragma once

#include "nav/space/grid_nodes.hpp"
#include "nav/space/walkable_space.hpp"

namespace wits::detail {

/// A grid as a WalkableSpace, for bodies of one size. It has a single floor, so heights count for
/// nothing, and it only refers to its grids and shapes.
class GridSpace final : public WalkableSpace {
public:
    /// Paths go by `cells`, which are for a body of `size` cells. Bodies stand and slide on
    /// `floor`.
    GridSpace(const CellView& cells, const Grid& floor, int size, const LevelShapes& shapes)
        : floor_(floor), size_(size), shapes_(shapes), nodes_(cells, size, shapes) {}

    const GridNodes& nodes() const { return nodes_; }

    Measures measures() const override;

    Place floor_under(glm::vec3 point, const Traveler& traveler, const Place& hint) const override;
    Place standing_place(glm::vec3 point, const Traveler& traveler) const override;
    Place nearest_place(glm::vec3 point, glm::vec3 other, const Traveler& traveler,
                        FunctionRef<bool(AreaId)> accept) const override;
    StraightWalk walk(const Place& from, glm::vec3 to, const Traveler& traveler,
                      Margin margin) const override;
    Place slide(const Place& from, glm::vec3 to, const Traveler& traveler,
                float leeway) const override;
    bool is_free_run(glm::vec3 from, glm::vec3 to) const override;
    std::size_t find_edges(const Place& from, float range, const Traveler& traveler,
                           std::span<Edge> edges) const override;
    Storey storey_of(glm::vec3 /*point*/) const override { return {}; }
    std::size_t floors_between(glm::vec3 /*from*/, glm::vec3 /*to*/) const override { return 0; }
    bool are_on_one_floor(glm::vec3 /*a*/, glm::vec3 /*b*/) const override { return true; }

    void for_each_lattice_place(const GroundBox& box, float spacing, const Traveler& traveler,
                                FunctionRef<void(const Place&)> visit) const override;
    void for_each_wall_place(const GroundBox& box, float spacing, const Traveler& traveler,
                             FunctionRef<void(const WallPlace&)> visit) const override;

    void for_each_step(AreaId from, const Traveler& traveler,
                       FunctionRef<void(const AreaStep&)> visit) const override;
    float cost_of(AreaId area) const override { return cost_of(nodes_.node_of(area)); }
    Place place_in(AreaId area, glm::vec3 /*point*/) const override {
        return {nodes_.point_of(nodes_.node_of(area)), area};
    }
    float least_length(glm::vec3 from, glm::vec3 to) const override;

    Place center_of(AreaId area) const override { return place_in(area, {}); }
    AreaStep step_between(AreaId /*from*/, AreaId to) const override {
        const glm::vec3 point = center_of(to).point;
        return {to, point, point};
    }

    std::uint32_t tile_count() const override { return nodes_.tile_count(); }
    GroundBox tile_bounds(std::uint32_t tile) const override { return nodes_.tile_bounds(tile); }
    void for_each_tile_in(const GroundBox& box,
                          FunctionRef<void(std::uint32_t)> visit) const override;
    std::uint64_t tile_stamp(std::uint32_t tile) const override { return nodes_.tile_stamp(tile); }
    void describe_tile(std::uint32_t tile, const Traveler& traveler,
                       TileGraph& graph) const override;
    float standard_radius(float radius) const override { return nodes_.standard_radius(radius); }

    const Grid* plain_grid() const override { return shapes_.empty() ? cells().whole() : nullptr; }
    bool has_only_cells() const override { return shapes_.empty(); }

private:
    const CellView& cells() const { return nodes_.cells(); }
    UpAxis up() const { return floor_.settings().up; }
    float cell_size() const { return floor_.settings().cell_size; }
    float cost_of(GridNode node) const;
    Place place_at(glm::vec3 point) const;
    Place place_at_center(Cell cell, const Traveler& traveler) const;
    void for_each_place_round(const Prism& prism, const GroundBox& box, float spacing, float margin,
                              const Traveler& traveler,
                              FunctionRef<void(const WallPlace&)> visit) const;

    /// The nearest accepted node within some cells of `center`, or nowhere.
    Place nearest_node(Cell center, int range, glm::vec3 point, glm::vec3 other,
                       const Traveler& traveler, FunctionRef<bool(const Place&)> accept) const;
    glm::vec3 clear_of_cells(glm::vec3 point, float clearance) const;
    float room_at(glm::vec3 point, float most) const;

    bool passes_cells(glm::vec3 from, glm::vec3 to, const Traveler& traveler, Margin margin) const;
    bool passes_shapes(glm::vec3 from, glm::vec3 to, const Traveler& traveler, float clearance,
                       bool may_stay_near) const;
    bool can_move(glm::vec3 from, glm::vec3 to, const Traveler& traveler) const;
    void add_costs(glm::vec3 from, glm::vec3 to, StraightWalk& walked) const;

    const Grid& floor_;
    int size_;
    const LevelShapes& shapes_;
    GridNodes nodes_;
};

} // namespace wits::detail
