#include "agent/faculties/movement/navigator.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

/// Turns a facing toward a direction by at most `most` radians.
glm::vec3 turn_toward(glm::vec3 facing, glm::vec3 direction, float most, UpAxis up) {
    const glm::vec3 wanted = math::direction_of(direction, facing);
    if (wanted == facing) {
        return facing;
    }
    const glm::vec2 from = to_ground(facing, up);
    const glm::vec2 to = to_ground(wanted, up);
    const float sine = from.x * to.y - from.y * to.x;
    const float cosine = from.x * to.x + from.y * to.y;
    if (std::abs(sine) < most * cosine) { // An angle is less than its tangent.
        return wanted;
    }
    const float angle = math::atan2(sine, cosine);
    if (std::abs(angle) <= most) {
        return wanted;
    }
    return from_heading(heading_of(facing, up) + std::copysign(most, angle), up);
}

/// With long steps, a body can circle an aim that is one step away, and never slow down.
bool is_held_up(const Wish& wish, glm::vec3 velocity, float dt) {
    const float wished = math::length_squared(wish.velocity);
    return math::dot(velocity, wish.velocity) < wished / 4 ||
           (wish.seconds_left <= dt && math::length_squared(wish.velocity - velocity) > wished / 2);
}

} // namespace

Navigator::Navigator(const Movement& settings, UpAxis up, const Place& foothold,
                     const Helpers& helpers, std::pmr::memory_resource* memory,
                     std::pmr::memory_resource* pool)
    : eye_height_(helpers.eye_height),
      body_(settings, up, foothold, helpers.map,
            helpers.dangers != nullptr ? &helpers.dangers->planned_with : nullptr),
      avoider_(helpers.avoidance, settings.speed, memory),
      trip_(body_, helpers.dangers, helpers.avoidance != nullptr, memory, pool),
      walk_memory_(settings.speed, pool) {}

void Navigator::prepare(const World& world, const Entity& body) {
    if (body_.fit_to(world, body)) {
        trip_.forget_ways();
        walk_memory_.clear();
    }
    if (inside(world).asks_host_for_paths()) {
        avoider_.fetch_edges(world, body, avoider_.avoids_bodies() || (order_ && order_->heading));
    }
    follow_body(world, body);
}

bool Navigator::try_prepare(const World& world, const Entity& body) {
    if (!body_.fits(world, body)) {
        return false;
    }
    follow_body(world, body);
    return true;
}

void Navigator::follow_body(const World& world, const Entity& body) {
    if (body_.note_tags(world, body)) {
        trip_.forget_ways();
        walk_memory_.clear();
    }
    const Place previous = walker().place;
    const Level level = level_in(world, body);
    body_.move_to(level, body, link());
    trip_.review_failures(level, previous);
}

void Navigator::observe(const Step& step) {
    world_ = &step.world;
    if (order_ && order_->target) {
        const glm::vec3 onward = math::advance(order_->goal, order_->target->velocity, step.dt);
        order_->goal = math::is_valid(onward) ? onward : order_->goal;
    }
    if (is_near_goal() || trip_.resting_at() != nullptr || crossing_ || step.intent.link) {
        const Outlook outlook(*this, step, step.dt, step.dt);
        match_crossing(step, outlook.level);
        end_crossing_if_over(step, outlook);
        trip_.observe(crossing_ ? nullptr : goal_order(), outlook.context);
    }
}

/// The intent says whether the agent is on a link. It outlasts a reload or a load that resets the
/// walk, and Agent::stop() clears it.
void Navigator::match_crossing(const Step& step, const Level& level) {
    if (step.intent.link.has_value() == crossing_.has_value()) {
        return;
    }
    crossing_ = step.intent.link ? std::optional(LinkCrossing::resume(*step.intent.link, body_))
                                 : std::nullopt;
    trip_.end();
    body_.locate(level, link());
}

void Navigator::end_crossing_if_over(const Step& step, const Outlook& outlook) {
    const auto stage =
        crossing_ ? crossing_->advance(body_, step.dt) : LinkCrossing::Stage::under_way;
    if (stage == LinkCrossing::Stage::under_way) {
        return;
    }
    crossing_.reset();
    step.intent.link.reset();
    body_.locate(outlook.level, nullptr);
    if (stage == LinkCrossing::Stage::timed_out) {
        trip_.give_up(outlook.context);
    } else if (stage == LinkCrossing::Stage::moved_away) {
        course().cancel();
    }
}

