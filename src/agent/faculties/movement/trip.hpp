#pragma once

#include <wits/core/event.hpp>

#include "agent/faculties/caution/trip_dangers.hpp"
#include "agent/faculties/movement/course.hpp"
#include "agent/faculties/movement/failed_goals.hpp"
#include "agent/faculties/movement/goal_motion.hpp"
#include "agent/faculties/movement/momentum.hpp"
#include "agent/faculties/movement/progress.hpp"
#include "agent/faculties/movement/reach.hpp"

#include <cstdint>
#include <optional>

namespace wits::detail {

/// What an agent's movement reads and reports to in one update.
struct MoveContext {
    const Level& level;
    const Reach& reach;
    double now;
    float dt;      ///< Of the step that it works out, which for a far agent is many updates.
    float elapsed; ///< Seconds since it last worked one out.
    EventList& events;
    std::uint64_t& arrivals; ///< A counter.
};

/// An agent's walk to a goal, from its start to its arrival or failure. Between walks it remembers
/// how the latest ones ended, so that a task which asks again gets the same answer.
class Trip {
public:
    /// What other bodies did to one step.
    struct Hindrance {
        bool is_deflected = false;
        bool is_held_up = false;
        bool is_queueing = false; ///< Whether walkers ahead of it are sorting themselves out.
        bool is_waiting = false;  ///< Whether that is so, or other walkers throng round it.
    };

    /// The first two are the agent's own. `dangers` is null without Caution.
    Trip(const Placement& body, TripDangers* dangers, bool avoids_bodies,
         std::pmr::memory_resource* memory, std::pmr::memory_resource* pool)
        : body_(body), dangers_(dangers), avoids_bodies_(avoids_bodies),
          course_(body.settings().max_waypoints, body.up(), memory, pool) {}

    // For the publish, once the body has its new place.

    /// A goal that it failed to reach is worth another try once the body has got past a wall.
    void review_failures(const Level& level, const Place& previous);

    /// What held for a body of another size, or with other keys, holds no more.
    void forget_ways();

    // For an update, in this order.

    /// Arrives, if the body is now within reach of the order's goal.
    void observe(const MoveOrder* order, const MoveContext& context);

    /// Whether status_of() may need to test the reach.
    bool is_near_goal(const MoveOrder& order) const {
        return walker().distance_to(order.goal) <=
               Reach::ground_range(walker(), order) + walker().tolerance;
    }

    /// `moving` if the order can be carried out, and otherwise why not. `reach` may be null.
    MoveStatus status_of(const MoveOrder& order, const Reach* reach);
    void expire_failures(double now);

    /// Brings the plan up to date. Returns whether the order is for a new goal.
    bool plan(const MoveOrder& order, const MoveContext& context, bool is_on_link);

    /// The link that the body has come to, and now begins to cross.
    std::optional<Link> take_link();

    /// Arrives or fails at the end of the plan. Returns whether there is a way left to follow.
    bool goes_on(const MoveOrder& order, const MoveContext& context);

    /// The velocity along the path, for one that goes on.
    glm::vec3 follow(const MoveOrder& order, const Momentum& momentum,
                     const MoveContext& context) const;

    /// How far it can go on at its top speed before it must brake, turn or see whether it is there.
    float steady_length(const MoveOrder& order, float dt) const;

    /// Whether it could be kept from its very goal by others that go there too.
    bool may_settle(const MoveOrder& order) const;

    /// Arrives, if a crowd has long kept the body from a goal close by. `has_company` says whether
    /// it touches one that already rests there.
    void settle(const MoveOrder& order, const Hindrance& hindrance, bool has_company,
                const MoveContext& context);

    /// Whether those that rest within its reach of the goal have long left it no room there.
    bool is_crowded_out(const MoveOrder& order) const {
        return order.options.reach > 0 && progress_.jostled_time() > body_.settings().patience;
    }

    /// Plans again, and then gives up, if the body is getting nowhere.
    void watch_progress(const MoveOrder& order, float speed, const Hindrance& hindrance,
                        const MoveContext& context);

    /// For a walk whose link the host did not cross.
    void give_up(const MoveContext& context);

    /// Ends the walk with no event.
    void end();
    void stop_resting() { rest_.reset(); }

    /// Null unless it is under way, or resting at a goal.
    const glm::vec3* goal() const { return destination_ ? &destination_->goal : nullptr; }
    const glm::vec3* resting_at() const { return rest_ ? &rest_->goal : nullptr; }
    void leave_rest() { rest_.reset(); }

    WalkFailure last_failure() const { return last_failure_; }
    Course& course() { return course_; }
    const Course& course() const { return course_; }

    void fields(Archive& archive);

private:
    /// A goal that it has arrived at, and has not gone far from since.
    struct Rest {
        glm::vec3 goal{0};
        float reach = 0;
        float distance = 0; ///< On the ground. The rest ends when the body is further off.
        glm::vec3 arrived_at{0};
        bool is_settled = false; ///< Whether the goal counts as reached, though it is out of reach.

        void fields(Archive& archive) { archive(goal, reach, distance, arrived_at, is_settled); }
    };

    const Walker& walker() const { return body_.walker(); }

    float fastest_speed(const MoveOrder& order, const Momentum& momentum, float dt) const;
    void finish_plan(const MoveOrder& order, const MoveContext& context);
    void arrive(const MoveOrder& order, const MoveContext& context, bool is_settled);
    void fail(const MoveOrder& order, WalkFailure reason, const MoveContext& context);

    // What each update reads comes first, and what is seldom read comes last.
    const Placement& body_;
    TripDangers* dangers_;
    bool avoids_bodies_;
    WalkFailure last_failure_ = WalkFailure::none;
    std::optional<Rest> rest_;
    std::optional<MoveOrder> destination_; ///< Empty while it is going nowhere.
    GoalMotion goal_motion_;
    Progress progress_;
    Course course_;
    FailedGoals failed_;
};

} // namespace wits::detail
