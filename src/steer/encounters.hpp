#pragma once

// The limits that neighbors put on a velocity, four neighbors at a time. The loose ones are those
// of van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance" (2011). They can
// contradict each other in a dense crowd, so firm ones keep each body within its share of every gap
// for one step.

#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/lanes.hpp>
#include <wits/steer/avoidance.hpp>

#include "steer/crowd_manner.hpp"
#include "steer/velocity_program.hpp"

#include <array>

namespace wits::detail {

/// Seconds in which bodies that overlap, or one that is in a wall, try to get clear.
inline constexpr float parting_time = 0.2F;

/// Bodies try to stay this many times their radii apart, which loosens a jam.
inline constexpr float elbow_room = 1.08F;

/// Four vectors on the ground.
struct GroundLanes {
    Lanes x;
    Lanes y;

    Lanes dot(const GroundLanes& other) const { return times(x, other.x) + times(y, other.y); }
    GroundLanes left() const { return {all_lanes(0) - y, x}; }
    GroundLanes operator*(Lanes factor) const { return {times(x, factor), times(y, factor)}; }
    GroundLanes operator-(const GroundLanes& other) const { return {x - other.x, y - other.y}; }
};

/// Up to `speed` along `direction`.
struct SpeedLimits {
    GroundLanes direction;
    Lanes speed;

    static SpeedLimits if_less(Lanes a, Lanes b, const SpeedLimits& then,
                               const SpeedLimits& otherwise) {
        return {{detail::if_less(a, b, then.direction.x, otherwise.direction.x),
                 detail::if_less(a, b, then.direction.y, otherwise.direction.y)},
                detail::if_less(a, b, then.speed, otherwise.speed)};
    }
};

/// One body and its neighbors.
class Encounters {
public:
    Encounters(glm::vec2 velocity, float priority, float horizon, float dt)
        : velocity_{all_lanes(velocity.x), all_lanes(velocity.y)}, priority_(all_lanes(priority)),
          per_horizon_(all_lanes(1 / std::max(horizon, dt))), dt_(dt) {}

    /// `offset` is not zero, and `radius` is that of both together.
    void add(glm::vec2 offset, glm::vec2 velocity, float radius, float priority) {
        offset_x_[size_] = offset.x;
        offset_y_[size_] = offset.y;
        velocity_x_[size_] = velocity.x;
        velocity_y_[size_] = velocity.y;
        radii_[size_] = radius;
        priorities_[size_++] = priority;
    }

    /// A loose limit that the wish breaks counts only if `can_meet(neighbor)`.
    template <class CanMeet>
    void add_limits_to(VelocityProgram& program, glm::vec2 wish, CanMeet can_meet) {
        const std::size_t count = size_;
        while (size_ % lane_count != 0) {
            add({math::largest_input, 0}, {0, 0}, 0, 0);
        }
        for (std::size_t first = 0; first < count; first += lane_count) {
            const Four four = load(first);
            const SpeedLimits loose =
                SpeedLimits::if_less(four.distance, four.roomy, part(four), pass(four));
            const Lanes firm = share_of_gap(four);
            for (std::size_t i = 0; i < std::min(lane_count, count - first); ++i) {
                const glm::vec2 direction(loose.direction.x[i], loose.direction.y[i]);
                if (dot2(direction, wish) <= loose.speed[i] || can_meet(first + i)) {
                    program.add_loose(direction, loose.speed[i]);
                }
                program.add_firm({four.toward.x[i], four.toward.y[i]}, firm[i]);
            }
        }
    }

    /// After add_limits_to(). A neighbor that changes its velocity makes allowance for this body's,
    /// so half of the top speed is margin enough for that.
    void find_safe_times(glm::vec2 velocity, float top_speed, CrowdAnswer& answer) const {
        const Lanes zero = all_lanes(0);
        const GroundLanes own{all_lanes(velocity.x), all_lanes(velocity.y)};
        Lanes if_kept = all_lanes(math::largest_input);
        Lanes if_changed = if_kept;
        for (std::size_t first = 0; first < size_; first += lane_count) {
            const Four four = load(first);
            const Lanes gap = four.distance - four.radius;
            const Lanes theirs =
                at_least(zero - four.velocity.dot(four.toward), zero) + all_lanes(top_speed / 2);
            if_kept = at_most(gap / (theirs + at_least(own.dot(four.toward), zero)), if_kept);
            if_changed = at_most(gap / (theirs + all_lanes(top_speed)), if_changed);
        }
        answer.safe_if_kept = std::min({if_kept[0], if_kept[1], if_kept[2], if_kept[3]});
        answer.safe_if_changed =
            std::min({if_changed[0], if_changed[1], if_changed[2], if_changed[3]});
    }

private:
    struct Four {
        GroundLanes offset;
        GroundLanes toward;
        GroundLanes velocity; ///< Theirs.
        Lanes distance;
        Lanes radius;
        Lanes roomy; ///< The radius with elbow room.
        Lanes priority;
        Lanes duty; ///< Its own share of giving way.
    };

