#include "agent/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wits::detail {

Navigator::Navigator(const ArchetypeData& data, EntityId id, UpAxis up,
                     std::pmr::memory_resource* memory)
    : data_(data), up_(up), course_(movement().max_waypoints, up, memory),
      avoider_(movement(), data.avoidance, up, memory) {
    if (data.learned_map) {
        map_ = make_owned<KnownMap>(
            memory, KnownMap{MapMemory(memory), Cadence(data.learned_map->interval, id)});
    }
    if (data.caution) {
        dangers_ = make_owned<DangerField>(memory);
    }
}

void Navigator::prepare(World& world, const Entity& body) {
    const glm::vec3 previous = walker_.position;
    place(world, body);
    if (const Pathfinder* pathfinder = world.pathfinder()) {
        headroom_ = pathfinder->headroom();
        course_.reserve_heights();
        avoider_.fetch_edges(world, body, avoider_.avoids_bodies() || (order_ && order_->heading));
    } else if (!world.grid().empty()) {
        const int size = Clearance::size_for(body.radius, world.grid().settings());
        if (size != walker_.size) {
            walker_.size = size;
            course_.cancel();
            failed_ = {};
        }
        world.add_size(size);
        // Only a forged save gives a map that is for this level and has another size.
        const auto fits = [&](const Grid& known) {
            return known.width() == world.grid().width() && known.height() == world.grid().height();
        };
        if (map_ && (map_->level != world.grid_replaced_at() || map_->size != size ||
                     !fits(map_->memory.grid()))) {
            map_->memory.reset(world.grid_for(size));
            map_->reset_at = map_->memory.revision();
            map_->level = world.grid_replaced_at();
            map_->size = size;
        }
    }
    const float expected =
        2 * std::exchange(stepped_, 0.0F) + std::max(body.radius, 5 * walker_.tolerance);
    if (math::distance(previous, walker_.position) > expected) {
        course_.drop_plan(); // It was thrown or teleported.
    }
    if (!failed_.empty()) {
        const Level level = level_in(world);
        const bool has_jumped = level.grid != nullptr
                                    ? !level.grid->can_walk(previous, walker_.position)
                                    : math::distance(previous, walker_.position) > movement().speed;
        failed_.review(level.revision, has_jumped);
    }
}

void Navigator::place(const World& world, const Entity& body) {
    walker_.position = flatten(body.position, up_);
    walker_.height = height_of(body.position, up_);
    walker_.radius = body.radius;
    walker_.tolerance = movement().speed / 20;
    if (!world.grid().empty() && world.pathfinder() == nullptr) {
        walker_.tolerance = std::min(walker_.tolerance, world.grid().settings().cell_size / 4);
    }
    const float float_resolution = 1e-6F * math::length(walker_.position);
    walker_.tolerance = std::max(walker_.tolerance, float_resolution);
}

void Navigator::join(Crowd& crowd, const Entity& body, glm::vec3 velocity) {
    avoider_.join(crowd, body, velocity, wish_, rest_ ? std::optional(rest_->goal) : std::nullopt);
}

Level Navigator::level_in(const World& world) const {
    if (world.pathfinder() != nullptr || world.grid().empty()) {
        return {.asks_host = world.pathfinder() != nullptr, .revision = world.revision()};
    }
    if (map_) {
        return {&map_->memory.grid(), false, map_->memory.revision(), map_->reset_at,
                dangers_.get()};
    }
    return {
        &world.grid_for(walker_.size), false,          world.revision(),
        world.grid_replaced_at(),      dangers_.get(), walker_.size > 1 ? &world.grid() : nullptr};
}

SteeringLimits Navigator::limits(float pace) const {
    const float time = std::max(movement().acceleration_time, 1e-6F);
    return {std::min(movement().speed * pace, math::largest_input), movement().speed / time};
}

