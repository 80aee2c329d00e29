#include "agent/faculties/movement/trip.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include <algorithm>
#include <cmath>

namespace wits::detail {

void Trip::review_failures(const Level& level, const Place& previous) {
    if (failed_.empty()) {
        return;
    }
    const WalkableSpace* space = level.space();
    const Place& place = walker().place;
    bool has_passed_wall = body_.has_jumped() || body_.is_airborne();
    if (space != nullptr && place) {
        has_passed_wall =
            !previous || (previous.point != place.point &&
                          !space->leads_to(previous, place.point, level.traveler, Margin::none));
    }
    failed_.review(level.revision, has_passed_wall);
}

void Trip::forget_ways() {
    course_.doubt_plan();
    course_.request() = {.trip = course_.request().trip + 1};
    failed_ = {};
}

void Trip::observe(const MoveOrder* order, const MoveContext& context) {
    if (rest_ && (walker().distance_to(rest_->goal) > rest_->distance ||
                  !body_.is_level_with(rest_->arrived_at) || body_.has_jumped())) {
        rest_.reset();
    }
    if (destination_ && order != nullptr && is_near_goal(*order) && context.reach.covers(*order)) {
        arrive(*order, context, false);
    }
}

MoveStatus Trip::status_of(const MoveOrder& order, const Reach* reach) {
    const bool is_resting = rest_ && rest_->reach == order.options.reach &&
                            math::distance(rest_->goal, order.goal) <= walker().tolerance;
    if ((is_resting && rest_->is_settled) ||
        (reach != nullptr && reach->covers(order, is_resting ? walker().tolerance : 0))) {
        return MoveStatus::arrived;
    }
    const WalkFailure failure = failed_.find(order, walker().tolerance);
    last_failure_ = failure != WalkFailure::none ? failure : last_failure_;
    return status_after(failure);
}

void Trip::expire_failures(double now) {
    const KnownMap* map = body_.map();
    failed_.expire(now,
                   map != nullptr ? std::optional(map->settings.retry_interval) : std::nullopt);
}

/// A goal that has moved a little is the same trip, and the old path serves until a new one comes.
bool Trip::plan(const MoveOrder& order, const MoveContext& context, bool is_on_link) {
    const bool is_new =
        !destination_ ||
        (destination_->goal != order.goal &&
         math::distance(destination_->goal, order.goal) > walker().distance_to(order.goal) / 2) ||
        destination_->options.get_close != order.options.get_close;
    if (is_new) {
        end();
        rest_.reset();
        progress_ = Progress(walker().position);
        if (dangers_ != nullptr) {
            dangers_->planned_with = {};
        }
    } else if (destination_->goal != order.goal) {
        progress_.forget_way();
    }
    // A way to a thing leads right up to it, where a way to its place ends short of a solid one.
    if (!is_new && order.target && !destination_->target && course_.plan() &&
        course_.plan()->end == PathEnd::dead_end) {
        course_.doubt_plan();
    }
    destination_ = order;
    const float top_speed = body_.limits(order.options.pace).speed;
    goal_motion_.observe(order.goal, context.now, 4 * top_speed);
    if (!is_on_link) {
        course_.mend(context.level, body_, top_speed * context.dt, context.elapsed);
    }
    if (dangers_ != nullptr && context.level.space() != nullptr) {
        dangers_->review(course_, walker(), order.goal, *context.level.space());
    }
    course_.update(context.level, walker(), order);
    return is_new;
}

/// It waits for the answer to a request that is open, as the link may have been locked since.
std::optional<Link> Trip::take_link() {
    const float margin =
        std::max(walker().tolerance, walker().radius / (avoids_bodies_ ? 1.0F : 2));
    if (!course_.plan() || !course_.plan()->link || !course_.is_at_end(walker(), margin) ||
        course_.request().is_open || body_.is_airborne()) {
        return std::nullopt;
    }
    const Link link = *course_.plan()->link;
    course_.take_link(link);
    progress_ = Progress(link.to);
    return link;
}

bool Trip::goes_on(const MoveOrder& order, const MoveContext& context) {
    if (!course_.plan()) {
        return false;
    }
    const PathEnd end = course_.plan()->end;
    const bool is_crowded = avoids_bodies_ && end != PathEnd::goal;
    const float margin = std::max(walker().tolerance, is_crowded ? walker().radius : 0);
    if (end == PathEnd::stage || end == PathEnd::link ||
        (course_.plan()->leads_on && !course_.is_at_end(walker(), margin))) {
        return true;
    }
    if (course_.request().is_open || body_.is_airborne()) {
        // A body that lands elsewhere may find a way from there.
        if (end != PathEnd::goal && !course_.request().is_open) {
            course_.drop_plan();
        }
        return end == PathEnd::goal;
    }
    finish_plan(order, context);
    return course_.plan().has_value();
}

void Trip::finish_plan(const MoveOrder& order, const MoveContext& context) {
    const Course::Plan plan = *course_.plan();
    const Level& level = context.level;
    if (plan.end == PathEnd::goal) {
        const WalkableSpace* space = level.space();
        const glm::vec3 end = course_.corridor().ahead().back();
        const bool is_on_its_floor =
            space == nullptr || space->are_on_one_floor(walker().foot(), end);
        if (!is_on_its_floor) {
            fail(order, WalkFailure::no_floor_under_agent, context);
        } else if (context.reach.is_content(order)) {
            arrive(order, context, true);
        } else {
            fail(order, WalkFailure::out_of_reach, context);
        }
    } else if ((plan.leads_on && plan.searched != level.revision) ||
               (level.learned_space && body_.map()->memory.doubt())) {
        course_.drop_plan(); // A door may have opened, so it searches once more from here.
    } else {
        fail(order, plan.end == PathEnd::gave_up ? WalkFailure::search_gave_up : plan.failure,
             context);
    }
}

/// It brakes to come to rest at the way's end, or just within reach, unless the goal is moving off.
/// Before a sharp corner it slows so far that a body with inertia swings out by about its radius.
float Trip::fastest_speed(const MoveOrder& order, const Momentum& momentum, float dt) const {
    const SteeringLimits limits = body_.limits(order.options.pace);
    const Corridor& corridor = course_.corridor();
    const float way_left = corridor.way_left(walker());
    const float stopping_room = limits.speed * (2 * dt + limits.speed / limits.acceleration);
    const float range = Reach::ground_range(walker(), order);
    float wanted = limits.speed;
    if (const float corner = corridor.to_corner(walker());
        corner < stopping_room && corridor.sharpness() > 0 && walker().radius > 0) {
        const float room = walker().radius / (corridor.sharpness() * corridor.sharpness());
        wanted = std::min(wanted, std::sqrt(2 * limits.acceleration * (room + corner)));
    }
    const PathEnd end = course_.plan()->end;
    if (way_left > stopping_room + range || (end == PathEnd::link && !course_.plan()->is_stale)) {
        return momentum.speed_toward(wanted, limits, dt);
    }
    const glm::vec3 onward =
        math::direction_of(flatten(order.goal - walker().position, walker().up));
    const float receding =
        end == PathEnd::goal ? std::max(math::dot(goal_motion_.velocity(), onward), 0.0F) : 0;
    const float rise = height_of(order.goal - walker().position, walker().up);
    const float level_range = std::sqrt(std::max(range * range - rise * rise, 0.0F));
    if (end == PathEnd::goal && way_left > level_range && level_range > walker().tolerance) {
        const float room = way_left - level_range + walker().tolerance;
        wanted = std::min(wanted, receding + braking_speed(room, limits.acceleration, dt));
    }
    return std::min(momentum.speed_toward(wanted, limits, dt),
                    receding + braking_speed(way_left, limits.acceleration, dt));
}

glm::vec3 Trip::follow(const MoveOrder& order, const Momentum& momentum,
                       const MoveContext& context) const {
    const float speed = fastest_speed(order, momentum, context.dt);
    const glm::vec3 aim = course_.corridor().aim(context.level, walker(), speed * context.dt);
    const glm::vec3 offset = flatten(aim - walker().position, walker().up);
    const float distance = math::length(offset);
    return distance > speed * context.dt ? offset / distance * speed : offset / context.dt;
}

float Trip::steady_length(const MoveOrder& order, float dt) const {
    const Corridor& corridor = course_.corridor();
    if (corridor.is_finding_way_back()) {
        return 0;
    }
    const SteeringLimits limits = body_.limits(order.options.pace);
    const float stride = limits.speed * dt;
    const float braking_way = limits.speed * limits.speed / (2 * limits.acceleration);
    const float sharpness = std::max(corridor.sharpness(), 1e-3F);
    const float before_corner =
        std::max(braking_way - walker().radius / (sharpness * sharpness), stride);
    const float before_goal = Reach::ground_range(walker(), order) + braking_way + stride;
    return std::min({corridor.to_corner(walker()) - before_corner,
                     corridor.way_left(walker()) - before_goal,
                     walker().distance_to(order.goal) - before_goal});
}

/// The rest of its way may bend a little, as it does past the end of a wall. Behind a wall it is
/// not near the goal, whoever rests on the other side.
bool Trip::may_settle(const MoveOrder& order) const {
    const Corridor& corridor = course_.corridor();
    const bool is_nearly_straight =
        corridor.is_on_last_leg() ||
        corridor.way_left(walker()) <=
            1.2F * walker().distance_to(order.goal) + 2 * walker().scale();
    return !(order.target && order.target->is_quarry) && is_nearly_straight &&
           course_.plan()->end == PathEnd::goal;
}

/// Several that come at once can keep each other off the very spot, and one can circle the rest.
void Trip::settle(const MoveOrder& order, const Hindrance& hindrance, bool has_company,
                  const MoveContext& context) {
    if (order.options.reach > 0) {
        progress_.add_jostling(has_company ? context.elapsed : 0);
        return; // It must not say that it is within reach, so it will wait.
    }
    const bool is_close = has_company || walker().distance_to(order.goal) <= 4 * walker().radius;
    const float jostled =
        progress_.add_jostling(is_close && !hindrance.is_queueing ? context.elapsed : 0);
    // One that gave up at the first touch would lengthen a queue, where it could have gone round.
    if (is_close &&
        jostled > body_.settings().patience * (hindrance.is_held_up && has_company ? 0.5F : 1)) {
        arrive(order, context, true);
    }
}

/// A jam takes longer to clear than a wall takes to prove itself one.
void Trip::watch_progress(const MoveOrder& order, float speed, const Hindrance& hindrance,
                          const MoveContext& context) {
    const float patience = body_.settings().patience;
    float pace_of_time = hindrance.is_deflected ? 0.2F : 1;
    pace_of_time = hindrance.is_waiting || body_.is_airborne() ? 0 : pace_of_time;
    Progress::Verdict verdict =
        progress_.check_body(walker().position, speed, pace_of_time * context.elapsed, patience);
    if (hindrance.is_deflected || hindrance.is_waiting) {
        const float way_left = course_.corridor().way_left(walker());
        // Of a group that gets close to an unreachable goal, only one can have the nearest spot.
        const bool is_in_dead_end = course_.plan() && course_.plan()->end == PathEnd::dead_end &&
                                    !course_.request().is_open && way_left < 32 * walker().radius;
        float weight = hindrance.is_waiting ? 0.125F : 1;
        weight = is_in_dead_end ? 10 : weight;
        if (progress_.time_without_gain(way_left, walker().radius, weight * context.elapsed) >
            20 * patience) {
            if (is_in_dead_end) {
                finish_plan(order, context);
                return;
            }
            verdict = Progress::Verdict::stuck;
        }
    }
    if (verdict == Progress::Verdict::stuck) {
        fail(order, WalkFailure::stuck, context);
    } else if (verdict == Progress::Verdict::stalled) {
        course_.drop_plan();
    }
}

void Trip::give_up(const MoveContext& context) {
    if (destination_) {
        fail(MoveOrder(*destination_), WalkFailure::stuck, context);
    }
}

void Trip::end() {
    if (destination_) {
        destination_.reset();
        course_.cancel();
        if (KnownMap* map = body_.map()) {
            map->memory.settle();
        }
    }
}

/// In a crowd, the goal still counts as reached while others jostle the body near it.
void Trip::arrive(const MoveOrder& order, const MoveContext& context, bool is_settled) {
    const bool is_jostled = avoids_bodies_ && order.options.reach == 0 && !order.target;
    if (is_settled || avoids_bodies_) {
        const float leeway = 2 * walker().tolerance + (is_jostled ? 4 * walker().radius : 0);
        rest_ = {order.goal, order.options.reach, walker().distance_to(order.goal) + leeway,
                 walker().position, is_settled || is_jostled};
    }
    ++context.arrivals;
    context.events.push_back({.kind = events::arrived, .position = order.goal});
    end();
}

void Trip::fail(const MoveOrder& order, WalkFailure reason, const MoveContext& context) {
    last_failure_ = reason;
    failed_.add(order, reason, context.now, course_.plan().value_or(Course::Plan{}).searched);
    const bool is_unreachable = status_after(reason) == MoveStatus::unreachable;
    context.events.push_back(
        {.kind = is_unreachable ? events::unreachable : events::stuck, .position = order.goal});
    end();
}

void Trip::fields(Archive& archive) {
    inside(archive).plain(destination_, rest_, goal_motion_, progress_, last_failure_);
    archive(failed_, course_);
    if (dangers_ != nullptr) {
        archive(dangers_->planned_with);
    }
}

} // namespace wits::detail
