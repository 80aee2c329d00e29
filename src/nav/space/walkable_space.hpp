#pragma once

#include <wits/core/tag.hpp>
#include <wits/nav/detail/place.hpp>
#include <wits/nav/grid.hpp>
#include <wits/nav/pathfinder.hpp>

#include "core/function_ref.hpp"
#include "nav/space/box_tree.hpp"
#include "nav/space/tile_graph.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

/// Who is walking, as far as that decides which floor is open.
struct Traveler {
    float radius = 0;
    const TagSet* tags = nullptr; ///< For doors and links. Null is the same as none.
    bool passes_solids = false;   ///< Solid entities hold up paths, and not bodies.
    bool passes_doors = false;    ///< As sound does, whatever their rules.

    Traveler through_solids() const { return {radius, tags, true, passes_doors}; }
};

/// How far a straight walk must stay from walls. A navmesh has its margin baked in, so on one
/// these are all the same.
enum class Margin : std::uint8_t {
    full,    ///< As far as a path stays.
    reduced, ///< The same, or as far as the walk's own ends are if that is less.
    none,    ///< The body's center only has to pass.
};

/// What a straight walk came to.
struct StraightWalk {
    Place end{}; ///< Nowhere if something is in the way.
    float cost = 0;
    float highest_cost = 0; ///< Of a unit of length, anywhere on the way.
};

/// A way from one area into the next.
struct AreaStep {
    AreaId area{};
    /// A path crosses between these two, as seen by one who walks it. They may be one point.
    glm::vec3 left{0};
    glm::vec3 right{0};
    float cost = 1; ///< Of a unit of length, on the way there.
};

/// A place at the edge of the floor.
struct WallPlace {
    Place place{};
    glm::vec2 outward{0}; ///< Toward what ends the floor, of length 1.
};

/// The heights between which a point belongs to one floor, and not to one above or below that.
struct Storey {
    float low = -math::largest_input;
    float high = math::largest_input;

    bool holds(float height) const { return height >= low && height <= high; }
};

/// The floor that bodies can walk on, with the obstacles, areas and doors that the game has added.
/// A grid and a navmesh both give one, and the code above never asks which it has. Any number of
/// threads may read it at once, and no read allocates.
///
/// Floor is "open" to a traveler if nothing that stops it is there.
class WalkableSpace {
public:
    virtual ~WalkableSpace() = default;

    /// The measures of the level, in its own unit of length.
    struct Measures {
        UpAxis up = UpAxis::z;
        /// About the width of a body: what belief and flight take as one step.
        GridSettings lattice{};
        /// Two places that differ in height by more than this are on different floors.
        float headroom = math::largest_input;
        float lowest_cost = 1; ///< No floor costs less.
        bool has_even_cost = true;
        bool has_heights = false;     ///< Whether its places have any.
        std::size_t area_count = 0;   ///< Before any shape has divided them.
        bool has_large_areas = false; ///< Whether a way from center to center can be far off.
        std::size_t step_work = 1;    ///< What one area's steps count for in a budget.
    };
    virtual Measures measures() const = 0;

    // Places.

    /// The open floor beneath a point or just beside it, or nowhere. `hint` is where the same body
    /// last was, and may be nowhere.
    virtual Place floor_under(glm::vec3 point, const Traveler& traveler,
                              const Place& hint) const = 0;

    /// Where a body stands when it is at the point, which is a little aside if a wall is too near.
    /// A search can start and end there.
    virtual Place standing_place(glm::vec3 point, const Traveler& traveler) const = 0;

    /// The nearest such place that is accepted, within several widths of a body. Among equals it is
    /// the one toward `other`.
    virtual Place nearest_place(glm::vec3 point, glm::vec3 other, const Traveler& traveler,
                                FunctionRef<bool(AreaId)> accept) const = 0;

    /// Follows the floor in a straight line, whatever the height of `to`.
    virtual StraightWalk walk(const Place& from, glm::vec3 to, const Traveler& traveler,
                              Margin margin) const = 0;

