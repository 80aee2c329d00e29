// When a Navigator may keep its velocity for several updates, and how it learns of those.

#include "agent/faculties/movement/navigator.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {

void Navigator::catch_up(const World& world, const Entity& body, Glide& glide, glm::vec3 velocity) {
    world_ = &world;
    body_.note_step(velocity, glide.seconds);
    glided_seconds_ += std::exchange(glide.seconds, 0.0F);
    if (!body_.fits(world, body) && body_.fit_to(world, body)) {
        trip_.forget_ways();
        walk_memory_.clear();
    }
    follow_body(world, body);
}

/// A far agent plans steps of several updates, as long as its body does what it is told.
float Navigator::step_length(const Step& step) const {
    constexpr float far_step = 0.25F; // Seconds.
    if (step.far_interval == 0 || step.dt == 0 || crossing_ || body_.map() != nullptr ||
        body_.is_airborne() || inside(step.world).asks_host_for_paths() ||
        !step.glide.is_followed_by(step.body, body_.up())) {
        return step.dt;
    }
    // In one long step it would be up to speed at once, and so arrive early.
    const bool is_slow =
        goal_order() != nullptr && math::length(momentum_.velocity()) < 0.99F * top_speed();
    float seconds = is_slow ? far_step / 3 : far_step;

    // It must be able to brake as usual if it comes back to full detail. And a long step cuts a
    // corner, which is free only where all floor costs the same.
    if (const Corridor& corridor = trip_.course().corridor(); !corridor.empty()) {
        const WalkableSpace* space = inside(step.world).space_for(1);
        const bool may_cut = space == nullptr || space->measures().has_even_cost;
        const float room = may_cut ? corridor.way_left(walker()) : corridor.to_corner(walker());
        seconds = std::min(seconds, room / (2 * top_speed()));
    }
    constexpr float most_updates = 1e6F; // A tiny dt would otherwise give infinitely many.
    return step.dt * std::max(std::min(std::floor(seconds / step.dt + 0.01F), most_updates), 1.0F);
}

Navigator::GlidePlan Navigator::plan_glide(const CrowdAnswer& answer, bool has_way,
                                           const Step& step, const Outlook& outlook) const {
    const bool is_far = outlook.context.dt > step.dt;
    const bool is_unsettled = body_.map() != nullptr || outlook.level.asks_host ||
                              body_.is_airborne() || right_of_way_.is_pressing() ||
                              right_of_way_.is_held_up || right_of_way_.is_jammed() ||
                              !step.glide.is_followed_by(step.body, body_.up());
    if (trip_.course().request().is_open || (is_unsettled && !is_far)) {
        return {step.dt};
    }
    const bool is_on_course = answer.velocity == preferred_;
    const float at_full_detail = is_on_course && order_ ? longest_glide : longest_swerve;
    const float longest =
        std::min(is_far ? step.far_interval : at_full_detail, answer.safe_if_kept);
    if (!order_) {
        const bool is_at_rest =
            answer.velocity == glm::vec3(0) && momentum_.velocity() == glm::vec3(0);
        return {is_at_rest ? std::max(longest, outlook.context.dt) : outlook.context.dt};
    }
    const float speed = top_speed();
    const bool is_steady = has_way && trip_.goal() != nullptr && trip_.course().plan() &&
                           !momentum_.is_turning() &&
                           std::abs(math::length(momentum_.velocity()) - speed) < speed / 1000 &&
                           (!order_->target || order_->target->velocity == glm::vec3(0));
    const float seconds =
        is_steady ? std::min(longest, trip_.steady_length(*order_, step.dt) / speed) : 0;
    if (seconds < 2 * 0.999F * step.dt || is_on_course) {
        return {std::max(seconds, outlook.context.dt), seconds >= outlook.context.dt};
    }

    // It is off its path, and only one step of that has been tested.
    const WalkableSpace* space = outlook.level.space();
    const glm::vec3 end = math::advance(walker().foot(), answer.velocity, seconds);
    const bool has_room =
        space == nullptr ||
        (walker().place && math::is_valid(end) &&
         space->walk(walker().place, end, outlook.level.traveler.through_solids(), Margin::none)
             .end);
    return {has_room ? seconds : outlook.context.dt, has_room};
}

void Navigator::start_glide(const GlidePlan& plan, const Step& step, const Level& level) {
    const float seconds = plan.seconds;
    const bool is_far = step.far_interval > 0;
    const glm::vec3 velocity = step.intent.velocity;
    const glm::vec3 end = math::advance(step.body.position, velocity, seconds);
    Glide& glide = step.glide;
    glide = {.expected = math::advance(step.body.position, velocity, step.dt),
             .leeway = walker().scale() / (is_far ? 2.0F : 16.0F)};
    if (seconds < 2 * 0.999F * step.dt || !math::is_valid(end) || !math::is_valid(preferred_)) {
        return;
    }
    const glm::vec3 facing = turned(step.intent, seconds - step.dt);
    if (!is_far && math::dot(facing, step.intent.facing) < 0.95F) {
        return; // So wide a turn would not be even.
    }
    glide.is_on = true;
    glide.is_in_mid_walk = plan.is_in_mid_walk;
    glide.seconds_left = seconds - step.dt;
    glide.radius = step.body.radius;
    glide.revision = static_cast<std::uint32_t>(level.revision);
    glide.facing = facing;
    glide.wish = preferred_;
    glide.is_resting = resting_at() != nullptr;
    glide.is_clear_of_walls = velocity != glm::vec3(0) && level.space() != nullptr &&
                              level.space()->is_free_run(step.body.position, end);
}

} // namespace wits::detail
