#pragma once

#include "agent/faculties/avoidance/right_of_way.hpp"
#include "agent/faculties/movement/avoider.hpp"
#include "agent/faculties/movement/escape.hpp"
#include "agent/faculties/movement/link_crossing.hpp"
#include "agent/faculties/movement/placement.hpp"
#include "agent/faculties/movement/trip.hpp"
#include "agent/faculties/movement/walk_memory.hpp"

#include <cstdint>
#include <optional>

namespace wits::detail {

/// Turns the orders of an agent's tasks into an Intent: it takes a Trip to a goal, holds a heading,
/// crosses a link, makes way for another, or stands. Its members refer to each other, so it stays
/// at one address.
class Navigator {
public:
    /// What it takes from the agent's other faculties. Each is null if the agent lacks that one.
    struct Helpers {
        const Avoidance* avoidance = nullptr;
        KnownMap* map = nullptr;
        TripDangers* dangers = nullptr;
        float eye_height = 0;
    };

    /// What one of its steps reads and reports to.
    struct Step {
        const World& world;
        const Crowd& crowd;
        const Entity& body;
        double now;
        float dt;
        EventList& events;
        std::uint64_t& arrivals; ///< A counter.
        Intent& intent;
        Glide& glide;
        float far_interval = 0; ///< Of its level of detail, if it is far.
    };

    /// The settings are the archetype's, which outlives it. `pool` is for what grows.
    Navigator(const Movement& settings, UpAxis up, const Place& foothold, const Helpers& helpers,
              std::pmr::memory_resource* memory, std::pmr::memory_resource* pool);
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    ~Navigator() = default;

    /// Takes the body's new place, in a publish.
    void prepare(const World& world, const Entity& body);

    /// The same from any thread. It does nothing and returns false if it would have to ask the host
    /// or to allocate.
    bool try_prepare(const World& world, const Entity& body);

    /// The same for one that glides, and so was left out of the publish. The glide may go on.
    void catch_up(const World& world, const Entity& body, Glide& glide, glm::vec3 velocity);

    /// Before the decision, so that the tasks learn of an arrival at once.
    void observe(const Step& step);
    bool is_near_goal() const { return goal_order() != nullptr && trip_.is_near_goal(*order_); }

    // For the decision.
    MoveStatus status_of(const MoveOrder& order, const Entity& body);
    std::optional<glm::vec3> way_out(const Escape::Flight& flight, const Entity& body);

    /// These hold until the next call.
    void set_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look);

    bool has_order(const MoveOrder& move) const { return order_ == move; }
    bool has_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look) const;

    /// Works out the intent, and starts a glide if that can stay as it is for a while.
    void steer(const Step& step);

    /// What its path or its heading asks for. It is zero for one that stands or makes way.
    glm::vec3 preferred_velocity() const { return preferred_; }

    /// The goal at which it has arrived, or beside which it waits for room. Otherwise null.
    const glm::vec3* resting_at() const;
    /// From now on it steps aside for another that is sent to the same point.
    void give_up_spot() { trip_.leave_rest(); }

    /// At the pace of its present order.
    float top_speed() const { return body_.limits(order_ ? order_->options.pace : 1).speed; }

    const Movement& settings() const { return body_.settings(); }
    const Walker& walker() const { return body_.walker(); }
    Level level_in(const World& world, const Entity& body) const {
        return body_.level_in(world, body);
    }
    bool is_on_link() const { return crossing_.has_value(); }
    Avoider& avoider() { return avoider_; }
    RightOfWay& right_of_way() { return right_of_way_; }
    Trip& trip() { return trip_; }
    Course& course() { return trip_.course(); }
    WalkMemory& walk_memory() { return walk_memory_; }

    void fields(Archive& archive);

private:
    /// One step's view of the level, which the parts share.
    struct Outlook {
        /// The step is `seconds` long, and the last was worked out `elapsed` ago.
        Outlook(const Navigator& navigator, const Step& step, float seconds, float elapsed)
            : level(navigator.level_in(step.world, step.body)),
              reach(step.world, level, navigator.body_, step.body, navigator.eye_height_),
              context{level, reach, step.now, seconds, elapsed, step.events, step.arrivals},
              around{step.world, level, step.crowd, navigator.walker()} {}

        Level level;
        Reach reach;
        MoveContext context;
        Avoider::Surroundings around;
    };

    /// For how long a velocity that it has just worked out stays right, this update included.
    struct GlidePlan {
        float seconds = 0;
        bool is_in_mid_walk = false;
    };

    const Link* link() const { return crossing_ ? &crossing_->link : nullptr; }
    const MoveOrder* goal_order() const { return order_ && !order_->heading ? &*order_ : nullptr; }

    void follow_body(const World& world, const Entity& body);
    void match_crossing(const Step& step, const Level& level);
    void end_crossing_if_over(const Step& step, const Outlook& outlook);
    bool plan_trip(const Step& step, const Outlook& outlook);
    CrowdAnswer walk(bool has_way, const Step& step, const Outlook& outlook);
    Wish follow_path(const Outlook& outlook);
    Wish hold_heading(const Step& step, const Outlook& outlook);
    Wish head_for(glm::vec3 point, const Step& step, float dt);
    void watch_trip(const Wish& wish, glm::vec3 velocity, const Step& step, const Outlook& outlook);
    glm::vec3 turned(const Intent& intent, float seconds) const;

    float step_length(const Step& step) const;
    GlidePlan plan_glide(const CrowdAnswer& answer, bool has_way, const Step& step,
                         const Outlook& outlook) const;
    void start_glide(const GlidePlan& plan, const Step& step, const Level& level);

    const World* world_ = nullptr; ///< That of its latest update, for the decision.
    float eye_height_;
    Placement body_;
    Momentum momentum_;
    glm::vec3 preferred_{0};
    float glided_seconds_ = 0; ///< Since it last steered.
    RightOfWay right_of_way_;
    Avoider avoider_;
    std::optional<MoveOrder> order_;
    std::optional<glm::vec3> look_;
    std::optional<LinkCrossing> crossing_;
    Trip trip_;
    Escape escape_;
    WalkMemory walk_memory_;
};

} // namespace wits::detail