    /// Where a body ends up that heads for `to` and slides along what it meets. It may swerve by
    /// `leeway` to get round a corner.
    virtual Place slide(const Place& from, glm::vec3 to, const Traveler& traveler,
                        float leeway) const = 0;

    /// slide() with no leeway, for a caller that needs only the ground's two axes of its end.
    virtual glm::vec2 slide_on_ground(const Place& from, glm::vec3 to,
                                      const Traveler& traveler) const {
        return to_ground(slide(from, to, traveler, 0).point, measures().up);
    }

    /// Whether slide() is sure to give, for any part of a line, that part's end as it is.
    virtual bool is_free_run(glm::vec3 /*from*/, glm::vec3 /*to*/) const { return false; }

    /// Fills `edges` with the nearest walls within `range`, and returns how many.
    virtual std::size_t find_edges(const Place& from, float range, const Traveler& traveler,
                                   std::span<Edge> edges) const = 0;

    virtual Storey storey_of(glm::vec3 point) const = 0;

    /// How many floors a line through the air passes through.
    virtual std::size_t floors_between(glm::vec3 from, glm::vec3 to) const = 0;

    // For position queries. Each visits places in a box on every floor, about `spacing` apart and
    // always in the same order. They do not depend on the box, and boxes side by side share none.

    virtual void for_each_lattice_place(const GroundBox& box, float spacing,
                                        const Traveler& traveler,
                                        FunctionRef<void(const Place&)> visit) const = 0;

    /// Along all that stops the traveler or, on a grid, blocks sight.
    virtual void for_each_wall_place(const GroundBox& box, float spacing, const Traveler& traveler,
                                     FunctionRef<void(const WallPlace&)> visit) const = 0;

    // Areas.

    /// Visits the open neighbors of an area, always in the same order.
    virtual void for_each_step(AreaId from, const Traveler& traveler,
                               FunctionRef<void(const AreaStep&)> visit) const = 0;

    /// Of a unit of length.
    virtual float cost_of(AreaId area) const = 0;

    /// The place that stands for an area, as near to a point as it can be.
    virtual Place place_in(AreaId area, glm::vec3 point) const = 0;

    /// No chain of steps between the points is shorter.
    virtual float least_length(glm::vec3 from, glm::vec3 to) const = 0;

    /// The place in the middle of an area.
    virtual Place center_of(AreaId area) const = 0;

    /// For two neighbors.
    virtual AreaStep step_between(AreaId from, AreaId to) const = 0;

    // Tiles, so that what follows from the areas can be worked out where it is needed, and mended
    // where the level has changed.

    virtual std::uint32_t tile_count() const = 0;
    virtual GroundBox tile_bounds(std::uint32_t tile) const = 0;

    /// Visits the tiles whose bounds touch a box.
    virtual void for_each_tile_in(const GroundBox& box,
                                  FunctionRef<void(std::uint32_t)> visit) const = 0;

    /// A hash of all that describe_tile() depends on, whatever the order in which that came about.
    virtual std::uint64_t tile_stamp(std::uint32_t tile) const = 0;

    virtual void describe_tile(std::uint32_t tile, const Traveler& traveler,
                               TileGraph& graph) const = 0;

    /// A radius for which it gives the same areas, and which as many others share as can.
    virtual float standard_radius(float radius) const = 0;

    /// For the searches that are much faster on cells: the grid, if that alone tells the whole
    /// story. Otherwise null.
    virtual const Grid* plain_grid() const { return nullptr; }

    /// Whether its areas are whole cells, though it may have no Grid of them.
    virtual bool has_only_cells() const { return false; }

    /// Whether a straight walk leads to a point, and not to a floor above or below it.
    virtual bool leads_to(const Place& from, glm::vec3 to, const Traveler& traveler,
                          Margin margin) const {
        return ends_at(walk(from, to, traveler, margin), to);
    }

    bool ends_at(const StraightWalk& walked, glm::vec3 point) const {
        return walked.end && are_on_one_floor(walked.end.point, point);
    }

    /// For two points that lie above each other, or nearly.
    virtual bool are_on_one_floor(glm::vec3 a, glm::vec3 b) const = 0;
};

} // namespace wits::detail