MoveStatus Navigator::status_of(const MoveOrder& order, const Entity& body) {
    if (crossing_) {
        return MoveStatus::moving;
    }
    if (world_ == nullptr || !trip_.is_near_goal(order)) {
        return trip_.status_of(order, nullptr);
    }
    const Level level = level_in(*world_, body);
    const Reach reach(*world_, level, body_, body, eye_height_);
    return trip_.status_of(order, &reach);
}

std::optional<glm::vec3> Navigator::way_out(const Escape::Flight& flight, const Entity& body) {
    return world_ != nullptr && !crossing_
               ? escape_.direction(level_in(*world_, body), walker(), flight)
               : std::nullopt;
}

void Navigator::set_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look) {
    order_ = move;
    look_ = look ? std::optional(flatten(*look, body_.up())) : std::nullopt;
}

bool Navigator::has_orders(const std::optional<MoveOrder>& move,
                           std::optional<glm::vec3> look) const {
    return order_ == move &&
           look_ == (look ? std::optional(flatten(*look, body_.up())) : std::nullopt);
}

void Navigator::steer(const Step& step) {
    const Outlook outlook(*this, step, step_length(step),
                          step.dt + std::exchange(glided_seconds_, 0.0F));
    const bool has_way = plan_trip(step, outlook);
    if (step.dt == 0) {
        return;
    }
    GlidePlan glide{step.dt};
    if (crossing_) {
        step.intent.velocity = crossing_->velocity(body_, step.dt);
        preferred_ = flatten(step.intent.velocity, body_.up());
        momentum_.set(preferred_);
        right_of_way_ = {.set_out_at = right_of_way_.set_out_at};
    } else {
        const CrowdAnswer answer = walk(has_way, step, outlook);
        step.intent.velocity = answer.velocity;
        glide = plan_glide(answer, has_way, step, outlook);
    }
    body_.note_step(step.intent.velocity, step.dt);
    step.intent.facing = turned(step.intent, step.dt);
    start_glide(glide, step, outlook.level);
}

/// Returns whether there is a path to follow. On a link it plans from the far end, so that it can
/// walk on at once.
bool Navigator::plan_trip(const Step& step, const Outlook& outlook) {
    if (goal_order() == nullptr || status_of(*order_, step.body) != MoveStatus::moving) {
        trip_.end();
        return false;
    }
    if (crossing_ && !walker().place) {
        return false;
    }
    if (trip_.plan(*order_, outlook.context, crossing_.has_value())) {
        momentum_.keep_within(step.intent.velocity);
        momentum_.begin_turn();
        right_of_way_.set_out_at = step.world.view().ticks();
        right_of_way_.gave_up_at = 0;
    }
    if (const std::optional<Link> next = crossing_ ? std::nullopt : trip_.take_link()) {
        crossing_ = LinkCrossing::begin(*next, body_, order_->options.pace);
        step.intent.link = next;
        body_.locate(outlook.level, link());
    }
    return !crossing_ && trip_.goes_on(*order_, outlook.context);
}

CrowdAnswer Navigator::walk(bool has_way, const Step& step, const Outlook& outlook) {
    const float dt = outlook.context.dt;
    const bool has_heading = order_ && order_->heading;
    if (step.far_interval > 0) {
        right_of_way_ = {.set_out_at = right_of_way_.set_out_at};
    }
    const bool yields = right_of_way_.yield.has_value();
    if (has_way && trip_.is_crowded_out(*order_) &&
        avoider_.touches_body_resting_at(step.crowd, order_->goal)) {
        trip_.watch_progress(*order_, 0, {.is_waiting = true}, outlook.context);
        has_way = false;
    }
    Wish wish;
    if (yields) {
        wish = head_for(right_of_way_.yield->refuge, step, dt);
    } else if (has_way) {
        wish = follow_path(outlook);
    } else if (has_heading) {
        wish = hold_heading(step, outlook);
    } else {
        momentum_.keep_within(step.intent.velocity);
        const glm::vec3 coasting = momentum_.swing_to(glm::vec3(0), body_.limits(1), dt);
        wish = {coasting, std::max(settings().speed, math::length(coasting))};
    }
    wish.is_pressing = right_of_way_.is_pressing();
    const CrowdAnswer answer =
        avoider_.keep_clear(outlook.around, wish, dt, outlook.context.elapsed);
    const glm::vec3 velocity = answer.velocity;

    const bool is_going = yields || has_way || has_heading;
    preferred_ = is_going && !yields ? wish.velocity : glm::vec3(0);
    if (avoider_.avoids_bodies()) {
        right_of_way_.note_step(is_going && is_held_up(wish, velocity, dt), outlook.context.elapsed,
                                dt);
    }
    if (has_way) {
        watch_trip(wish, velocity, step, outlook);
    }
    return answer;
}

