#include "agent/faculties/movement/trip.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {

constexpr float seconds_between_rejoins = 0.1F;

void Trip::notice_jump(const World& world, glm::vec3 previous) {
    const float expected =
        2 * std::exchange(stepped_, 0.0F) + std::max(walker().radius, 5 * walker().tolerance);
    if (math::length_squared(walker().position - previous) > expected * expected) {
        course_.drop_plan(); // It was thrown or teleported.
    }
    if (!failed_.empty()) {
        const Level level = body_.level_in(world);
        const bool has_jumped =
            level.grid != nullptr
                ? !level.grid->can_walk(previous, walker().position)
                : math::distance(previous, walker().position) > body_.settings().speed;
        failed_.review(level.revision, has_jumped);
    }
}

void Trip::forget_ways() {
    course_.cancel();
    failed_ = {};
}

void Trip::observe(const std::optional<MoveOrder>& order, const MoveContext& context) {
    if (rest_ && body_.distance_to(rest_->goal) > rest_->distance) {
        rest_.reset();
    }
    if (destination_ && order && !order->heading && !crossing_ && body_.is_within_reach(*order)) {
        arrive(*order, context, avoider_.avoids_bodies());
    }
}

MoveStatus Trip::status_of(const MoveOrder& order) const {
    if (crossing_) {
        return MoveStatus::moving;
    }
    const bool is_resting = rest_ && rest_->reach == order.options.reach &&
                            math::distance(rest_->goal, order.goal) <= walker().tolerance;
    return is_resting || body_.is_within_reach(order)
               ? MoveStatus::arrived
               : failed_.status_of(order.goal, order.options, walker().tolerance);
}

void Trip::expire_failures(double now) {
    const KnownMap* map = body_.map();
    failed_.expire(now,
                   map != nullptr ? std::optional(map->settings.retry_interval) : std::nullopt);
}

/// Whether the goal, the level and the plan are as they were, and the end is not near.
inline bool Trip::is_on_course(const MoveOrder& order, const Level& level) const {
    return destination_ && destination_->goal == order.goal &&
           destination_->options == order.options && dangers_ == nullptr &&
           course_.is_settled(order.goal, level.revision) &&
           !course_.is_at_end(walker(), std::max(walker().tolerance, walker().radius));
}

/// It mends the plan, follows it, gives way to others, and then checks that the body gets anywhere.
glm::vec3 Trip::walk(const MoveOrder& order, const MoveContext& context) {
    Level level = body_.level_in(context.world);
    if (!is_on_course(order, level)) {
        begin_if_new(order);
        if (dangers_ != nullptr && body_.level_in(context.world).grid != nullptr) {
            dangers_->review(course_, walker(), order.goal, context.world);
        }
        level = body_.level_in(context.world);
        course_.update(level, walker(), order);
        if (!course_.plan() || finish_plan(order, context)) {
            return stand(context);
        }
    }

    const SteeringLimits most = body_.limits(order.options.pace);
    const glm::vec3 preferred = course_.follow(level, walker(), most, context.dt);
    glm::vec3 velocity = preferred;
    if (avoider_.avoids_bodies() && context.dt > 0) {
        velocity =
            avoider_.keep_clear(context.world, context.crowd, walker(), preferred, most.speed,
                                context.dt, body_.distance_to(order.goal) / most.speed);
    }

    const bool is_deflected = math::distance(velocity, preferred) > most.speed / 20;
    const bool is_held_up = math::dot(velocity, preferred) < math::length_squared(preferred) / 4;
    if (is_deflected && is_as_near_as_the_crowd_allows(order, is_held_up, context)) {
        arrive(order, context, true);
        return stand(context);
    }
    strayed_ += is_deflected ? context.dt : 0;
    if (is_deflected && (is_held_up || strayed_ >= seconds_between_rejoins)) {
        strayed_ = 0;
        course_.rejoin(level, walker());
    }
    if (!watch_progress(order, math::length(preferred), is_deflected, context)) {
        return stand(context);
    }
    wish_ = preferred;
    return velocity;
}

/// Returns whether the plan stands.
bool Trip::watch_progress(const MoveOrder& order, float speed, bool is_deflected,
                          const MoveContext& context) {
    // A jam takes longer to clear than a wall takes to prove itself one.
    const float patience = body_.settings().patience;
    Progress::Verdict verdict = progress_.check_body(
        walker().position, speed, is_deflected ? context.dt / 5 : context.dt, patience);
    if (is_deflected && progress_.time_without_gain(course_.way_left(walker()), walker().radius,
                                                    context.dt) > 20 * patience) {
        verdict = Progress::Verdict::stuck;
    }
    if (verdict == Progress::Verdict::stuck) {
        fail(order, MoveStatus::stuck, context);
    } else if (verdict == Progress::Verdict::stalled) {
        course_.drop_plan();
    }
    return verdict == Progress::Verdict::fine;
}

