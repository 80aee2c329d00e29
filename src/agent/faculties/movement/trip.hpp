#pragma once

#include <wits/core/event.hpp>

#include "agent/faculties/caution/trip_dangers.hpp"
#include "agent/faculties/movement/avoider.hpp"
#include "agent/faculties/movement/course.hpp"
#include "agent/faculties/movement/failed_goals.hpp"
#include "agent/faculties/movement/link_crossing.hpp"
#include "agent/faculties/movement/placement.hpp"
#include "agent/faculties/movement/progress.hpp"

#include <cstdint>
#include <optional>

namespace wits::detail {

/// What an agent's movement reads and reports to in one update.
struct MoveContext {
    const World& world;
    const Crowd& crowd;
    double now;
    float dt;
    EventList& events;
    std::uint64_t& arrivals; ///< A counter.
};

/// An agent's walk to a goal, from its start to its arrival or failure. Between walks it remembers
/// how the latest ones ended, so that a task which asks again gets the same answer.
class Trip {
public:
    /// All three are the agent's own. `dangers` is null without Caution.
    Trip(const Placement& body, const Avoider& avoider, TripDangers* dangers,
         std::pmr::memory_resource* memory)
        : body_(body), avoider_(avoider), dangers_(dangers),
          course_(body.settings().max_waypoints, body.up(), memory) {}

    // For the publish, once the body has its new place.

    /// Drops the plan of a body that was thrown or teleported from `previous`.
    void notice_jump(const World& world, glm::vec3 previous);

    /// What held for a body of another size holds no more.
    void forget_ways();

    // For an update, in this order.

    /// Arrives, if the body is now within reach of the order's goal.
    void observe(const std::optional<MoveOrder>& order, const MoveContext& context);

    /// `moving` if the order can be carried out, and otherwise why not.
    MoveStatus status_of(const MoveOrder& order) const;
    void expire_failures(double now);

    // Each of these gives the velocity for one step.
    glm::vec3 walk(const MoveOrder& order, const MoveContext& context);
    glm::vec3 cross(const MoveContext& context);

    /// While it waits for a path or has nowhere to go. It may still give way to others.
    glm::vec3 stand(const MoveContext& context);

    void begin_step() { wish_ = glm::vec3(0); }
    void note_step(float distance) { stepped_ += distance; }

    /// Ends the walk with no event. It must not be on a link.
    void end();
    void abandon_link();
    void stop_resting() { rest_.reset(); }

    bool is_under_way() const { return destination_.has_value(); }

    // Null unless it is crossing a link, or resting at a goal.
    const Link* link() const { return crossing_ ? &crossing_->link : nullptr; }
    const glm::vec3* resting_at() const { return rest_ ? &rest_->goal : nullptr; }

    /// The velocity along its path, before avoidance.
    glm::vec3 wish() const { return wish_; }
    Course& course() { return course_; }

    /// Where it is going and by which way, and then how it is getting on.
    void route_fields(Archive& archive);
    void progress_fields(Archive& archive);

private:
    /// A goal that counts as reached while the body stays within a distance of it.
    struct Rest {
        glm::vec3 goal{0};
        float reach = 0;
        float distance = 0;
        void fields(Archive& archive) { archive(goal, reach, distance); }
    };

    struct Destination {
        glm::vec3 goal{0};
        MoveOptions options{};

        void fields(Archive& archive) {
            archive(goal, options);
            archive.expect([&] { return static_cast<bool>(options.validate()); });
        }
    };

    const Walker& walker() const { return body_.walker(); }

    bool is_on_course(const MoveOrder& order, const Level& level) const;
    bool is_as_near_as_the_crowd_allows(const MoveOrder& order, bool is_held_up,
                                        const MoveContext& context);
    void begin_if_new(const MoveOrder& order);
    bool finish_plan(const MoveOrder& order, const MoveContext& context);
    void arrive(const MoveOrder& order, const MoveContext& context, bool rests);
    void fail(const MoveOrder& order, MoveStatus status, const MoveContext& context);
    bool watch_progress(const MoveOrder& order, float speed, bool is_deflected,
                        const MoveContext& context);

    // What each publish reads comes first, and what is seldom read comes last.
    const Placement& body_;
    const Avoider& avoider_;
    TripDangers* dangers_;
    glm::vec3 wish_{0};
    float stepped_ = 0; ///< How far it was told to go since the last publish.
    float strayed_ = 0; ///< Seconds for which it was deflected since it last checked its course.
    std::optional<Rest> rest_;
    Course course_;
    std::optional<Destination> destination_; ///< Empty while it is going nowhere.
    std::optional<LinkCrossing> crossing_;
    Progress progress_;
    FailedGoals failed_;
};

} // namespace wits::detail
