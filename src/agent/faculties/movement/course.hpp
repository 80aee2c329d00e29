#pragma once

#include <wits/core/detail/inside_archive.hpp>
#include <wits/nav/pathfinder.hpp>
#include <wits/steer/path_follower.hpp>

#include "agent/faculties/movement/walker.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// Where a path leads.
enum class PathEnd : std::uint8_t {
    goal,
    dead_end, ///< As near to the goal as one can get, or nowhere if that was not asked for.
    gave_up,  ///< The search ran out of nodes without coming any nearer.
    stage,    ///< Part of the way: there was no room for the rest.
    link,
};
constexpr PathEnd last_enumerator(PathEnd /*any*/) { return PathEnd::link; }

/// An agent's wish for a path, which the PathService reads at each publish.
struct PathRequest {
    bool is_open = false;
    std::uint32_t trip = 0;          ///< Changes when a search under way has become useless.
    std::uint64_t waiting_since = 0; ///< The publish that first saw it, or 0.
    std::uint64_t revision = 0;      ///< Of the level, when it was made.
    glm::vec3 goal{0};
    MoveOptions options{};

    void fields(Archive& archive) {
        archive(is_open, trip, waiting_since, revision, goal, options);
    }
};

/// One agent's path to its goal, which it keeps up to date by asking for new ones.
class Course {
public:
    struct Plan {
        glm::vec3 goal{0};
        PathEnd end = PathEnd::goal;
        std::uint64_t searched = 0; ///< The level's revision when the search began.
        std::uint64_t reviewed = 0; ///< And when the waypoints were last known to be good.
        bool leads_on = true;       ///< False if the search found no better place than its start.
        float highest_cost = 1;     ///< The highest cost of a cell on it.
        bool is_stale = false;      ///< It serves only until a new one comes.
        std::optional<Link> link{};

        void fields(Archive& archive) {
            archive(goal, end, searched, reviewed, leads_on, highest_cost, is_stale, link);
        }
    };

    /// In cells. Cutting a corner by this much stays within the least clearance.
    static constexpr float corner_radius = 0.1F;

    Course(std::uint32_t max_waypoints, UpAxis up, std::pmr::memory_resource* memory);

    /// For the ways of a Pathfinder.
    void reserve_heights() { with_heights_.reserve(max_waypoints_); }

    /// Drops the plan and the request.
    void cancel();
    void drop_plan();
    void mark_stale();

    void update(const Level& level, const Walker& walker, const MoveOrder& order);

    /// For a body that others have pushed off its path.
    void rejoin(const Level& level, const Walker& walker);

    glm::vec3 follow(const Level& level, const Walker& walker, const SteeringLimits& limits,
                     float dt) {
        const float radius = level.grid != nullptr
                                 ? corner_radius * level.grid->settings().cell_size
                                 : walker.radius / 4;
        const std::optional<glm::vec3> plain =
            follower_.cruise(leg_.end, walker.position, radius, limits, dt);
        return plain ? *plain : follow_closely(walker, radius, limits, dt);
    }

    void slow_down(const SteeringLimits& limits, float dt) { follower_.slow_down(limits, dt); }

    // These two answer the request. `plan` gives the goal, the end and the revision searched.
    void take_cells(const Level& level, const Walker& walker, std::span<const Cell> cells,
                    Plan plan);
    void take_way(const Walker& walker, std::span<const glm::vec3> waypoints, Plan plan);

    const std::optional<Plan>& plan() const { return plan_; }
    PathRequest& request() { return request_; }
    std::size_t max_waypoints() const { return max_waypoints_; }

    /// Whether update() would change nothing.
    bool is_settled(glm::vec3 goal, std::uint64_t revision) const {
        return plan_ && plan_->goal == goal && plan_->reviewed == revision && !plan_->is_stale &&
               (plan_->end != PathEnd::stage || !leg_.is_last);
    }

    bool is_on_last_leg() const { return leg_.is_last; }

    /// Whether the body is this near to the last waypoint, with no other ahead.
    bool is_at_end(const Walker& walker, float distance) const {
        return plan_ && leg_.is_last && math::distance(walker.position, leg_.end) <= distance;
    }

    /// With a plan.
    float way_left(const Walker& walker) const {
        return math::distance(walker.position, leg_.end) + leg_.way_beyond;
    }

    float danger_ahead(const Walker& walker, const DangerField& dangers) const;

    /// The waypoints ahead, with their heights if they have any.
    std::span<const glm::vec3> path() const;

    void fields(Archive& archive) {
        inside(archive).plain(plan_, request_, waypoints_, with_heights_, follower_);
        archive.expect([&] {
            return plan_.has_value() != waypoints_.empty() && waypoints_.size() <= max_waypoints_ &&
                   with_heights_.size() <= max_waypoints_;
        });
        if (archive.is_reading()) {
            note_leg();
        }
    }

private:
    /// What most steps need of the waypoints, which they then need not load.
    struct Leg {
        glm::vec3 end{0};
        float way_beyond = 0;
        bool is_last = true;
    };

    void note_leg();
    glm::vec3 follow_closely(const Walker& walker, float radius, const SteeringLimits& limits,
                             float dt);
    std::span<const glm::vec3> ahead() const;
    void review(const Level& level, const Walker& walker);
    bool still_serves(const Level& level, const Walker& walker, glm::vec3 goal);
    void go_straight(const Level& level, const Walker& walker, glm::vec3 goal);
    void adopt(const Walker& walker, Plan plan);

    PathRequest request_;
    std::optional<Plan> plan_;
    PathFollower follower_;
    Leg leg_;
    UpAxis up_;
    std::uint32_t max_waypoints_;
    Waypoints waypoints_; ///< With no height.
    Waypoints with_heights_;
};

} // namespace wits::detail
