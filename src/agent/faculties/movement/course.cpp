#include "agent/faculties/movement/course.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include "nav/route/danger_zones.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// The further away a goal is, the more it may move before it is worth a new path.
bool has_drifted(const Walker& walker, glm::vec3 planned, glm::vec3 goal, float share) {
    return planned != goal && math::distance(planned, goal) >
                                  std::max(walker.tolerance / 2, share * walker.distance_to(goal));
}

} // namespace

void Course::cancel() {
    drop_plan();
    request_ = {.trip = request_.trip + 1};
    obstruction_.reset();
    came_by_.reset();
}

void Course::drop_plan() {
    plan_.reset();
    corridor_.clear();
    onward_.clear();
}

void Course::mark_stale() {
    if (plan_) {
        plan_->is_stale = true;
    }
}

void Course::doubt_plan() {
    if (plan_) {
        plan_->is_stale = true;
        plan_->reviewed = UINT64_MAX;
    }
}

void Course::take_link(const Link& link) {
    cancel();
    came_by_ = link;
}

void Course::avoid(const Danger& obstruction) {
    obstruction_ = obstruction;
    mark_stale();
}

DangerField Course::dangers(const Level& level) const {
    DangerField all;
    if (obstruction_) {
        all.add(*obstruction_);
    }
    for (const Danger& danger :
         level.dangers != nullptr ? level.dangers->dangers() : std::span<const Danger>()) {
        all.add(danger);
    }
    return all;
}

void Course::mend(const Level& level, const Placement& body, float stride, float dt) {
    if (!plan_) {
        return;
    }
    switch (corridor_.mend_start(level, body, dangers(level), stride, dt)) {
    case Corridor::Fit::kept: break;
    case Corridor::Fit::strayed: mark_stale(); break;
    case Corridor::Fit::lost: drop_plan(); break;
    }
}

void Course::update(const Level& level, const Walker& walker, const MoveOrder& order) {
    if (level.is_open_ground() && level.shapes->empty()) {
        go_straight(level, walker, order.goal, flatten(order.goal, walker.up));
        return;
    }
    review(level, walker);
    follow_goal(level, walker, order.goal);
    const bool is_good = leads_toward(walker, order.goal);
    if (!onward_.empty() && (!is_good || !dangers(level).empty())) {
        onward_.clear();
    }
    if ((is_good && !needs_next_stage(walker)) ||
        (request_.is_open && !has_drifted(walker, request_.order.goal, order.goal, 0.1F)) ||
        go_straight_if_best(level, walker, order.goal)) {
        return;
    }
    ask(level, order);
}

/// A request that is open keeps its place in its line.
void Course::ask(const Level& level, const MoveOrder& order) {
    request_.revision = request_.is_open ? request_.revision : level.revision;
    request_.is_open = true;
    request_.order = order;
    request_.has_met_dead_end = false;
    request_.stand_in = {};
    request_.stage_end.reset();
}

/// Cuts off what a change to the level has shut, and marks a plan that it may have spoiled or
/// outdone.
void Course::review(const Level& level, const Walker& walker) {
    if (!plan_ || plan_->reviewed == level.revision) {
        return;
    }
    // Only a new search tells whether the link is still there, and open.
    plan_->is_stale = plan_->is_stale || level.space() == nullptr ||
                      plan_->reviewed < level.replaced_at || plan_->link ||
                      !onward_.is_current(*level.space());
    plan_->is_stale = plan_->is_stale || may_have_shortcut(level, walker);
    plan_->reviewed = level.revision;
    if (level.space() == nullptr || !plan_->leads_on) {
        return;
    }
    if (!walker.place && plan_->reviewed != plan_->searched) {
        drop_plan(); // An obstacle may have been put on the body, which must take the nearest way
                     // out.
        return;
    }
    const Corridor::Inspection found = corridor_.inspect(level, walker);
    if (found.open_legs == 0 && !corridor_.shorten_first_leg(level, walker)) {
        drop_plan();
    } else if (found.open_legs < corridor_.ahead().size()) {
        corridor_.cut_after(std::max<std::size_t>(found.open_legs, 1));
        plan_->end = PathEnd::stage;
        plan_->link.reset();
        plan_->way_beyond = plan_->renew_within = 0;
        plan_->is_stale = true;
    } else if (found.highest_cost > plan_->highest_cost) {
        plan_->is_stale = true;
    }
}

/// Whether something has opened since the last review, where it could save a tenth of the way.
bool Course::may_have_shortcut(const Level& level, const Walker& walker) const {
    if (level.openings == nullptr || level.space() == nullptr) {
        return false;
    }
    const float cheapest = std::min(level.space()->measures().lowest_cost, level.lowest_link_cost);
    const float length = plan_->end == PathEnd::goal || plan_->way_beyond > 0
                             ? 0.9F * way_left(walker) * plan_->highest_cost / cheapest
                             : math::largest_input;
    return level.openings->may_shorten(plan_->reviewed, to_ground(walker.position, walker.up),
                                       to_ground(plan_->goal, walker.up), length);
}

