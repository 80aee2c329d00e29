// The stock tasks that walk to known places, or face a known way.

#include <wits/agent/tasks.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/movement/walk_times.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/task_support.hpp"

#include <algorithm>
#include <utility>

namespace wits {

Result<void> Route::add(glm::vec3 point) {
    if (!math::is_valid(point)) {
        return detail::invalid("a route's point cannot be NaN, infinite or beyond 1e12");
    }
    if (size_ == capacity) {
        return Error::literal(ErrorCode::over_limit, "a Route holds at most 16 points");
    }
    points_[size_++] = point;
    return {};
}

void Route::fields(Archive& archive) {
    archive(size_);
    if (size_ > capacity) {
        size_ = 0;
        archive.reject();
    }
    for (glm::vec3& point : std::span(points_).first(size_)) {
        archive(point);
    }
}

namespace tasks {
namespace {

using detail::first_error;
using detail::invalid;

// A task's goal or route is either given outright, or read from the blackboard.

Result<void> validate(glm::vec3 point, const TaskSetup& /*setup*/) {
    return math::is_valid(point) ? Result<void>()
                                 : invalid("a point cannot be NaN, infinite or beyond 1e12");
}

Result<void> validate(const std::vector<glm::vec3>& route, const TaskSetup& setup) {
    for (const glm::vec3 point : route) {
        if (auto valid = validate(point, setup); !valid) {
            return valid;
        }
    }
    return route.empty() ? invalid("the route needs at least one point") : Result<void>();
}

template <class T>
Result<void> validate(Key<T> key, const TaskSetup& setup) {
    return setup.require(key);
}

const char* explanation_of(WalkFailure failure) {
    switch (failure) {
    case WalkFailure::no_floor_at_goal: return "there is no floor at the goal";
    case WalkFailure::no_floor_under_agent: return "there is no floor near the agent";
    case WalkFailure::out_of_reach: return "the goal is too high to reach";
    case WalkFailure::stuck: return "the body is stuck";
    case WalkFailure::search_gave_up: return "the pathfinder's search gave up; give it more nodes";
    default: return "no path leads there";
    }
}

TaskStatus task_status_of(MoveStatus status, const AgentContext& self, Step& step) {
    if (status == MoveStatus::moving || status == MoveStatus::arrived) {
        return status == MoveStatus::moving ? TaskStatus::running : TaskStatus::success;
    }
    step.explain(status == MoveStatus::refused ? "the goal is not a valid point"
                                               : explanation_of(self.walk_failure()));
    return TaskStatus::failure;
}

struct OnLink {
    static Result<void> setup(TaskSetup& setup) { return setup.require("movement"); }

    static TaskStatus tick(AgentContext& self, Step& /*step*/) {
        return self.link() ? TaskStatus::success : TaskStatus::failure;
    }
};

glm::vec3 vector_of(glm::vec3 given, const AgentContext& /*self*/) { return given; }
glm::vec3 vector_of(Key<glm::vec3> key, const AgentContext& self) { return self.get(key); }

template <class Source>
struct Face {
    Source direction;

    Result<void> setup(TaskSetup& setup) const { return validate(direction, setup); }

    TaskStatus tick(AgentContext& self, Step& /*step*/) const {
        self.face(vector_of(direction, self));
        return TaskStatus::running;
    }
};

template <class Source>
struct MoveTo {
    Source goal;
    MoveOptions options;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("movement"), validate(goal, setup), options.validate()});
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        return task_status_of(self.move_to(vector_of(goal, self), options), self, step);
    }
};

struct MoveToTarget {
    MoveOptions options;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("memory"), setup.require("movement"),
                            detail::require_target(setup), options.validate()});
    }

    /// Without the mark, an option would keep choosing to stand where a runner once was.
    TaskStatus tick(AgentContext& self, Step& step) const {
        const TaskStatus status = walk(self, step);
        const Track* track = self.find_track(step.target().entity());
        if (status == TaskStatus::success && track != nullptr && track->was_moving &&
            !track->visible && !self.focus_on(track->id).is_in_view) {
            detail::mark_missing(detail::AgentAccess::state_of(self), track->id);
        }
        return note_if_reached(status, self, step);
    }

    static TaskStatus note_if_reached(TaskStatus status, AgentContext& self, const Step& step) {
        if (status == TaskStatus::success) {
            detail::AgentAccess::decision_of(self).reached = step.target().entity();
        }
        return status;
    }

    TaskStatus walk(AgentContext& self, Step& step) const {
        const std::optional<LastSeen> seen = self.last_seen(step.target().entity());
        if (!seen) {
            step.explain("it does not remember the target");
            return TaskStatus::failure;
        }
        // No body can stand where a solid thing does, so touching that is enough.
        detail::MoveOrder order{seen->position, options};
        if (const Track* track = self.find_track(seen->id);
            track != nullptr && track->entity.solid) {
            order.target = {.radius = track->entity.radius,
                            .height = track->entity.height,
                            .host_id = track->entity.host_id,
                            .is_seen = track->visible};
        }
        const MoveStatus status = detail::give_move_order(self, order, seen->id);
        detail::note_walk(self, seen->id, seen->position, order.goal, status);
        return task_status_of(status, self, step);
    }
};

struct ApproachTarget {
    MoveToTarget move;
    float look_time;

