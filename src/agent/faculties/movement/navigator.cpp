#include "agent/faculties/movement/navigator.hpp"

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

} // namespace

Navigator::Navigator(const Movement& settings, UpAxis up, const Helpers& helpers,
                     std::pmr::memory_resource* memory)
    : body_(settings, up, helpers.map,
            helpers.dangers != nullptr ? &helpers.dangers->planned_with : nullptr),
      avoider_(helpers.avoidance, settings.speed, memory),
      trip_(body_, avoider_, helpers.dangers, memory) {}

void Navigator::prepare(World& world, const Entity& body) {
    const glm::vec3 previous = walker().position;
    body_.move_to(world, body);
    if (body_.fit_to(world, body)) {
        trip_.forget_ways();
    }
    if (world.pathfinder() != nullptr) {
        course().reserve_heights();
        avoider_.fetch_edges(world, body, avoider_.avoids_bodies() || (order_ && order_->heading));
    }
    trip_.notice_jump(world, previous);
}

bool Navigator::try_prepare(const World& world, const Entity& body) {
    if (!body_.fits(world, body)) {
        return false;
    }
    const glm::vec3 previous = walker().position;
    body_.move_to(world, body);
    trip_.notice_jump(world, previous);
    return true;
}

void Navigator::set_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look) {
    order_ = move;
    look_ = look ? std::optional(flatten(*look, body_.up())) : std::nullopt;
}

void Navigator::halt() {
    set_orders(std::nullopt, std::nullopt);
    trip_.abandon_link();
}

void Navigator::steer(const MoveContext& context, Intent& intent) {
    const bool has_order =
        order_ && (order_->heading || trip_.status_of(*order_) == MoveStatus::moving);
    glm::vec3 velocity(0);
    trip_.begin_step();
    if (trip_.link() != nullptr) {
        velocity = trip_.cross(context);
    } else if (!has_order) {
        trip_.end();
        velocity = trip_.stand(context);
    } else if (order_->heading) {
        trip_.end();
        velocity = hold(*order_->heading, intent.velocity, context);
    } else {
        velocity = trip_.walk(*order_, context);
    }
    intent.velocity = context.dt > 0 || !has_order ? velocity : intent.velocity;
    if (const Link* link = trip_.link()) {
        intent.link = *link;
    } else {
        intent.link.reset();
    }
    trip_.note_step(math::length(intent.velocity) * context.dt);

    // One that is only nudged aside does not turn.
    const bool is_going = trip_.is_under_way() || (order_ && order_->heading);
    const glm::vec3 ahead = is_going ? flatten(intent.velocity, body_.up()) : glm::vec3(0);
    if (context.dt > 0) {
        intent.facing = turn_toward(intent.facing, look_.value_or(ahead),
                                    settings().turn_rate * context.dt, body_.up());
    }
}

glm::vec3 Navigator::hold(const MoveOrder::Heading& heading, glm::vec3 velocity,
                          const MoveContext& context) {
    trip_.stop_resting();
    SteeringLimits most = body_.limits(1);
    most.speed =
        std::min(std::max(most.speed, math::length(heading.velocity)), math::largest_input);
    const glm::vec3 wish = avoider_.turn_from_walls(context.world, walker(), heading, context.dt);
    const glm::vec3 preferred = steer::match({walker().position, velocity}, wish, most, context.dt);
    return avoider_.keep_clear(context.world, context.crowd, walker(), preferred, most.speed,
                               context.dt);
}

void Navigator::fields(Archive& archive) {
    archive(body_);
    inside(archive).plain(order_, look_);
    trip_.route_fields(archive);
    archive(avoider_);
    trip_.progress_fields(archive);
}

} // namespace wits::detail