void Course::follow_goal(const Level& level, const Walker& walker, glm::vec3 goal) {
    if (!plan_ || plan_->end != PathEnd::goal || plan_->mended_to == goal || level.asks_host) {
        return;
    }
    if (level.is_open_ground()) {
        go_straight_if_best(level, walker, goal);
        return;
    }
    const Place end = level.space()->standing_place(goal, level.traveler);
    if (end && corridor_.mend_end(level, walker, end.point)) {
        plan_->mended_to = goal;
    }
}

/// A mended way can drift further before it is likely to be a poor one.
bool Course::leads_toward(const Walker& walker, glm::vec3 goal) const {
    return plan_ && !plan_->is_stale && !has_drifted(walker, plan_->goal, goal, 0.25F) &&
           !has_drifted(walker, plan_->mended_to, goal, 0.1F);
}

/// It is asked for before this one ends, so that the agent need not stop.
bool Course::needs_next_stage(const Walker& walker) const {
    return plan_->end == PathEnd::stage &&
           (plan_->renew_within > 0 ? corridor_.way_left(walker) <= plan_->renew_within
                                    : corridor_.is_on_last_leg());
}

/// No way can be better than a straight one over the cheapest floor that there is.
bool Course::go_straight_if_best(const Level& level, const Walker& walker, glm::vec3 goal) {
    if (level.is_open_ground()) {
        const bool is_clear = !level.open_ground_for(walker).blocker_of(
            to_ground(walker.position, walker.up), to_ground(goal, walker.up));
        if (is_clear) {
            go_straight(level, walker, goal, flatten(goal, walker.up));
        }
        return is_clear;
    }
    const WalkableSpace* space = level.space();
    const Place end =
        space != nullptr && walker.place ? space->standing_place(goal, level.traveler) : Place{};
    if (!end) {
        return false;
    }
    const WalkableSpace::Measures measures = space->measures();
    const auto is_best_way_to = [&](glm::vec3 point, bool is_the_end) {
        const StraightWalk walked = space->walk(walker.place, point, level.traveler, Margin::full);
        return (is_the_end ? space->ends_at(walked, point) : static_cast<bool>(walked.end)) &&
               walked.highest_cost <= std::min(measures.lowest_cost, level.lowest_link_cost);
    };
    // Most long lines fail early, so it tries ever longer parts.
    const float length = walker.distance_to(end.point);
    for (const float steps : {16.0F, 64.0F, 256.0F, 1024.0F}) {
        const float part = steps * measures.lattice.cell_size;
        if (4 * part < length &&
            !is_best_way_to(
                math::advance(walker.place.point, end.point - walker.place.point, part / length),
                false)) {
            return false;
        }
    }
    if (!is_best_way_to(end.point, true)) {
        return false;
    }
    const DangerField field = dangers(level);
    if (DangerZones(field, *space).cost_along(walker.place.point, end.point) > 0) {
        return false;
    }
    go_straight(level, walker, goal, end.point);
    return true;
}

void Course::go_straight(const Level& level, const Walker& walker, glm::vec3 goal, glm::vec3 end) {
    request_.trip += request_.is_open ? 1 : 0;
    take(level, walker, {&end, 1}, {.goal = goal, .searched = level.revision});
}

void Course::take(const Level& level, const Walker& walker, std::span<const glm::vec3> corners,
                  Plan plan, bool ends_in_solid) {
    const glm::vec3 start = walker.foot();
    corridor_.assign(start, corners.empty() ? std::span(&start, 1) : corners);
    if (ends_in_solid) {
        corridor_.let_end_in_solid();
    }
    plan.reviewed = plan.searched;
    plan.mended_to = plan.goal;
    plan.leads_on = !corners.empty();
    if (const WalkableSpace* space = level.space()) {
        const WalkableSpace::Measures measures = space->measures();
        plan.highest_cost = measures.has_even_cost ? measures.lowest_cost
                                                   : corridor_.inspect(level, walker).highest_cost;
    }
    if (plan.way_beyond > 0 && level.space() != nullptr) {
        plan.renew_within = std::min(corridor_.way_left(walker) / 2,
                                     16 * level.space()->measures().lattice.cell_size);
    }
    plan_ = plan;
    onward_.clear();
    request_ = {.trip = request_.trip};
}

void Course::fields(Archive& archive) {
    inside(archive).plain(plan_, request_, obstruction_, came_by_);
    archive(corridor_);
    archive.field("onward", onward_);
    archive.expect([&] {
        return plan_.has_value() != corridor_.empty() && (plan_ || onward_.empty()) &&
               (!obstruction_ || DangerField().add(*obstruction_));
    });
}

} // namespace wits::detail
