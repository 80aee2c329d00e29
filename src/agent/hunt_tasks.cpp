// The stock tasks that go after what the agent has sensed.

#include <wits/agent/tasks.hpp>

#include "agent/task_support.hpp"

namespace wits::tasks {
namespace {

using detail::first_error;
using detail::TagArgument;

struct Chase {
    TagArgument quarry;
    MoveOptions options;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("sight"), setup.require("movement"),
                            quarry.declare(setup), options.validate()});
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        const Track* track = self.nearest_visible(quarry.tag);
        if (track == nullptr) {
            step.explain("none is in sight");
            return TaskStatus::failure;
        }
        self.face(track->entity.position - self.body().position);
        const MoveStatus status = self.move_to(track->entity.position, options);
        if (status == MoveStatus::arrived) {
            return TaskStatus::success;
        }
        if (status != MoveStatus::moving) {
            step.explain("it cannot get any nearer");
        }
        return TaskStatus::running;
    }
};

/// Walking to a spot, or as near as possible, and turning once round there.
struct Visit {
    bool is_looking = false;
    float first_heading = 0;
    Timer timer;

    /// Returns true when it is over.
    bool advance(glm::vec3 spot, const SearchOptions& options, AgentContext& self, Step& step) {
        if (!is_looking) {
            if (self.move_to(spot, {.pace = options.pace}) == MoveStatus::moving) {
                step.explain("walking there");
                return false;
            }
            is_looking = true;
            first_heading = heading_of(self.body().facing, self.up());
            timer.start(step);
        }
        if (timer.has_reached(step, options.look_time)) {
            return true;
        }
        const float turned = 2 * math::pi * timer.elapsed(step) / options.look_time;
        self.face(from_heading(first_heading + turned, self.up()));
        step.explain("looking around");
        return false;
    }

    void fields(Archive& archive) { archive(is_looking, first_heading, timer); }
};

Result<void> validate(const SearchOptions& options) {
    if (!math::is_non_negative(options.look_time)) {
        return detail::invalid("look_time cannot be negative or NaN");
    }
    return MoveOptions{.pace = options.pace}.validate();
}

struct Investigate {
    TagArgument noise;
    SearchOptions options;

    struct State {
        glm::vec3 spot{0};
        Visit visit;
        void fields(Archive& archive) { archive(spot, visit); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("hearing"), setup.require("movement"),
                            noise.declare(setup), validate(options)});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const HeardSound* sound = self.latest_sound(noise.tag);
        if (sound == nullptr && step.is_first()) {
            step.explain("no such sound is left to investigate");
            return TaskStatus::failure;
        }
        if (sound != nullptr && (step.is_first() || distracts(sound->position, self, state))) {
            state = {.spot = sound->position, .visit = {}};
        }
        if (!state.visit.advance(state.spot, options, self, step)) {
            return TaskStatus::running;
        }
        self.mark_investigated(noise.tag);
        return TaskStatus::success;
    }

    /// A sound that is further off waits until the walk is over, or two sources that take turns
    /// would hold the agent between them.
    static bool distracts(glm::vec3 sound, const AgentContext& self, const State& state) {
        const glm::vec3 here = self.body().position;
        const float way_left = math::distance(here, state.spot);
        const bool is_handy = math::distance(here, sound) < way_left ||
                              math::distance(state.spot, sound) < way_left / 2;
        return sound != state.spot && (state.visit.is_looking || is_handy);
    }
};

struct SearchFor {
    TagArgument quarry;
    SearchOptions options;

    struct State {
        EntityId target;
        glm::vec3 spot{0};
        Visit visit;
        void fields(Archive& archive) { archive(target, spot, visit); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("sight"), setup.require("movement"),
                            quarry.declare(setup), validate(options)});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (step.is_first()) {
            const Track* track = self.latest_lost(quarry.tag);
            if (track == nullptr) {
                step.explain("none is left to search for");
                return TaskStatus::failure;
            }
            state.target = track->id;
        }
        if (const Track* track = self.find_track(state.target)) {
            if (track->visible) {
                step.explain("it is in sight again");
                return TaskStatus::success;
            }
            if (track->entity.position != state.spot) {
                state = {.target = track->id, .spot = track->entity.position, .visit = {}};
            }
        }
        if (!state.visit.advance(state.spot, options, self, step)) {
            return TaskStatus::running;
        }
        self.mark_searched(state.target);
        step.explain("it is not here");
        return TaskStatus::success;
    }
};

} // namespace

AgentTask chase(std::string_view tag, const MoveOptions& options) {
    const TagArgument quarry(tag);
    return make_task(quarry.label("chase"), Chase{quarry, options});
}

AgentTask investigate(std::string_view tag, const SearchOptions& options) {
    const TagArgument noise(tag);
    return make_task(noise.label("investigate"), Investigate{noise, options});
}

AgentTask search_for(std::string_view tag, const SearchOptions& options) {
    const TagArgument quarry(tag);
    return make_task(quarry.label("search_for"), SearchFor{quarry, options});
}

} // namespace wits::tasks
