// One walk to a goal, from its start to its arrival or failure.

#include "agent/navigator.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {

constexpr float seconds_between_rejoins = 0.1F;

/// Whether the goal, the level and the plan are as they were, and the end is not near.
inline bool Navigator::is_on_course(const MoveOrder& order, const Level& level) const {
    return trip_ && trip_->goal == order.goal && trip_->options == order.options && !dangers_ &&
           course_.is_settled(order.goal, level.revision) &&
           !course_.is_at_end(walker_, std::max(walker_.tolerance, walker_.radius));
}

glm::vec3 Navigator::walk(const MoveOrder& order, const Stride& stride) {
    Level level = level_in(stride.world);
    if (!is_on_course(order, level)) {
        begin_trip_if_new(order);
        heed_dangers(order, stride);
        level = level_in(stride.world);
        course_.update(level, walker_, order);
        if (!course_.plan() || finish_plan(order, stride)) {
            return stand(stride);
        }
    }

    const SteeringLimits most = limits(order.options.pace);
    const glm::vec3 preferred = course_.follow(level, walker_, most, stride.dt);
    glm::vec3 velocity = preferred;
    if (avoider_.avoids_bodies() && stride.dt > 0) {
        velocity = avoider_.keep_clear(stride.world, stride.crowd, walker_, preferred, most.speed,
                                       stride.dt, distance_to(order.goal) / most.speed);
    }

    const bool is_deflected = math::distance(velocity, preferred) > most.speed / 20;
    const bool is_held_up = math::dot(velocity, preferred) < math::length_squared(preferred) / 4;
    if (is_deflected && is_as_near_as_the_crowd_allows(order, is_held_up, stride)) {
        arrive(order, stride, true);
        return stand(stride);
    }
    strayed_ += is_deflected ? stride.dt : 0;
    if (is_deflected && (is_held_up || strayed_ >= seconds_between_rejoins)) {
        strayed_ = 0;
        course_.rejoin(level, walker_);
    }
    if (!watch_progress(order, math::length(preferred), is_deflected, stride)) {
        return stand(stride);
    }
    wish_ = preferred;
    return velocity;
}

/// Returns whether the plan stands.
bool Navigator::watch_progress(const MoveOrder& order, float speed, bool is_deflected,
                               const Stride& stride) {
    // A jam takes longer to clear than a wall takes to prove itself one.
    const float patience = movement().patience;
    Progress::Verdict verdict = progress_.check_body(
        walker_.position, speed, is_deflected ? stride.dt / 5 : stride.dt, patience);
    if (is_deflected && progress_.time_without_gain(course_.way_left(walker_), walker_.radius,
                                                    stride.dt) > 20 * patience) {
        verdict = Progress::Verdict::stuck;
    }
    if (verdict == Progress::Verdict::stuck) {
        fail(order, MoveStatus::stuck, stride);
    } else if (verdict == Progress::Verdict::stalled) {
        course_.drop_plan();
    }
    return verdict == Progress::Verdict::fine;
}

bool Navigator::is_as_near_as_the_crowd_allows(const MoveOrder& order, bool is_held_up,
                                               const Stride& stride) {
    if (order.options.reach > 0 || !course_.is_on_last_leg() ||
        course_.plan()->end != PathEnd::goal) {
        return false;
    }
    // Several that come at once can keep each other off the very spot, and one can circle the rest.
    const bool has_company = avoider_.touches_body_resting_at(stride.crowd, order.goal);
    const bool is_close = has_company || distance_to(order.goal) <= 4 * walker_.radius;
    const float jostled = progress_.add_jostling(is_close ? stride.dt : 0);
    // One that gave up at the first touch would lengthen a queue, where it could have gone round.
    return jostled > movement().patience * (is_held_up && has_company ? 0.5F : 1);
}

/// A goal that has moved a little is the same trip, and the old path serves until a new one comes.
void Navigator::begin_trip_if_new(const MoveOrder& order) {
    const float way = math::distance(walker_.position, flatten(order.goal, up_));
    if (!trip_ || math::distance(trip_->goal, order.goal) > way / 2 ||
        trip_->options.get_close != order.options.get_close) {
        end_trip();
        rest_.reset();
        progress_ = Progress(walker_.position);
        if (dangers_) {
            *dangers_ = {};
        }
    } else if (trip_->goal != order.goal) {
        progress_.forget_way();
    }
    trip_ = {order.goal, order.options};
}