    struct State {
        bool has_arrived = false;
        Timer look;
        bool has_seen_it = false; ///< Since it set out.

        void fields(Archive& archive) {
            archive(has_arrived, look);
            archive.field("has_seen_it", has_seen_it);
        }
    };

    Result<void> setup(TaskSetup& setup) const {
        return math::is_non_negative(look_time)
                   ? first_error({setup.require("sight"), move.setup(setup)})
                   : invalid("look_time cannot be negative or NaN");
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const EntityId target = step.target().entity();
        const Track* track = self.find_track(target);
        state.has_seen_it = state.has_seen_it || (track != nullptr && track->visible);
        // An old memory or a rumor may be a little off, so it checks those from close by.
        const bool is_sure_of_place = state.has_seen_it || state.has_arrived;
        if (is_sure_of_place && track != nullptr && track->is_missing && !track->was_moving) {
            return give_up(self, step);
        }
        const TaskStatus status = move.walk(self, step);
        if (!std::exchange(state.has_arrived, status == TaskStatus::success)) {
            state.look.start(step);
        }
        if (status != TaskStatus::success || (track != nullptr && track->visible)) {
            return MoveToTarget::note_if_reached(status, self, step);
        }
        if (state.look.has_reached(step, look_time)) {
            return give_up(self, step);
        }
        const glm::vec3 place = self.last_seen(target)->position;
        self.face(flatten(place - self.body().position, self.up()));
        if (track != nullptr) {
            self.look_at(*track);
            detail::Decision& decision = detail::AgentAccess::decision_of(self);
            decision.pursuits.give(decision.task, target); // So that its sight checks the place.
        } else {
            self.look_at(place);
        }
        return TaskStatus::running;
    }

    static TaskStatus give_up(AgentContext& self, Step& step) {
        self.mark_searched(step.target().entity());
        step.explain("the target is not there");
        return TaskStatus::failure;
    }
};

template <class Source>
struct Patrol {
    static constexpr bool keeps_state = true;
    static constexpr bool survives_reload = true;
    Source route;
    PatrolOptions options;

    struct State {
        std::uint32_t next = 0;
        std::uint32_t missed = 0; ///< Points in a row that it could not reach.
        bool is_pausing = false;
        Timer pause{};
        void fields(Archive& archive) { archive(next, missed, is_pausing, pause); }
    };

    Result<void> setup(TaskSetup& setup) const {
        if (!math::is_non_negative(options.pause)) {
            return invalid("pause cannot be negative or NaN");
        }
        return first_error({setup.require("movement"), validate(route, setup),
                            MoveOptions{.pace = options.pace}.validate()});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if constexpr (std::is_same_v<Source, Key<Route>>) {
            return walk(self.get(route).points(), self, step, state);
        } else {
            return walk(route, self, step, state);
        }
    }

    TaskStatus walk(std::span<const glm::vec3> points, AgentContext& self, Step& step,
                    State& state) const {
        if (step.is_first()) {
            state = {.next = state.next};
        }
        if (state.is_pausing && !state.pause.has_reached(step, options.pause)) {
            step.explain("pausing");
            return TaskStatus::running;
        }
        state.is_pausing = false;

        // A second point is tried at once, so that there is no halt where no pause was asked for.
        for (int tries = 0; tries < 2 && state.missed < points.size(); ++tries) {
            state.next %= static_cast<std::uint32_t>(points.size());
            const MoveStatus status = self.move_to(points[state.next], {.pace = options.pace});
            if (status == MoveStatus::moving) {
                break;
            }
            ++state.next;
            state.missed = status == MoveStatus::arrived ? 0 : state.missed + 1;
            if (status == MoveStatus::arrived && options.pause > 0) {
                state.is_pausing = true;
                state.pause.start(step);
                break;
            }
        }
        if (state.missed >= points.size()) {
            step.explain(points.empty() ? "the route is empty"
                                        : "no point of the route can be reached");
            return TaskStatus::failure;
        }
        return TaskStatus::running;
    }
};

} // namespace

AgentTask on_link() { return make_task("on_link", OnLink{}); }

AgentTask move_to(glm::vec3 goal, const MoveOptions& options) {
    return make_task("move_to", MoveTo<glm::vec3>{goal, options});
}

AgentTask move_to(Key<glm::vec3> goal, const MoveOptions& options) {
    return make_task("move_to", MoveTo<Key<glm::vec3>>{goal, options});
}

AgentTask face(glm::vec3 direction) { return make_task("face", Face<glm::vec3>{direction}); }

AgentTask face(Key<glm::vec3> direction) {
    return make_task("face", Face<Key<glm::vec3>>{direction});
}

AgentTask approach_target(const MoveOptions& options, float look_time) {
    return make_task("approach_target", ApproachTarget{{options}, look_time});
}

AgentTask move_to_target(const MoveOptions& options) {
    return make_task("move_to_target", MoveToTarget{options});
}

AgentTask patrol(std::vector<glm::vec3> route, const PatrolOptions& options) {
    return make_task("patrol", Patrol<std::vector<glm::vec3>>{std::move(route), options});
}

AgentTask patrol(Key<Route> route, const PatrolOptions& options) {
    return make_task("patrol", Patrol<Key<Route>>{route, options});
}

} // namespace tasks
} // namespace wits