bool Trip::is_as_near_as_the_crowd_allows(const MoveOrder& order, bool is_held_up,
                                          const MoveContext& context) {
    if (order.options.reach > 0 || !course_.is_on_last_leg() ||
        course_.plan()->end != PathEnd::goal) {
        return false;
    }
    // Several that come at once can keep each other off the very spot, and one can circle the rest.
    const bool has_company = avoider_.touches_body_resting_at(context.crowd, order.goal);
    const bool is_close = has_company || body_.distance_to(order.goal) <= 4 * walker().radius;
    const float jostled = progress_.add_jostling(is_close ? context.dt : 0);
    // One that gave up at the first touch would lengthen a queue, where it could have gone round.
    return jostled > body_.settings().patience * (is_held_up && has_company ? 0.5F : 1);
}

/// A goal that has moved a little is the same trip, and the old path serves until a new one comes.
void Trip::begin_if_new(const MoveOrder& order) {
    const float way = body_.ground_distance_to(order.goal);
    if (!destination_ || math::distance(destination_->goal, order.goal) > way / 2 ||
        destination_->options.get_close != order.options.get_close) {
        end();
        rest_.reset();
        progress_ = Progress(walker().position);
        if (dangers_ != nullptr) {
            dangers_->planned_with = {};
        }
    } else if (destination_->goal != order.goal) {
        progress_.forget_way();
    }
    destination_ = {order.goal, order.options};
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

/// Returns whether the body is at the end of its plan.
bool Trip::finish_plan(const MoveOrder& order, const MoveContext& context) {
    const Course::Plan plan = *course_.plan();
    const Level level = body_.level_in(context.world);
    const bool is_crowded = avoider_.avoids_bodies() && plan.end != PathEnd::goal;
    const float margin = std::max(walker().tolerance, is_crowded ? walker().radius : 0);
    if (plan.end == PathEnd::stage || !course_.is_at_end(walker(), margin)) {
        return false;
    }
    if (plan.link) {
        crossing_ = LinkCrossing::begin(*plan.link, body_, order.options.pace);
        return true;
    }
    if (course_.request().is_open) {
        return plan.end != PathEnd::goal;
    }
    if (plan.end == PathEnd::goal) {
        // A Pathfinder may end its way beside the goal, where the body has room.
        if (level.asks_host) {
            arrive(order, context, true);
        }
        return level.asks_host;
    }
    if (level.grid != nullptr && body_.distance_to(order.goal) <= walker().extent(*level.grid) &&
        context.world.can_walk(walker().position, order.goal)) {
        arrive(order, context, true);
    } else if ((plan.leads_on && plan.searched != level.revision) ||
               (body_.map() != nullptr && body_.map()->memory.doubt())) {
        course_.drop_plan(); // A door may have opened, so it searches once more from here.
    } else {
        fail(order,
             plan.end == PathEnd::gave_up ? MoveStatus::out_of_nodes : MoveStatus::unreachable,
             context);
    }
    return true;
}

glm::vec3 Trip::stand(const MoveContext& context) {
    course_.slow_down(body_.limits(1), context.dt);
    if (!avoider_.avoids_bodies()) {
        return glm::vec3(0);
    }
    return avoider_.keep_clear(context.world, context.crowd, walker(), glm::vec3(0),
                               body_.settings().speed, context.dt);
}

glm::vec3 Trip::cross(const MoveContext& context) {
    const LinkCrossing::Stage stage = crossing_->advance(body_, context.dt);
    if (stage == LinkCrossing::Stage::under_way) {
        return crossing_->velocity(body_, destination_->options.pace, context.dt);
    }
    crossing_.reset();
    course_.cancel();
    progress_ = Progress(walker().position);
    if (stage == LinkCrossing::Stage::timed_out) {
        fail({destination_->goal, destination_->options}, MoveStatus::stuck, context);
    }
    return glm::vec3(0);
}

void Trip::abandon_link() {
    if (crossing_) {
        crossing_.reset();
        end();
    }
}

/// With `rests`, the goal still counts as reached while others jostle the body near it.
void Trip::arrive(const MoveOrder& order, const MoveContext& context, bool rests) {
    if (rests) {
        const float distance = body_.ground_distance_to(order.goal);
        const float leeway =
            avoider_.avoids_bodies() && order.options.reach == 0 ? 4 * walker().radius : 0;
        rest_ = {order.goal, order.options.reach, distance + walker().tolerance + leeway};
    }
    ++context.arrivals;
    context.events.push_back({.kind = events::arrived, .position = order.goal});
    end();
}

void Trip::fail(const MoveOrder& order, MoveStatus status, const MoveContext& context) {
    failed_.add({order.goal, order.options.reach, context.now,
                 course_.plan().value_or(Course::Plan{}).searched, status,
                 order.options.get_close});
    context.events.push_back(
        {.kind = status == MoveStatus::stuck ? events::stuck : events::unreachable,
         .position = order.goal});
    end();
}

void Trip::route_fields(Archive& archive) {
    inside(archive).plain(destination_, rest_, crossing_);
    archive(failed_);
    archive.expect([&] { return !crossing_ || destination_; });
    archive(course_);
}

void Trip::progress_fields(Archive& archive) {
    inside(archive).plain(progress_, wish_, stepped_, strayed_);
    if (dangers_ != nullptr) {
        archive(dangers_->planned_with);
    }
}

} // namespace wits::detail
