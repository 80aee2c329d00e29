#include "agent/faculties/mind/trial_watch.hpp"

#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/mind/mind_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "memory/inside_memory.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

/// Null unless the trial is on an entity whose fate is open.
OpenTrial* watched_trial(Mind& mind) {
    OpenTrial* trial = InsideMind::open_trial(mind);
    const bool is_on_entity = trial != nullptr && trial->attempt.thing.value_or(Target()).entity();
    return is_on_entity && trial->fate == ThingFate::there ? trial : nullptr;
}

/// Whether the thing is gone, has other tags, or has been picked up by another.
bool is_out_of_reach(const OpenTrial& trial, EntityId agent, const World& world) {
    const Entity* thing = world.view().find(trial.attempt.thing->entity());
    return thing == nullptr || (thing->tags != trial.attempt.tags && !trial.attempt.tags.empty()) ||
           (trial.is_watched && !trial.was_held && thing->holder && thing->holder != agent);
}

/// So that it does not go back to look for what it has just eaten.
void note_if_gone(AgentState& agent, Mind& mind, EntityId thing, const World& world) {
    if (world.view().find(thing) != nullptr) {
        return;
    }
    TrackMemory* tracks = agent.states.find<TracksFaculty>();
    if (Track* track = tracks != nullptr ? inside(*tracks).find(thing) : nullptr) {
        track->is_missing = track->searched = true;
    }
    InsideMind::forget(mind, thing);
}

/// Settles who got a thing that several agents used in the same tick.
class RivalTrials final : public FacultyService {
public:
    explicit RivalTrials(std::pmr::memory_resource* memory) : agents_(memory), rivals_(memory) {}

private:
    struct Rival {
        EntityId thing;
        bool has_felt_nothing;
        EntityId agent;
        OpenTrial* trial;
    };

    void begin_publish(Publish& publish) override {
        if (publish.have_agents_changed) {
            list_agents(publish.agents);
        }
    }

    void list_agents(const AgentTable& agents) {
        agents_.clear();
        agents.for_each([&](const AgentState& agent) {
            const MindFaculty* faculty = agent.data().find<MindFaculty>();
            if (faculty != nullptr && faculty->watches_trials()) {
                agents_.push_back(agent.id);
            }
        });
        rivals_.reserve(agents_.capacity());
    }

    /// The one that felt an effect got it, or else the one with the lowest id.
    void deliver(Publish& publish) override {
        rivals_.clear();
        for (const EntityId id : agents_) {
            const AgentState* agent = publish.agents.find(id);
            Mind* mind = agent != nullptr ? agent->states.find<MindFaculty>() : nullptr;
            OpenTrial* trial = mind != nullptr ? watched_trial(*mind) : nullptr;
            if (trial != nullptr && (trial->ended || trial->has_just_acted) &&
                is_out_of_reach(*trial, id, publish.world)) {
                rivals_.push_back(
                    {trial->attempt.thing->entity(), !inside(*mind).has_felt_trial(), id, trial});
            }
        }
        std::sort(rivals_.begin(), rivals_.end(), [](const Rival& a, const Rival& b) {
            return std::tie(a.thing, a.has_felt_nothing, a.agent) <
                   std::tie(b.thing, b.has_felt_nothing, b.agent);
        });
        for (std::size_t i = 1; i < rivals_.size(); ++i) {
            if (rivals_[i].thing == rivals_[i - 1].thing) {
                rivals_[i].trial->fate = ThingFate::taken;
            }
        }
    }

    std::pmr::vector<EntityId> agents_; ///< Those whose trials are watched.
    std::pmr::vector<Rival> rivals_;    ///< Scratch.
};

} // namespace

/// A thing that goes right after the agent has acted on it was the agent's own to use.
void watch_thing_before_decision(AgentState& agent, Mind& mind, const World& world) {
    OpenTrial* trial = watched_trial(mind);
    if (trial != nullptr && (trial->ended || trial->has_just_acted) &&
        is_out_of_reach(*trial, agent.id, world)) {
        trial->fate = ThingFate::used;
    }
    const OpenTrial* open = InsideMind::open_trial(mind);
    if (open != nullptr && open->fate != ThingFate::there && open->attempt.thing) {
        note_if_gone(agent, mind, open->attempt.thing->entity(), world);
    }
}

/// So was one that goes just as the game reports the behavior done. Any other was taken.
void watch_thing_after_decision(AgentState& agent, Mind& mind, const World& world) {
    OpenTrial* trial = watched_trial(mind);
    if (trial == nullptr) {
        return;
    }
    const EntityId thing = trial->attempt.thing->entity();
    const std::span<const Event> emitted =
        std::span(agent.events).last(std::min<std::size_t>(agent.emitted, agent.events.size()));
    trial->has_just_acted = std::any_of(emitted.begin(), emitted.end(),
                                        [&](const Event& event) { return event.subject == thing; });
    if (is_out_of_reach(*trial, agent.id, world)) {
        const bool is_reported = trial->is_watched && trial->ended && !trial->has_just_acted;
        trial->fate = is_reported ? ThingFate::used : ThingFate::taken;
        return;
    }
    if (!std::exchange(trial->is_watched, true)) {
        trial->was_held = static_cast<bool>(world.view().find(thing)->holder);
    }
    if (trial->ended && trial->completed && !trial->has_had_consequences &&
        inside(mind).consumes(trial->attempt)) {
        agent.post({.kind = Request::Kind::removal, .target = thing});
    }
}

std::shared_ptr<FacultyService> make_mind_service(const SimulationSettings& settings) {
    return make_service<RivalTrials>(settings, settings.host.memory);
}

} // namespace wits::detail
