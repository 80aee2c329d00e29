#pragma once

#include "nav/mesh/carved_mesh.hpp"
#include "nav/space/walkable_space.hpp"

namespace wits::detail {

/// A navmesh as a WalkableSpace. Its polygons end a body's radius from the walls, so a traveler is
/// a point on it, whatever its own radius. It only refers to the mesh, which must not be null.
class MeshSpace final : public WalkableSpace {
public:
    MeshSpace(const CarvedMesh& carved, const LevelShapes& shapes)
        : carved_(carved), shapes_(shapes) {}

    Measures measures() const override;

    Place floor_under(glm::vec3 point, const Traveler& traveler, const Place& hint) const override;
    Place standing_place(glm::vec3 point, const Traveler& traveler) const override {
        return floor_under(point, traveler, {});
    }
    Place nearest_place(glm::vec3 point, glm::vec3 other, const Traveler& traveler,
                        FunctionRef<bool(AreaId)> accept) const override;
    StraightWalk walk(const Place& from, glm::vec3 to, const Traveler& traveler,
                      Margin margin) const override;
    Place slide(const Place& from, glm::vec3 to, const Traveler& traveler,
                float leeway) const override;
    glm::vec2 slide_on_ground(const Place& from, glm::vec3 to,
                              const Traveler& traveler) const override;
    bool leads_to(const Place& from, glm::vec3 to, const Traveler& traveler,
                  Margin margin) const override;
    std::size_t find_edges(const Place& from, float range, const Traveler& traveler,
                           std::span<Edge> edges) const override;
    Storey storey_of(glm::vec3 point) const override;
    std::size_t floors_between(glm::vec3 from, glm::vec3 to) const override;
    bool are_on_one_floor(glm::vec3 a, glm::vec3 b) const override;

    void for_each_lattice_place(const GroundBox& box, float spacing, const Traveler& traveler,
                                FunctionRef<void(const Place&)> visit) const override;
    void for_each_wall_place(const GroundBox& box, float spacing, const Traveler& traveler,
                             FunctionRef<void(const WallPlace&)> visit) const override;

    void for_each_step(AreaId from, const Traveler& traveler,
                       FunctionRef<void(const AreaStep&)> visit) const override;
    float cost_of(AreaId area) const override { return carved_.area(area).cost; }
    Place place_in(AreaId area, glm::vec3 point) const override;
    float least_length(glm::vec3 from, glm::vec3 to) const override {
        return math::distance(from, to);
    }

    Place center_of(AreaId area) const override;
    AreaStep step_between(AreaId from, AreaId to) const override;

    std::uint32_t tile_count() const override { return carved_.tile_count(); }
    GroundBox tile_bounds(std::uint32_t tile) const override { return mesh().tile_bounds(tile); }
    void for_each_tile_in(const GroundBox& box,
                          FunctionRef<void(std::uint32_t)> visit) const override;
    std::uint64_t tile_stamp(std::uint32_t tile) const override { return carved_.tile_stamp(tile); }
    void describe_tile(std::uint32_t tile, const Traveler& traveler,
                       TileGraph& graph) const override;
    float standard_radius(float /*radius*/) const override { return 0; }

    /// Whether a point is on the polygons or just beside them, whatever shapes lie there.
    bool has_floor_at(glm::vec3 point) const;

    /// The nearest open place within `across` on the ground and `upward` in height, or nowhere.
    Place nearest_within(glm::vec3 point, float across, float upward, const Traveler& traveler,
                         FunctionRef<bool(AreaId)> accept) const;

private:
    const PolygonMesh& mesh() const { return *carved_.mesh(); }
    UpAxis up() const { return mesh().source().up; }
    bool is_open(AreaId area, const Traveler& traveler) const {
        return area && carved_.area(area).is_open_to(traveler);
    }

    /// The point of the uncut polygons that a point belongs to, or nowhere.
    Place bare_floor_of(glm::vec3 point) const;

    AreaStep step_over(const MeshArea& area, std::size_t side) const;
    void add_steps_from(AreaId id, const Traveler& traveler, TileGraph& graph) const;

    /// walk(), less the height of its end. Looking that up costs more than a short walk does.
    StraightWalk trace(const Place& from, glm::vec3 to, const Traveler& traveler) const;
    Place with_height(const Place& place) const;

    /// slide(), less the height of its end. It is nowhere if the body cannot move.
    Place slide_unplaced(const Place& from, glm::vec3 to, const Traveler& traveler,
                         float leeway) const;

    /// Whether a place is still in its area, and that is open.
    bool holds(const Place& place, const Traveler& traveler) const;
    bool may_stay_at(const Place& place, const Traveler& traveler) const;
    const Side* exit_toward(const MeshArea& area, glm::vec2 exit, glm::vec2 line, AreaId previous,
                            const Traveler& traveler) const;

    /// Visits the open areas that can be walked to from a place without leaving a circle, as far as
    /// a fixed number of them goes.
    template <class Visit>
    void flood(const Place& from, glm::vec2 center, float radius, const Traveler& traveler,
               Visit visit) const;

    template <class Visit>
    void for_each_open_area(const GroundBox& box, const Traveler& traveler, Visit visit) const;

    const CarvedMesh& carved_;
    const LevelShapes& shapes_;
};

} // namespace wits::detail
