#include "agent/faculties/movement/course.hpp"

#include <wits/nav/smooth.hpp>

#include <algorithm>

namespace wits::detail {
namespace {

/// In cells. Nudging the last waypoint by this much stays within the least clearance.
constexpr float goal_slack = 0.15F;

bool is_slight_drift(const Level& level, const Walker& walker, glm::vec3 planned, glm::vec3 goal) {
    const float drift = math::distance(planned, goal);
    if (level.grid == nullptr) {
        return drift <= walker.tolerance;
    }
    return drift <= goal_slack * level.grid->settings().cell_size &&
           level.grid->cell_at(planned) == level.grid->cell_at(goal);
}

/// The further away a goal is, the more it may move before it is worth a new path.
bool has_drifted(const Level& level, const Walker& walker, glm::vec3 planned, glm::vec3 goal,
                 UpAxis up) {
    return !is_slight_drift(level, walker, planned, goal) &&
           math::distance(planned, goal) > math::distance(walker.position, flatten(goal, up)) / 10;
}

/// Whether no way between the points could be better than the straight one.
bool is_straight_way_best(const Level& level, const Walker& walker, glm::vec3 to) {
    const Grid& grid = *level.grid;
    return inside(grid).is_uniform() &&
           grid.can_walk(walker.position, to, walker.clearance(grid)) &&
           (level.dangers == nullptr ||
            level.dangers->cost_along(walker.position, to, grid.settings().up) == 0);
}

} // namespace

Course::Course(std::uint32_t max_waypoints, UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), max_waypoints_(max_waypoints), waypoints_(memory), with_heights_(memory) {
    waypoints_.reserve(max_waypoints);
}

void Course::cancel() {
    drop_plan();
    request_ = {.trip = request_.trip + 1};
}

void Course::drop_plan() {
    plan_.reset();
    waypoints_.clear();
    with_heights_.clear();
}

void Course::mark_stale() {
    if (plan_) {
        plan_->is_stale = true;
    }
}

void Course::update(const Level& level, const Walker& walker, const MoveOrder& order) {
    if (level.grid == nullptr && !level.asks_host) {
        go_straight(level, walker, order.goal);
        return;
    }
    review(level, walker);
    if (still_serves(level, walker, order.goal) ||
        (request_.is_open && !has_drifted(level, walker, request_.goal, order.goal, up_))) {
        return;
    }
    if (level.grid != nullptr && is_straight_way_best(level, walker, order.goal)) {
        go_straight(level, walker, order.goal);
        return;
    }
    request_.revision = request_.is_open ? request_.revision : level.revision;
    request_.is_open = true;
    request_.goal = order.goal;
    request_.options = order.options;
}

bool Course::still_serves(const Level& level, const Walker& walker, glm::vec3 goal) {
    if (!plan_ || plan_->is_stale || has_drifted(level, walker, plan_->goal, goal, up_)) {
        return false;
    }
    if (plan_->end == PathEnd::goal && level.grid != nullptr &&
        is_slight_drift(level, walker, plan_->goal, goal)) {
        waypoints_.back() = goal;
        note_leg();
    }
    // The next stage is asked for during the last leg, so that the agent need not stop.
    return plan_->end != PathEnd::stage || ahead().size() > 1;
}

/// Drops a plan that a change to the level has blocked, and marks one that it may have spoiled.
void Course::review(const Level& level, const Walker& walker) {
    if (!plan_ || plan_->reviewed == level.revision) {
        return;
    }
    bool is_open = level.asks_host || plan_->reviewed >= level.replaced_at;
    plan_->reviewed = level.revision;
    if (level.asks_host) {
        plan_->is_stale = true;
        return;
    }
    glm::vec3 from = walker.position;
    for (const glm::vec3 waypoint : ahead()) {
        if (is_open && from != waypoint &&
            !level.grid->can_walk(from, waypoint, 0, plan_->highest_cost)) {
            plan_->is_stale = true;
            is_open = level.grid->can_walk(from, waypoint);
        }
        from = waypoint;
    }
    if (!is_open) {
        drop_plan();
    }
}

void Course::rejoin(const Level& level, const Walker& walker) {
    const std::span<const glm::vec3> left = ahead();
    if (left.empty() || request_.is_open) {
        return;
    }
    if (level.grid == nullptr) {
        const glm::vec3 nearest =
            math::nearest_on_segment(walker.position, follower_.leg_start(), left[0]);
        plan_->is_stale =
            plan_->is_stale || math::distance(walker.position, nearest) > walker.radius;
        return;
    }
    // A crowd need not file through the very corner.
    const Grid& grid = *level.grid;
    const bool is_at_corner = math::distance(walker.position, left[0]) <= 4 * walker.radius;
    if (left.size() > 1 &&
        (is_at_corner ? grid.can_walk(walker.position, left[1], walker.clearance(grid))
                      : is_straight_way_best(level, walker, left[1]))) {
        follower_.skip(walker.position);
        note_leg();
    } else if (grid.is_walkable(grid.cell_at(walker.position)) &&
               !grid.can_walk(walker.position, left[0])) {
        plan_->is_stale = true;
    }
}

glm::vec3 Course::follow_closely(const Walker& walker, float radius, const SteeringLimits& limits,
                                 float dt) {
    const std::size_t before = follower_.next();
    const glm::vec3 velocity = follower_.follow(waypoints_, walker.position, radius, limits, dt);
    if (follower_.next() != before) {
        note_leg();
    }
    return velocity;
}

/// Call it after any change to the waypoints, or to which is next.
void Course::note_leg() {
    const std::span<const glm::vec3> left = ahead();
    const glm::vec3 last = waypoints_.empty() ? glm::vec3(0) : waypoints_.back();
    leg_ = {.end = left.empty() ? last : left.front(), .is_last = left.size() <= 1};
    for (std::size_t i = 1; i < left.size(); ++i) {
        leg_.way_beyond += math::distance(left[i - 1], left[i]);
    }
}

void Course::go_straight(const Level& level, const Walker& walker, glm::vec3 goal) {
    waypoints_.assign(1, goal);
    request_.trip += request_.is_open ? 1 : 0;
    adopt(walker, {.goal = goal, .searched = level.revision});
}

void Course::adopt(const Walker& walker, Plan plan) {
    for (glm::vec3& waypoint : waypoints_) {
        waypoint = flatten(waypoint, up_);
    }
    if (waypoints_.empty()) {
        waypoints_.push_back(walker.position);
    }
    request_ = {.trip = request_.trip};
    follower_.start(walker.position);
    plan.reviewed = plan.searched;
    plan_ = plan;
    note_leg();
}

void Course::take_cells(const Level& level, const Walker& walker, std::span<const Cell> cells,
                        Plan plan) {
    const Grid& grid = *level.grid;
    SmoothSettings settings{.clearance = walker.clearance(grid),
                            .max_waypoints = max_waypoints_,
                            .dangers = level.dangers_or_none()};
    // The agent may have walked on during the search. It joins the path where it stands, or else
    // goes back to the path's start.
    const auto here = std::find(cells.begin(), cells.end(), grid.cell_at(walker.position));
    if (here != cells.end()) {
        cells = {here, cells.end()};
        settings.from = walker.position;
    } else if (cells.size() > 1 && grid.can_walk(walker.position, grid.center_of(cells[1]))) {
        settings.from = walker.position;
    }
    if (plan.end == PathEnd::goal) {
        settings.to = plan.goal;
    }
    if (!smooth_path(grid, cells, waypoints_, settings)) {
        plan.end = PathEnd::stage;
    }
    for (std::size_t i = 0; i < cells.size() && !inside(grid).is_uniform(); ++i) {
        plan.highest_cost = std::max(plan.highest_cost, grid.at(cells[i]).cost);
    }
    plan.leads_on = cells.size() > 1;
    adopt(walker, plan);
}

void Course::take_way(const Walker& walker, std::span<const glm::vec3> waypoints, Plan plan) {
    if (waypoints.size() > max_waypoints_) {
        waypoints = waypoints.first(max_waypoints_);
        plan = {plan.goal, PathEnd::stage, plan.searched};
    }
    const auto is_here = [&](glm::vec3 point) {
        return math::distance(flatten(point, up_), walker.position) <= walker.tolerance;
    };
    if (plan.end == PathEnd::stage && std::all_of(waypoints.begin(), waypoints.end(), is_here)) {
        plan.end = PathEnd::gave_up;
    }
    with_heights_.assign(waypoints.begin(), waypoints.end());
    waypoints_ = with_heights_;
    plan.leads_on = !waypoints.empty();
    adopt(walker, plan);
}

float Course::danger_ahead(const Walker& walker, const DangerField& dangers) const {
    float danger = 0;
    glm::vec3 from = walker.position;
    for (const glm::vec3 waypoint : ahead()) {
        danger += dangers.cost_along(from, waypoint, up_);
        from = waypoint;
    }
    return danger;
}

std::span<const glm::vec3> Course::ahead() const {
    return std::span(waypoints_).subspan(std::min(follower_.next(), waypoints_.size()));
}

std::span<const glm::vec3> Course::path() const {
    return with_heights_.size() == waypoints_.size() ? std::span(with_heights_).last(ahead().size())
                                                     : ahead();
}

} // namespace wits::detail