Wish Navigator::follow_path(const Outlook& outlook) {
    const SteeringLimits limits = body_.limits(order_->options.pace);
    const glm::vec3 velocity = momentum_.follow(trip_.follow(*order_, momentum_, outlook.context),
                                                limits, outlook.context.dt);
    // Whoever lies beyond the next corner is not ahead of it, unless the way hardly bends there.
    const Corridor& corridor = course().corridor();
    const float straight_on =
        corridor.sharpness() > 0.3F ? corridor.to_corner(walker()) : corridor.way_left(walker());
    return {velocity, std::max(limits.speed, math::length(velocity)), straight_on / limits.speed,
            !momentum_.is_turning()};
}

/// A body that is off the floor first gets back onto it.
Wish Navigator::hold_heading(const Step& step, const Outlook& outlook) {
    trip_.stop_resting();
    const MoveOrder::Heading& heading = *order_->heading;
    if (const WalkableSpace* space = outlook.level.space(); space != nullptr && !walker().place) {
        const Place floor =
            space->nearest_place(walker().position, walker().position, outlook.level.traveler,
                                 [](AreaId /*any*/) { return true; });
        if (floor) {
            return head_for(floor.point, step, outlook.context.dt);
        }
    }
    SteeringLimits limits = body_.limits(1);
    limits.speed =
        std::min(std::max(limits.speed, math::length(heading.velocity)), math::largest_input);
    const glm::vec3 away = avoider_.turn_from_walls(outlook.around, heading, outlook.context.dt);
    momentum_.set(steer::match({walker().position, flatten(step.intent.velocity, body_.up())}, away,
                               limits, outlook.context.dt));
    return {momentum_.velocity(), std::max(limits.speed, math::length(momentum_.velocity()))};
}

Wish Navigator::head_for(glm::vec3 point, const Step& step, float dt) {
    const SteeringLimits limits = body_.limits(order_ ? order_->options.pace : 1);
    const glm::vec3 offset = flatten(point - walker().position, body_.up());
    const float speed =
        std::min(limits.speed, braking_speed(math::length(offset), limits.acceleration, dt));
    if (math::dot(momentum_.velocity(), offset) < 0) {
        momentum_.keep_within(step.intent.velocity);
    }
    const glm::vec3 velocity = momentum_.swing_to(math::direction_of(offset) * speed, limits, dt);
    return {velocity, std::max(limits.speed, math::length(velocity))};
}

void Navigator::watch_trip(const Wish& wish, glm::vec3 velocity, const Step& step,
                           const Outlook& outlook) {
    const Trip::Hindrance hindrance{
        avoider_.avoids_bodies() && math::distance(velocity, wish.velocity) > wish.top_speed / 20,
        is_held_up(wish, velocity, outlook.context.dt), right_of_way_.is_queueing(),
        right_of_way_.is_queueing() || right_of_way_.waiting_time > 0};
    if (hindrance.is_deflected && !right_of_way_.yield && trip_.may_settle(*order_)) {
        trip_.settle(*order_, hindrance, avoider_.touches_body_resting_at(step.crowd, order_->goal),
                     outlook.context);
    }
    if (trip_.goal() != nullptr) {
        trip_.watch_progress(*order_, math::length(wish.velocity), hindrance, outlook.context);
    }
}

const glm::vec3* Navigator::resting_at() const {
    const bool waits_for_room = trip_.goal() != nullptr && order_ && preferred_ == glm::vec3(0) &&
                                trip_.is_crowded_out(*order_);
    return waits_for_room ? trip_.goal() : trip_.resting_at();
}

/// One that is only nudged aside, or backs away, does not turn. In a crowd the velocity shivers
/// from step to step, so there the facing follows it with a lag.
glm::vec3 Navigator::turned(const Intent& intent, float seconds) const {
    const bool is_going = preferred_ != glm::vec3(0);
    glm::vec3 ahead = is_going ? flatten(intent.velocity, body_.up()) : glm::vec3(0);
    if (is_going && ahead != preferred_ && avoider_.avoids_bodies()) {
        constexpr float lag = 0.2F; // Seconds.
        ahead = math::advance(ahead + preferred_ / 4.0F, intent.facing,
                              math::length(preferred_) * lag / seconds);
    }
    return turn_toward(intent.facing, look_.value_or(ahead), settings().turn_rate * seconds,
                       body_.up());
}

void Navigator::fields(Archive& archive) {
    archive(body_);
    inside(archive).plain(order_, look_, crossing_, momentum_, preferred_, right_of_way_, escape_);
    archive(avoider_, trip_);
    archive.field("walk_memory", walk_memory_);
    archive.field("glided_seconds", glided_seconds_);
}

} // namespace wits::detail