/// On the ground. One on another floor is as good as infinitely far.
float Navigator::distance_to(glm::vec3 goal) const {
    if (headroom_ && std::abs(height_of(goal, up_) - walker_.height) > *headroom_) {
        return 4 * math::largest_input;
    }
    return math::distance(walker_.position, flatten(goal, up_));
}

bool Navigator::is_within_reach(const MoveOrder& order) const {
    return distance_to(order.goal) <= std::max(order.options.reach, walker_.tolerance);
}

void Navigator::observe(const Entity& body, const Stride& stride) {
    // A grid that was replaced since the publish waits for the next.
    if (map_ && map_->size > 0 && map_->level == stride.world.grid_replaced_at()) {
        learn_map(body, stride);
    }
    if (rest_ && distance_to(rest_->goal) > rest_->distance) {
        rest_.reset();
    }
    if (trip_ && order_ && !order_->heading && !crossing_ && is_within_reach(*order_)) {
        arrive(*order_, stride.events, avoider_.avoids_bodies());
    }
}

void Navigator::learn_map(const Entity& body, const Stride& stride) {
    const Grid& truth = stride.world.grid_for(walker_.size);
    const float step = limits(order_ ? order_->options.pace : 1).speed * stride.dt;
    map_->memory.touch(truth, body.position, 0.5F * truth.settings().cell_size + step);
    if (data_.sight && map_->cadence.take_turn(data_.learned_map->interval, stride.now)) {
        map_->memory.look(truth, stride.world, *data_.sight, body);
    }
}

MoveStatus Navigator::status_of(const MoveOrder& order) const {
    if (crossing_) {
        return MoveStatus::moving;
    }
    const bool is_resting = rest_ && rest_->reach == order.options.reach &&
                            math::distance(rest_->goal, order.goal) <= walker_.tolerance;
    return is_resting || is_within_reach(order)
               ? MoveStatus::arrived
               : failed_.status_of(order.goal, order.options, walker_.tolerance);
}

void Navigator::set_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look) {
    order_ = move;
    look_ = look ? std::optional(flatten(*look, up_)) : std::nullopt;
}

void Navigator::halt() {
    set_orders(std::nullopt, std::nullopt);
    if (crossing_) {
        crossing_.reset();
        end_trip();
    }
}

void Navigator::expire_failures(double now) {
    failed_.expire(now, map_ ? std::optional(data_.learned_map->retry_interval) : std::nullopt);
}

void Navigator::steer(const Stride& stride, Intent& intent) {
    const bool has_order = order_ && (order_->heading || status_of(*order_) == MoveStatus::moving);
    glm::vec3 velocity(0);
    wish_ = glm::vec3(0);
    if (crossing_) {
        velocity = cross(stride);
    } else if (!has_order) {
        end_trip();
        velocity = stand(stride);
    } else if (order_->heading) {
        end_trip();
        velocity = hold(*order_->heading, intent.velocity, stride);
    } else {
        velocity = walk(*order_, stride);
    }
    intent.velocity = stride.dt > 0 || !has_order ? velocity : intent.velocity;
    stepped_ += math::length(intent.velocity) * stride.dt;
    intent.link = crossing_ ? std::optional(crossing_->link) : std::nullopt;
    // One that is only nudged aside does not turn.
    const bool is_going = crossing_ || trip_ || (order_ && order_->heading);
    intent.facing =
        turn(intent.facing, is_going ? flatten(intent.velocity, up_) : glm::vec3(0), stride.dt);
}

