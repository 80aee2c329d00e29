// The stock tasks and inputs for what is remembered but out of sight.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>

#include "agent/agent_access.hpp"
#include "agent/evidence.hpp"
#include "agent/faculties/movement/visit.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/questions.hpp"
#include "agent/task_support.hpp"
#include "memory/inside_memory.hpp"

#include <limits>

namespace wits {
namespace {

using detail::asking;
using detail::FilterArgument;
using detail::first_error;
using detail::Recalls;
using detail::validate;
using detail::Visit;

struct SearchFor {
    FilterArgument quarry;
    VisitOptions options;

    struct State {
        EntityId target;
        glm::vec3 spot{0};
        Visit visit;
        bool is_staring = false;

        void fields(Archive& archive) {
            archive(target, spot, visit);
            archive.field("is_staring", is_staring);
        }
    };

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("memory"), setup.require("movement"),
                            quarry.declare(setup), validate(options)});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (step.is_first()) {
            const Track* track = self.latest_lost(quarry.filter);
            if (track == nullptr) {
                step.explain("none is left to search for");
                return TaskStatus::failure;
            }
            state.target = track->id;
            self.recall(track->id);
        }
        if (const Track* track = self.find_track(state.target)) {
            if (track->visible) {
                step.explain("it is in sight again");
                return TaskStatus::success;
            }
            if (track->searched || !detail::matches(*track, quarry.filter)) {
                step.explain(track->searched ? "another has looked there"
                                             : "it is no longer such a thing");
                return TaskStatus::success;
            }
            if (track->entity.position != state.spot) {
                state.spot = track->entity.position;
                state.visit = {};
            }
            if (stares_at(*track, self, state)) {
                step.explain("making out what it suspects");
                return TaskStatus::running;
            }
        }
        if (!state.visit.advance(state.spot, options, self, step)) {
            return TaskStatus::running;
        }
        end_search(self, state);
        step.explain(state.visit.is_out_of_reach ? Visit::out_of_reach : "it is not here");
        return TaskStatus::success;
    }

    static void end_search(AgentContext& self, const State& state) {
        self.mark_searched(state.target);
        auto* tracks = detail::state_for<detail::TracksFaculty>(self);
        if (Track* track = detail::inside(*tracks).find(state.target)) {
            track->is_out_of_reach = state.visit.is_out_of_reach;
        }
    }

    /// It keeps its eyes on a suspect that is in view. If the way there would turn its back on
    /// that, as the stairs from a balcony do, it stops and looks first.
    static bool stares_at(const Track& track, AgentContext& self, State& state) {
        constexpr float time_to_look_back = 1; // Seconds.
        const std::optional<Sight>& sight = self.archetype().sight();
        const bool is_glimpsed = sight && track.source == Source::own_senses &&
                                 self.focus_on(track.id).alertness == Alertness::suspicious &&
                                 self.now() - track.last_seen <=
                                     static_cast<double>(time_to_look_back + sight->interval);
        const glm::vec3 toward = flatten(track.entity.position - self.body().position, self.up());
        const glm::vec3 velocity = detail::AgentAccess::state_of(self).intent.velocity;
        const bool turns_away =
            math::dot(velocity, toward) < 0.5F * math::length(velocity) * math::length(toward);
        state.is_staring = is_glimpsed && (state.is_staring || turns_away);
        if (is_glimpsed && !state.visit.is_looking) {
            self.look_at(track);
        }
        return state.is_staring && !state.visit.is_looking;
    }
};

struct TargetDistance {
    static Result<void> setup(TaskSetup& setup) { return setup.require("memory"); }
    float operator()(const AgentContext& self, Target target) const {
        const std::optional<LastSeen> seen = self.last_seen(target.entity());
        return seen ? math::distance(self.body().position, seen->position)
                    : std::numeric_limits<float>::infinity();
    }
};

/// A thing stays in sight between two looks.
float time_since(const std::optional<LastSeen>& seen, const AgentContext& self) {
    if (!seen) {
        return std::numeric_limits<float>::infinity();
    }
    const Track* track = self.find_track(seen->id);
    return track != nullptr && track->visible ? 0 : static_cast<float>(self.now() - seen->time);
}

struct TimeSinceTargetSeen {
    static Result<void> setup(TaskSetup& setup) { return setup.require("memory"); }
    float operator()(const AgentContext& self, Target target) const {
        return time_since(self.last_seen(target.entity()), self);
    }
};

} // namespace

AgentTask tasks::lost(std::string_view tag) {
    const FilterArgument wanted(tag);
    return make_task(
        wanted.label("lost"),
        Recalls<Track>{wanted, "memory", &AgentContext::latest_lost, "none is left to search for"});
}

AgentTask tasks::search_for(std::string_view tag, const VisitOptions& options) {
    const FilterArgument quarry(tag);
    return make_task(quarry.label("search_for"), SearchFor{quarry, options});
}

AgentInput inputs::distance_to_target() { return input("distance_to_target", TargetDistance{}); }

AgentInput inputs::time_since_seen(std::string_view tag) {
    return asking<float>("time_since_seen", tag, "memory",
                         [](const AgentContext& self, Filter wanted) {
                             if (self.nearest_visible(wanted) != nullptr) {
                                 return 0.0F;
                             }
                             const std::optional<LastSeen> seen = self.last_seen(wanted);
                             detail::note_answer(self, detail::Question::last_seen, wanted, [&] {
                                 return detail::evidence_of(
                                     seen ? self.find_track(seen->id) : nullptr, wanted.tag());
                             });
                             return time_since(seen, self);
                         });
}

AgentInput inputs::time_since_target_seen() {
    return input("time_since_target_seen", TimeSinceTargetSeen{});
}

Result<void> detail::ListsRemembered::setup(TaskSetup& setup) const {
    return first_error({setup.require("memory"), FilterArgument(name).declare(setup)});
}

void detail::ListsRemembered::operator()(const AgentContext& self, TargetList& targets) const {
    for (const Track& track : self.tracks()) {
        if (matches(track, filter) && !track.searched && !track.is_missing &&
            (track.visible || self.last_seen(track.id))) {
            targets.add(track.id);
        }
    }
    for (const RememberedObject& object : self.remembered_objects()) {
        if (object.whereabouts != Whereabouts::missing &&
            filter.matches(object.tags, Attitude::neutral) &&
            self.find_track(object.id) == nullptr) {
            targets.add(object.id);
        }
    }
}

} // namespace wits
