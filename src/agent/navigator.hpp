#pragma once

#include <wits/agent/movement.hpp>
#include <wits/core/event.hpp>
#include <wits/core/ground.hpp>
#include <wits/nav/grid.hpp>
#include <wits/nav/smooth.hpp>
#include <wits/steer/steering.hpp>
#include <wits/world/entity.hpp>

#include "agent/failed_goals.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// The grid that agents walk on, and how many times it has changed.
struct Level {
    const Grid& grid;
    std::uint64_t revision;
    std::uint64_t replaced_at;
};

/// Where a path leads.
enum class PathEnd : std::uint8_t {
    goal,
    dead_end, ///< As near to the goal as one can get.
    gave_up,  ///< The search ran out of nodes without coming any nearer.
    stage,    ///< Part of the way: there was no room for the rest.
};

/// An agent's wish for a path, which the PathService reads at each publish.
struct PathRequest {
    bool is_open = false;
    std::uint32_t trip = 0;          ///< Changes when a search under way has become useless.
    std::uint64_t waiting_since = 0; ///< The publish that first saw it, or 0.
    glm::vec3 goal{0};

    void fields(Archive& archive) { archive(is_open, trip, waiting_since, goal); }
};

/// Turns the orders of an agent's tasks into an Intent. All its points have no height.
class Navigator {
public:
    struct Order {
        glm::vec3 goal{0};
        MoveOptions options{};
        void fields(Archive& archive) { archive(goal, options); }
    };

    Navigator(const Movement& movement, UpAxis up, std::pmr::memory_resource* memory);

    /// Takes the body's new place, before the decision.
    void observe(const Entity& body, const Level& level, EventList& events);

    /// `moving` if the order can be carried out, and otherwise why not.
    MoveStatus status_of(const Order& order) const;

    /// These hold until the next call.
    void set_orders(const std::optional<Order>& move, std::optional<glm::vec3> look);

    void expire_failures(double now) { failed_.expire(now); }

    void steer(const Level& level, double now, float dt, Intent& intent, EventList& events);

    /// Answers the request with the result of a search that began at grid revision `revision`.
    void take_path(const Grid& grid, std::span<const Cell> cells, glm::vec3 position,
                   glm::vec3 goal, PathEnd end, std::uint64_t revision);

    PathRequest& request() { return request_; }
    std::span<const glm::vec3> waypoints_ahead() const;

    void fields(Archive& archive);

private:
    struct Plan {
        glm::vec3 goal{0};
        PathEnd end = PathEnd::goal;
        std::uint64_t searched = 0; ///< The grid's revision when the search began.
        std::uint64_t reviewed = 0; ///< And when the waypoints were last known to be good.
        bool leads_on = true;       ///< False if the search found no better cell than its start.
        void fields(Archive& archive) { archive(goal, end, searched, reviewed, leads_on); }
    };

    /// How far the body came in a stretch of time, against how far it was told to go.
    struct Progress {
        glm::vec3 start{0};
        float seconds = 0;
        float ordered = 0;
        bool stalled_before = false;
        void fields(Archive& archive) { archive(start, seconds, ordered, stalled_before); }
    };

    bool is_within_reach(const Order& order) const;
    SteeringLimits limits(float pace) const;
    float clearance(const Grid& grid) const;

    glm::vec3 walk(const Order& order, const Level& level, double now, float dt, EventList& events);
    void begin_trip_if_new(glm::vec3 goal);
    void end_trip();
    void drop_plan();
    void fail(const Order& order, MoveStatus status, double now, EventList& events);
    void update_plan(const Level& level, glm::vec3 goal);
    void review_plan(const Level& level);
    bool has_drifted(const Grid& grid, glm::vec3 planned, glm::vec3 goal) const;
    void go_straight(glm::vec3 goal, std::uint64_t revision);
    bool has_stalled(glm::vec3 velocity, float dt);
    glm::vec3 turn(glm::vec3 facing, glm::vec3 velocity, float dt) const;

    const Movement& movement_; ///< In the archetype, which the agent keeps alive.
    UpAxis up_;
    glm::vec3 position_{0};
    float radius_ = 0;
    float tolerance_ = 0; ///< Nearer than this is there.

    std::optional<Order> order_;
    std::optional<glm::vec3> look_;
    std::optional<glm::vec3> trip_goal_; ///< Empty while it is going nowhere.
    std::optional<Plan> plan_;
    FailedGoals failed_;
    PathRequest request_;
    Waypoints waypoints_;
    PathFollower follower_;
    Progress progress_;
};

} // namespace wits::detail
