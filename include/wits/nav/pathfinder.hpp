#pragma once

#include <wits/core/ground.hpp>
#include <wits/core/math.hpp>
#include <wits/nav/path.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace wits {
namespace detail {
class PolygonMesh;
class WalkableLevel;
} // namespace detail

/// What a Pathfinder is asked.
struct PathfinderQuery {
    glm::vec3 from{0};
    glm::vec3 to{0};
    float radius = 0;              ///< Of the body.
    std::size_t max_waypoints = 2; ///< The list has room for these. Any more are left out.
    std::uint64_t host_id = 0;     ///< Of the entity that asks.
};

/// What a Pathfinder says about the waypoints that it gave.
struct PathfinderAnswer {
    /// With `searching`, it is asked again at the next publish.
    PathStatus status = PathStatus::found;
    /// Whether the waypoints end early. The agent then asks for the rest when it gets there.
    bool is_cut_short = false;
    /// What follows the last waypoint. The agent asks for the rest when it has crossed it.
    std::optional<Link> link{};
    std::uint32_t work = 64; ///< What it counts for in Budgets::paths.
};

/// A line on the ground that a body cannot cross.
struct Edge {
    glm::vec3 from{0};
    glm::vec3 to{0};
    /// Whether it bounds a body's center, as the rim of a navmesh does, and not its outline. It
    /// then has the walkable side on its left, with the ground's first axis to the right and its
    /// second ahead.
    bool is_rim = false;

    void fields(Archive& archive) { archive(from, to, is_rim); }
};

/// The host's own navigation, in place of the world's grid. It is called only from a publish
/// and from move_bodies(), and so from one thread. Its answers are inputs: for the same results,
/// the same question must get the same answer.
class Pathfinder {
public:
    virtual ~Pathfinder() = default;

    /// Appends to the empty `waypoints` the corners of a way, up to and including its end.
    virtual PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) = 0;

    /// Agents plan again when this changes. Snapshots hold it.
    virtual std::uint64_t revision() const { return 0; }

    /// The axis that it needs the world to have, if it has one.
    virtual std::optional<UpAxis> up() const { return std::nullopt; }

    /// A goal that is further than this above or below an agent is on another floor.
    virtual float headroom() const { return math::largest_input; }

    /// For avoidance: fills `edges` with those within `range`, nearest first, and returns how many.
    virtual std::size_t find_edges(glm::vec3 /*position*/, float /*range*/,
                                   std::span<Edge> /*edges*/) {
        return 0;
    }

    /// For move_bodies(): where a body that heads from one point to another ends up.
    virtual glm::vec3 slide(glm::vec3 /*from*/, glm::vec3 to) { return to; }

private:
    friend class detail::WalkableLevel;

    /// A NavMesh hands over its polygons, and agents then search and walk those themselves.
    virtual std::shared_ptr<const detail::PolygonMesh> polygons() const { return nullptr; }
};

} // namespace wits
