// The stock tasks and input for sounds.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>

#include "agent/agent_access.hpp"
#include "agent/evidence.hpp"
#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/faculties/movement/visit.hpp"
#include "agent/questions.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace wits {
namespace {

using detail::asking;
using detail::FilterArgument;
using detail::first_error;
using detail::has_at_hand;
using detail::Recalls;
using detail::validate;
using detail::Visit;

struct Investigate {
    FilterArgument noise;
    VisitOptions options;

    struct State {
        glm::vec3 spot{0};
        Visit visit;
        std::optional<glm::vec3> onward{}; ///< Its guess at the source, if `spot` is a corner.
        std::uint32_t voice = 0;           ///< These two are of the sound that it is after.
        double heard_at = 0;

        void fields(Archive& archive) {
            archive(spot, visit);
            archive.field("onward", onward);
            archive.field("voice", voice);
            archive.field("heard_at", heard_at);
        }
    };

    static State heading_for(const HeardSound& sound) {
        return {.spot = sound.position,
                .visit = {},
                .onward = sound.source ? std::optional(sound.source->position) : std::nullopt,
                .voice = sound.voice,
                .heard_at = sound.time};
    }

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("hearing"), setup.require("movement"),
                            noise.declare(setup), validate(options)});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (!step.is_first() && !state.visit.is_looking) {
            pass_doorway(self, state);
        }
        settle_those_of_seen_makers(self);
        const HeardSound* sound = most_pressing(self);
        const bool is_free = step.is_first() || is_called_off(self, state);
        if (sound == nullptr && is_free) {
            step.explain(!step.is_first() && is_after_bystander(self, state)
                             ? "it has seen that a bystander made the sound"
                             : "no such sound is left to investigate");
            return step.is_first() ? TaskStatus::failure : TaskStatus::success;
        }
        if (sound != nullptr && (is_free || distracts(*sound, self, state))) {
            if (!step.is_first() && state.visit.is_looking) {
                settle(self, state, sound);
            }
            state = heading_for(*sound);
        }
        const bool was_looking = state.visit.is_looking;
        if (!state.visit.advance(state.spot, options, self, step)) {
            if (state.visit.is_looking && !was_looking) {
                pass_doorway(self, state);
            }
            return TaskStatus::running;
        }
        settle(self, state, nullptr);
        if (state.visit.is_out_of_reach) {
            step.explain(Visit::out_of_reach);
        }
        return TaskStatus::success;
    }

    bool is_open(const HeardSound& sound) const {
        return !sound.investigated && noise.filter.matches(sound.tags, sound.attitude);
    }

    static std::span<HeardSound> sounds_of(const AgentContext& self) {
        return detail::sounds_of(detail::AgentAccess::state_of(self));
    }

    /// Whether the sound that it is after has since been settled, or has changed sides. One that is
    /// merely forgotten on a long walk has not.
    bool is_called_off(const AgentContext& self, const State& state) const {
        bool is_closed = false;
        for (const HeardSound& sound : self.sounds()) {
            const bool is_it = sound.time >= state.heard_at && sound.voice == state.voice &&
                               (sound.voice != 0 || sound.position == state.spot) &&
                               Filter(noise.filter.tag()).matches(sound.tags, sound.attitude);
            if (is_it && is_open(sound)) {
                return false;
            }
            is_closed = is_closed || is_it;
        }
        return is_closed;
    }

    /// A character that it has seen since accounts for its own sounds, if it has searched for that
    /// character, or if that is a bystander. A sound that the task names by tag, such as a scream,
    /// is worth a look even so. A bystander also accounts for its later sounds of the same kind, or
    /// the agent would turn round at each footstep behind it.
    void settle_those_of_seen_makers(const AgentContext& self) const {
        const std::span<HeardSound> sounds = sounds_of(self);
        const auto may_be_settled = [&](const HeardSound& sound) {
            return is_open(sound) && sound.voice != 0;
        };
        if (std::none_of(sounds.begin(), sounds.end(), may_be_settled)) {
            return;
        }
        for (const Track& track : self.tracks()) {
            const bool is_bystander = track.is_harmless && track.attitude == Attitude::neutral &&
                                      noise.filter.tag().empty();
            if (!track.searched && !is_bystander) {
                continue;
            }
            const std::uint32_t voice =
                detail::voice_of(track.id, detail::AgentAccess::state_of(self));
            for (HeardSound& sound : sounds) {
                if (sound.voice != voice || !may_be_settled(sound)) {
                    continue;
                }
                const bool has_seen_since = track.visible || track.last_seen >= sound.time;
                sound.is_familiar = is_bystander && (sound.is_familiar ||
                                                     (has_seen_since && is_of_character(sound)));
                sound.investigated = sound.is_familiar || (track.searched && has_seen_since);
            }
        }
    }

    /// A thing of no team may be a thrown bottle, which is worth a look. That soon falls silent,
    /// whereas a walker's steps go on.
    static bool is_of_character(const HeardSound& sound) {
        constexpr std::uint32_t most_bounces = 7;
        return sound.team != 0 || sound.repeats > most_bounces;
    }

    static bool is_after_bystander(const AgentContext& self, const State& state) {
        return std::any_of(self.sounds().begin(), self.sounds().end(), [&](const auto& sound) {
            return sound.is_familiar && sound.voice == state.voice;
        });
    }

    /// The newest of an enemy's, or else of a stranger's, or else of an ally's.
    const HeardSound* most_pressing(const AgentContext& self) const {
        const auto rank_of = [](const HeardSound& sound) {
            return std::pair(sound.attitude == Attitude::hostile, sound.attitude != Attitude::ally);
        };
        const HeardSound* found = nullptr;
        for (const HeardSound& sound : self.sounds()) {
            if (is_open(sound) && (found == nullptr || rank_of(sound) >= rank_of(*found))) {
                found = &sound;
            }
        }
        detail::note_answer(self, detail::Question::sound, noise.filter,
                            [&] { return detail::evidence_of(found, noise.filter.tag()); });
        return found;
    }

    /// How far round a spot one look searches: what it walks in a moment, but no more than a small
    /// part of what it hears.
    static float place_radius(const AgentContext& self) {
        return std::min(0.75F * self.archetype().movement()->speed,
                        self.archetype().hearing()->radius / 5);
    }

    /// At the corner that a sound came round, it goes on to where it guesses that it was made.
    void pass_doorway(const AgentContext& self, State& state) const {
        const glm::vec3 doorway = state.spot;
        const auto came_by_it = [&](const HeardSound& sound) {
            return sound.source && sound.position == doorway && is_open(sound);
        };
        const std::span<HeardSound> sounds = sounds_of(self);
        if ((!state.onward && std::none_of(sounds.begin(), sounds.end(), came_by_it)) ||
            !(state.visit.is_looking || has_at_hand(self, doorway, place_radius(self) / 2))) {
            return;
        }
        state.spot = std::exchange(state.onward, std::nullopt).value_or(doorway);
        state.visit = {};
        for (HeardSound& sound : sounds) {
            if (came_by_it(sound)) {
                sound.position = sound.source->position;
                sound.source.reset();
                state = heading_for(sound);
            }
        }
    }

    /// Marks the sounds round the spot that no wall or floor hides from the agent. If it could not
    /// get to the spot, it has come as near to them as it can.
    void settle(const AgentContext& self, const State& state, const HeardSound* spared) const {
        const glm::vec3 spot = state.spot;
        const float radius = place_radius(self);
        const bool is_there = has_at_hand(self, spot, radius);
        for (HeardSound& sound : sounds_of(self)) {
            const bool is_near = is_open(sound) && !sound.source && &sound != spared &&
                                 math::distance(sound.position, spot) <= radius;
            if (is_near && (sound.position == spot || !is_there ||
                            has_at_hand(self, sound.position, 2 * radius))) {
                sound.investigated = true;
                sound.is_out_of_reach = state.visit.is_out_of_reach;
            }
        }
    }

    /// A sound that is further off waits until the walk is over, or two sources that take turns
    /// would hold the agent between them.
    static bool distracts(const HeardSound& sound, const AgentContext& self, const State& state) {
        const auto way_to = [&](glm::vec3 corner, glm::vec3 end) {
            return math::distance(self.body().position, corner) + math::distance(corner, end);
        };
        const glm::vec3 goal = state.onward.value_or(state.spot);
        const SourceGuess source = sound.source.value_or(SourceGuess{sound.position});
        const float way_left = way_to(state.spot, goal);
        const bool is_handy = way_to(sound.position, source.position) + source.error < way_left ||
                              math::distance(goal, source.position) < way_left / 2;
        return sound.position != state.spot && (state.visit.is_looking || is_handy);
    }
};

} // namespace

AgentTask tasks::heard(std::string_view tag) {
    const FilterArgument wanted(tag);
    return make_task(wanted.label("heard"),
                     Recalls<HeardSound>{wanted, "hearing", &AgentContext::latest_sound,
                                         "no such sound is left to investigate"});
}

AgentTask tasks::investigate(std::string_view tag, const VisitOptions& options) {
    const FilterArgument noise(tag);
    return make_task(noise.label("investigate"), Investigate{noise, options});
}

AgentInput inputs::time_since_heard(std::string_view tag) {
    return asking<float>(
        "time_since_heard", tag, "hearing", [](const AgentContext& self, Filter wanted) {
            const HeardSound* latest = nullptr;
            for (const HeardSound& sound : self.sounds()) {
                latest = wanted.matches(sound.tags, sound.attitude) ? &sound : latest;
            }
            detail::note_answer(self, detail::Question::sound, wanted,
                                [&] { return detail::evidence_of(latest, wanted.tag()); });
            return latest != nullptr ? static_cast<float>(self.now() - latest->time)
                                     : std::numeric_limits<float>::infinity();
        });
}

} // namespace wits