void Navigator::end_trip() {
    if (trip_) {
        trip_.reset();
        course_.cancel();
        if (map_) {
            map_->memory.settle();
        }
    }
}

void Navigator::heed_dangers(const MoveOrder& order, const Stride& stride) {
    if (!dangers_ || course_.request().is_open || level_in(stride.world).grid == nullptr) {
        return;
    }
    // It cannot keep away from what it is going to.
    DangerField present;
    for (const Danger& danger : stride.dangers->dangers()) {
        if (math::length(flatten(order.goal - danger.center, up_)) > danger.radius) {
            present.add(danger);
        }
    }
    const float tolerated =
        1.1F * course_.danger_ahead(walker_, *dangers_) + stride.world.grid().settings().cell_size;
    if (!course_.plan() || course_.danger_ahead(walker_, present) > tolerated) {
        // What it has forgotten still counts on this trip, or it could shuttle between two dangers.
        for (const Danger& earlier : dangers_->dangers()) {
            if (present.cost_at(earlier.center, up_) == 0) {
                present.add(earlier);
            }
        }
        *dangers_ = present;
        course_.mark_stale();
    }
}

/// Returns whether the body is at the end of its plan.
bool Navigator::finish_plan(const MoveOrder& order, const Stride& stride) {
    const Course::Plan plan = *course_.plan();
    const Level level = level_in(stride.world);
    const bool is_crowded = avoider_.avoids_bodies() && plan.end != PathEnd::goal;
    const float margin = std::max(walker_.tolerance, is_crowded ? walker_.radius : 0);
    if (plan.end == PathEnd::stage || !course_.is_at_end(walker_, margin)) {
        return false;
    }
    if (plan.link) {
        const float seconds =
            math::distance(plan.link->from, plan.link->to) / limits(order.options.pace).speed;
        crossing_ = {*plan.link, seconds + 5 * movement().patience,
                     walker_.height - height_of(plan.link->from, up_)};
        return true;
    }
    if (course_.request().is_open) {
        return plan.end != PathEnd::goal;
    }
    if (plan.end == PathEnd::goal) {
        // A Pathfinder may end its way beside the goal, where the body has room.
        if (level.asks_host) {
            arrive(order, stride, true);
        }
        return level.asks_host;
    }
    if (level.grid != nullptr && distance_to(order.goal) <= walker_.extent(*level.grid) &&
        stride.world.can_walk(walker_.position, order.goal)) {
        arrive(order, stride, true);
    } else if ((plan.leads_on && plan.searched != level.revision) ||
               (map_ && map_->memory.doubt())) {
        course_.drop_plan(); // A door may have opened, so it searches once more from here.
    } else {
        fail(order,
             plan.end == PathEnd::gave_up ? MoveStatus::out_of_nodes : MoveStatus::unreachable,
             stride);
    }
    return true;
}

void Navigator::arrive(const MoveOrder& order, const Stride& stride, bool rests) {
    if (rests) {
        const float distance = math::distance(walker_.position, flatten(order.goal, up_));
        const float leeway =
            avoider_.avoids_bodies() && order.options.reach == 0 ? 4 * walker_.radius : 0;
        rest_ = {order.goal, order.options.reach, distance + walker_.tolerance + leeway};
    }
    ++stride.arrivals;
    stride.events.push_back({.kind = events::arrived, .position = order.goal});
    end_trip();
}

void Navigator::fail(const MoveOrder& order, MoveStatus status, const Stride& stride) {
    failed_.add({order.goal, order.options.reach, stride.now,
                 course_.plan().value_or(Course::Plan{}).searched, status,
                 order.options.get_close});
    stride.events.push_back(
        {.kind = status == MoveStatus::stuck ? events::stuck : events::unreachable,
         .position = order.goal});
    end_trip();
}

} // namespace wits::detail
