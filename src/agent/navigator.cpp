#include "agent/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wits {

Result<void> Movement::validate() const {
    if (!math::is_positive(speed)) {
        return detail::invalid("speed must be a number above zero");
    }
    if (!math::is_non_negative(acceleration_time)) {
        return detail::invalid("acceleration_time cannot be negative or NaN");
    }
    if (!math::is_positive(turn_rate) || !math::is_positive(patience)) {
        return detail::invalid("turn_rate and patience must be numbers above zero");
    }
    if (max_waypoints < 3 || max_waypoints > 65'536) {
        return detail::invalid("max_waypoints must be from 3 to 65536");
    }
    return {};
}

Result<void> MoveOptions::validate() const {
    if (!math::is_positive(pace)) {
        return detail::invalid("pace must be a number above zero");
    }
    if (!math::is_non_negative(reach)) {
        return detail::invalid("reach cannot be negative or NaN");
    }
    return {};
}

namespace detail {
namespace {

// In cells. Cutting a corner and nudging the last waypoint both stay within the least clearance.
constexpr float least_clearance = 0.25F;
constexpr float most_clearance = 0.45F;
constexpr float corner_radius = 0.1F;
constexpr float goal_slack = 0.15F;

} // namespace

Navigator::Navigator(const Movement& movement, UpAxis up, std::pmr::memory_resource* memory)
    : movement_(movement), up_(up), waypoints_(memory) {
    waypoints_.reserve(movement.max_waypoints);
}

bool Navigator::is_within_reach(const Order& order) const {
    return math::distance(position_, order.goal) <= std::max(order.options.reach, tolerance_);
}

SteeringLimits Navigator::limits(float pace) const {
    const float time = std::max(movement_.acceleration_time, 1e-6F);
    return {std::min(movement_.speed * pace, math::largest_input), movement_.speed / time};
}

float Navigator::clearance(const Grid& grid) const {
    const float cell = grid.settings().cell_size;
    return std::clamp(radius_, least_clearance * cell, most_clearance * cell);
}

void Navigator::observe(const Entity& body, const Level& level, EventList& events) {
    const glm::vec3 previous = std::exchange(position_, flatten(body.position, up_));
    radius_ = body.radius;
    tolerance_ = movement_.speed / 20;
    if (!level.grid.empty()) {
        tolerance_ = std::min(tolerance_, level.grid.settings().cell_size / 4);
    }
    tolerance_ = std::max(tolerance_, 1e-6F * math::length(position_)); // What a float can resolve.

    if (!failed_.empty()) {
        failed_.review(level.revision, !level.grid.can_walk(previous, position_));
    }
    if (order_ && trip_goal_ && is_within_reach(*order_)) {
        events.push_back({.kind = events::arrived, .position = order_->goal});
        end_trip();
    }
}

MoveStatus Navigator::status_of(const Order& order) const {
    return is_within_reach(order) ? MoveStatus::arrived
                                  : failed_.status_of(order.goal, order.options.reach, tolerance_);
}

void Navigator::set_orders(const std::optional<Order>& move, std::optional<glm::vec3> look) {
    order_ = move;
    look_ = look ? std::optional(flatten(*look, up_)) : std::nullopt;
}

void Navigator::steer(const Level& level, double now, float dt, Intent& intent, EventList& events) {
    if (!order_ || status_of(*order_) != MoveStatus::moving) {
        end_trip();
        follower_.slow_down(limits(1), dt);
        intent.velocity = glm::vec3(0);
    } else if (const glm::vec3 velocity = walk(*order_, level, now, dt, events); dt > 0) {
        intent.velocity = velocity;
    }
    intent.facing = turn(intent.facing, intent.velocity, dt);
}

glm::vec3 Navigator::walk(const Order& order, const Level& level, double now, float dt,
                          EventList& events) {
    begin_trip_if_new(order.goal);
    update_plan(level, order.goal);
    if (!plan_) {
        follower_.slow_down(limits(1), dt);
        return glm::vec3(0);
    }
    const bool is_at_end =
        waypoints_ahead().size() <= 1 && math::distance(position_, waypoints_.back()) <= tolerance_;
    if (is_at_end && (plan_->end == PathEnd::dead_end || plan_->end == PathEnd::gave_up)) {
        if (plan_->leads_on && plan_->searched != level.revision) {
            drop_plan(); // A door may have opened on the way, so it searches once more from here.
        } else if (!request_.is_open) {
            const bool gave_up = plan_->end == PathEnd::gave_up;
            fail(order, gave_up ? MoveStatus::out_of_nodes : MoveStatus::unreachable, now, events);
        }
        return glm::vec3(0);
    }

    const float radius = level.grid.empty() ? 0 : corner_radius * level.grid.settings().cell_size;
    const glm::vec3 velocity =
        follower_.follow(waypoints_, position_, radius, limits(order.options.pace), dt);
    if (has_stalled(velocity, dt)) {
        drop_plan();
        if (std::exchange(progress_.stalled_before, true)) {
            fail(order, MoveStatus::stuck, now, events);
        }
        return glm::vec3(0);
    }
    return velocity;
}

/// A goal that has moved a little is the same trip, and the old path serves until a new one comes.
void Navigator::begin_trip_if_new(glm::vec3 goal) {
    if (!trip_goal_ || math::distance(*trip_goal_, goal) > math::distance(position_, goal) / 2) {
        drop_plan();
        ++request_.trip;
        request_.goal = goal;
        progress_ = {.start = position_};
    }
    trip_goal_ = goal;
}

void Navigator::end_trip() {
    if (trip_goal_) {
        trip_goal_.reset();
        drop_plan();
        request_ = {.trip = request_.trip + 1};
    }
}

void Navigator::drop_plan() {
    plan_.reset();
    waypoints_.clear();
}

void Navigator::fail(const Order& order, MoveStatus status, double now, EventList& events) {
    failed_.add({order.goal, order.options.reach, status, now, plan_.value_or(Plan{}).searched});
    events.push_back({.kind = status == MoveStatus::stuck ? events::stuck : events::unreachable,
                      .position = order.goal});
    end_trip();
}

void Navigator::update_plan(const Level& level, glm::vec3 goal) {
    const Grid& grid = level.grid;
    if (grid.empty()) {
        go_straight(goal, level.revision);
        return;
    }
    review_plan(level);
    if (plan_ && !has_drifted(grid, plan_->goal, goal)) {
        const bool can_nudge =
            math::distance(plan_->goal, goal) <= goal_slack * grid.settings().cell_size &&
            grid.cell_at(plan_->goal) == grid.cell_at(goal);
        if (plan_->end == PathEnd::goal && can_nudge) {
            waypoints_.back() = goal;
        }
        // The next stage is asked for during the last leg, so that the agent need not stop.
        if (plan_->end != PathEnd::stage || waypoints_ahead().size() > 1) {
            return;
        }
    }
    if (request_.is_open && !has_drifted(grid, request_.goal, goal)) {
        return;
    }
    if (grid.is_uniform() && grid.can_walk(position_, goal, clearance(grid))) {
        go_straight(goal, level.revision);
    } else {
        request_.is_open = true;
        request_.goal = goal;
    }
}

/// Drops a plan that a change to the grid has blocked.
void Navigator::review_plan(const Level& level) {
    if (!plan_ || plan_->reviewed == level.revision) {
        return;
    }
    bool is_good = plan_->reviewed >= level.replaced_at;
    glm::vec3 from = position_;
    for (const glm::vec3 waypoint : waypoints_ahead()) {
        is_good = is_good && (from == waypoint || level.grid.can_walk(from, waypoint));
        from = waypoint;
    }
    plan_->reviewed = level.revision;
    if (!is_good) {
        drop_plan();
    }
}

/// The further away a goal is, the more it may move before it is worth a new path.
bool Navigator::has_drifted(const Grid& grid, glm::vec3 planned, glm::vec3 goal) const {
    const float drift = math::distance(planned, goal);
    const bool is_slight = drift <= goal_slack * grid.settings().cell_size &&
                           grid.cell_at(planned) == grid.cell_at(goal);
    return !is_slight && drift > math::distance(position_, goal) / 10;
}

void Navigator::go_straight(glm::vec3 goal, std::uint64_t revision) {
    waypoints_.assign(1, goal);
    follower_.start(position_);
    plan_ = Plan{goal, PathEnd::goal, revision, revision};
    if (request_.is_open) {
        request_ = {.trip = request_.trip + 1};
    }
    request_.goal = goal;
}

void Navigator::take_path(const Grid& grid, std::span<const Cell> cells, glm::vec3 position,
                          glm::vec3 goal, PathEnd end, std::uint64_t revision) {
    position = flatten(position, up_);
    request_ = {.trip = request_.trip, .goal = goal};
    if (cells.empty()) {
        waypoints_.assign(1, position);
    } else {
        // The agent may have walked on during the search. It joins the path where it stands, or
        // else goes back to the path's start.
        const auto here = std::find(cells.begin(), cells.end(), grid.cell_at(position));
        SmoothSettings settings{.clearance = clearance(grid),
                                .max_waypoints = movement_.max_waypoints};
        if (here != cells.end()) {
            cells = {here, cells.end()};
            settings.from = position;
        } else if (cells.size() > 1 && grid.can_walk(position, grid.center_of(cells[1]))) {
            settings.from = position;
        }
        if (end == PathEnd::goal) {
            settings.to = goal;
        }
        if (!smooth_path(grid, cells, waypoints_, settings)) {
            end = PathEnd::stage;
        }
    }
    for (glm::vec3& waypoint : waypoints_) {
        waypoint = flatten(waypoint, up_);
    }
    follower_.start(position);
    plan_ = Plan{goal, end, revision, revision, cells.size() > 1};
}

bool Navigator::has_stalled(glm::vec3 velocity, float dt) {
    bool stalled = false;
    if (progress_.seconds >= movement_.patience) {
        stalled = math::distance(progress_.start, position_) < progress_.ordered / 20;
        progress_ = {.start = position_, .stalled_before = stalled && progress_.stalled_before};
    }
    progress_.seconds += dt;
    progress_.ordered += stalled ? 0 : math::length(velocity) * dt;
    return stalled;
}

glm::vec3 Navigator::turn(glm::vec3 facing, glm::vec3 velocity, float dt) const {
    const glm::vec3 wanted = math::direction_of(look_.value_or(velocity), facing);
    if (wanted == facing || dt == 0) {
        return facing;
    }
    const glm::vec2 from = to_ground(facing, up_);
    const glm::vec2 to = to_ground(wanted, up_);
    const float angle = math::atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
    const float most = movement_.turn_rate * dt;
    if (std::abs(angle) <= most) {
        return wanted;
    }
    return from_heading(heading_of(facing, up_) + std::copysign(most, angle), up_);
}

std::span<const glm::vec3> Navigator::waypoints_ahead() const {
    return std::span(waypoints_).subspan(std::min(follower_.next(), waypoints_.size()));
}

void Navigator::fields(Archive& archive) {
    archive(position_, radius_, tolerance_, order_, look_, trip_goal_, plan_, failed_);
    archive(request_, waypoints_, follower_, progress_);
}

} // namespace detail
} // namespace wits