/// No order interrupts this, as there may be nothing to stand on.
glm::vec3 Navigator::cross(const Stride& stride) {
    const Link link = crossing_->link;
    const glm::vec3 feet =
        walker_.position + from_ground({0, 0}, up_, walker_.height - crossing_->lift);
    const glm::vec3 offset = link.to - feet;
    // A host may put the body at the link's end with or without its lift.
    const float rise = height_of(offset, up_);
    const float off_level = std::min(std::abs(rise), std::abs(rise - crossing_->lift));
    const bool is_across = math::length(flatten(offset, up_)) <= walker_.tolerance &&
                           off_level <= std::max(walker_.tolerance, walker_.radius);
    const bool was_moved_away =
        math::distance(feet, math::nearest_on_segment(feet, link.from, link.to)) >
        math::distance(link.from, link.to) + 2 * walker_.radius + walker_.tolerance;
    crossing_->seconds_left -= stride.dt;
    if (!is_across && !was_moved_away && crossing_->seconds_left >= 0) {
        const float speed = limits(trip_->options.pace).speed;
        return math::direction_of(offset) *
               std::min(speed, math::length(offset) / std::max(stride.dt, 1e-9F));
    }
    crossing_.reset();
    course_.cancel();
    progress_ = Progress(walker_.position);
    if (!is_across && !was_moved_away) {
        fail(MoveOrder(*trip_), MoveStatus::stuck, stride);
    }
    return glm::vec3(0);
}

glm::vec3 Navigator::hold(const MoveOrder::Heading& heading, glm::vec3 velocity,
                          const Stride& stride) {
    rest_.reset();
    SteeringLimits most = limits(1);
    most.speed =
        std::min(std::max(most.speed, math::length(heading.velocity)), math::largest_input);
    const glm::vec3 wish = avoider_.turn_from_walls(stride.world, walker_, heading, stride.dt);
    const glm::vec3 preferred = steer::match({walker_.position, velocity}, wish, most, stride.dt);
    return avoider_.keep_clear(stride.world, stride.crowd, walker_, preferred, most.speed,
                               stride.dt);
}

glm::vec3 Navigator::stand(const Stride& stride) {
    course_.slow_down(limits(1), stride.dt);
    if (!avoider_.avoids_bodies()) {
        return glm::vec3(0);
    }
    return avoider_.keep_clear(stride.world, stride.crowd, walker_, glm::vec3(0), movement().speed,
                               stride.dt);
}

glm::vec3 Navigator::turn(glm::vec3 facing, glm::vec3 velocity, float dt) const {
    const glm::vec3 wanted = math::direction_of(look_.value_or(velocity), facing);
    if (wanted == facing || dt == 0) {
        return facing;
    }
    const glm::vec2 from = to_ground(facing, up_);
    const glm::vec2 to = to_ground(wanted, up_);
    const float angle = math::atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
    const float most = movement().turn_rate * dt;
    if (std::abs(angle) <= most) {
        return wanted;
    }
    return from_heading(heading_of(facing, up_) + std::copysign(most, angle), up_);
}

bool Navigator::adopt_level(World& world) {
    if (!map_ || map_->size < 1 || map_->size > Clearance::max_size) {
        return true;
    }
    world.add_size(map_->size);
    const Grid& known = map_->memory.grid();
    const Grid& truth = world.grid_for(map_->size);
    const bool is_same = known.width() == truth.width() && known.height() == truth.height() &&
                         hash_state(known.settings()) == hash_state(truth.settings());
    map_->size = is_same ? map_->size : 0;
    map_->level = world.grid_replaced_at();
    return is_same;
}

void Navigator::list_parts(PartVisitor& parts) {
    const std::uint64_t shape = shape_of(movement().max_waypoints, data_.avoidance.has_value(),
                                         data_.caution.has_value(), data_.learned_map.has_value());
    parts.add_with({.name = "walk", .shape = shape}, [&](Archive& archive) {
        archive(walker_);
        archive.unbounded(headroom_);
        archive(order_, look_, trip_, rest_, crossing_, failed_);
        archive.expect([&] { return !crossing_ || trip_; });
        archive(course_, progress_, avoider_, wish_, stepped_);
        if (dangers_) {
            archive(*dangers_);
        }
    });
    parts.add_if_present({"learned map"}, map_);
}

} // namespace wits::detail