    Four load(std::size_t first) const {
        const GroundLanes offset{load_lanes(&offset_x_[first]), load_lanes(&offset_y_[first])};
        const Lanes distance = root_of(offset.dot(offset));
        const Lanes radius = load_lanes(&radii_[first]);
        const Lanes priority = load_lanes(&priorities_[first]);
        const Lanes both = at_least(priority + priority_, all_lanes(1e-30F));
        return {.offset = offset,
                .toward = offset * (all_lanes(1) / distance),
                .velocity = {load_lanes(&velocity_x_[first]), load_lanes(&velocity_y_[first])},
                .distance = distance,
                .radius = radius,
                .roomy = times(radius, all_lanes(elbow_room)),
                .priority = priority,
                .duty = if_less(all_lanes(0), priority, priority / both, all_lanes(1))};
    }

    /// One that follows another gets nearly all of the gap. Both work out the same two shares.
    Lanes share_of_gap(const Four& four) const {
        const Lanes zero = all_lanes(0);
        const Lanes least = times(four.radius, all_lanes(0.05F)) + all_lanes(1e-30F); // Per second.
        const Lanes own = at_least(velocity_.dot(four.toward), zero) + least;
        const Lanes theirs = at_least(zero - four.velocity.dot(four.toward), zero) + least;
        const Lanes share = if_less(zero, four.priority, own / (own + theirs), all_lanes(1));
        return times(times(share, four.distance - four.radius), all_lanes(1 / dt_));
    }

    /// For those that are too near already.
    SpeedLimits part(const Four& four) const {
        const Lanes closing = (velocity_ - four.velocity).dot(four.toward);
        const Lanes parting =
            times(four.roomy - four.distance, all_lanes(1 / std::max(dt_, parting_time)));
        return {four.toward, velocity_.dot(four.toward) - times(four.duty, closing + parting)};
    }

    /// The relative velocities that would collide form a cone with a round tip. The limit runs
    /// along its border where that is nearest to the present one.
    WITS_ALWAYS_INLINE SpeedLimits pass(const Four& four) const {
        const Lanes zero = all_lanes(0);
        const Lanes one = all_lanes(1);
        const GroundLanes relative = velocity_ - four.velocity;
        const GroundLanes from_tip = relative - four.offset * per_horizon_;
        const Lanes to_tip = at_least(root_of(from_tip.dot(from_tip)), all_lanes(1e-18F));
        const SpeedLimits at_tip{from_tip * (zero - one / to_tip),
                                 times(four.roomy, per_horizon_) - to_tip};

        const Lanes sine = at_most(four.roomy / four.distance, one);
        const Lanes cosine = root_of(one - times(sine, sine));
        const Lanes side = if_less(four.toward.left().dot(from_tip), zero, zero - cosine, cosine);
        const GroundLanes inward = four.toward * sine - four.toward.left() * side;
        const SpeedLimits at_side{inward, relative.dot(inward)};

        // So far `speed` is how deep the present velocity lies in the cone.
        const SpeedLimits border =
            SpeedLimits::if_less(sine, at_tip.direction.dot(four.toward), at_tip, at_side);
        const Lanes right = if_less(zero, four.priority, one - four.duty, one);
        const Lanes change = times(border.speed, if_less(zero, border.speed, four.duty, right));
        return {border.direction, velocity_.dot(border.direction) - change};
    }

    using Column = std::array<float, Avoidance::max_neighbors>;

    GroundLanes velocity_;
    Lanes priority_;
    Lanes per_horizon_;
    float dt_;
    Column offset_x_;
    Column offset_y_;
    Column velocity_x_;
    Column velocity_y_;
    Column radii_;
    Column priorities_;
    std::size_t size_ = 0;
};

} // namespace wits::detail
