#include "agent/faculties/mind/mind_faculty.hpp"

#include <wits/mind/thing.hpp>

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/coordination/known_station.hpp"
#include "agent/faculties/forgetting/forgetting_faculty.hpp"
#include "agent/faculties/mind/trial_watch.hpp"
#include "agent/faculties/movement/walk_times.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"

#include <cmath>
#include <utility>

namespace wits {
namespace detail {
namespace {

/// With Forgetting::motives, the tracks of things that matter to the agent now last longer.
void weigh_tracks_by_motives(AgentState& agent, const Mind& mind) {
    const Forgetting* forgetting = agent.data().settings_of<ForgettingFaculty>();
    TrackMemory* tracks = agent.states.find<TracksFaculty>();
    if (tracks == nullptr || forgetting == nullptr || forgetting->motives == 0) {
        return;
    }
    // Once a second, at a moment that differs between agents.
    const double since = agent.last_decision;
    const double phase = agent.id.index * 0x9E3779B9U * 0x1p-32;
    const bool is_due = std::floor(agent.now + phase) != std::floor(since + phase);
    for (const Track& track : tracks->tracks()) {
        if (is_due || track.first_seen >= since) {
            const float stake =
                track.searched ? 0 : inside(mind).largest_effect_of(track.entity.tags);
            tracks->set_relevance(track.id, 1 + forgetting->motives * stake);
        }
    }
}

} // namespace

Result<void> MindFaculty::check(const ArchetypeDescription& /*archetype*/) const {
    if (!motives && (learning || !instincts.empty() || !consequences.empty())) {
        return invalid("learning, instincts and consequences need motives; add .motives({...}) to "
                       "the archetype");
    }
    return {};
}

void MindFaculty::declare(ArchetypeData& archetype) const {
    if (motives) {
        archetype.provides.emplace_back("motives");
        for (const Motive& motive : *motives) {
            archetype.provides.push_back(motive_requirement(motive.name));
            archetype.names.push_back(motive.name);
        }
    }
    for (const Lesson& instinct : instincts) {
        archetype.asks_about.insert(archetype.asks_about.end(), instinct.tags.begin(),
                                    instinct.tags.end());
    }
}

/// The species needs the names of the decider's tags, so that lessons can show them.
Result<void> MindFaculty::complete(ArchetypeData& archetype) const {
    if (!motives) {
        return {};
    }
    const auto built =
        Species::build({*motives, instincts, learning, {}, consequences}, archetype.tag_names);
    if (!built) {
        return built.error();
    }
    archetype.tag_names = built->tag_names();
    archetype.edit<MindFaculty>().species = *built;
    return {};
}

void MindFaculty::add_to(AgentState& agent) const {
    if (species) {
        agent.states.add<MindFaculty>(
            *species, agent.random.next(),
            MindHousing{&agent.memory, agent.pool, Growth::on_demand, agent.further_names});
    }
}

void MindFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    if (species) {
        parts.add({"mind"}, agent.states.get<MindFaculty>());
    }
}

void MindFaculty::before_decision(Updates updates, const Tick& tick) const {
    if (species) {
        for (AgentUpdate* update : updates) {
            AgentState& agent = update->agent;
            Mind& mind = agent.states.get<MindFaculty>();
            if (watches_trials()) {
                watch_thing_before_decision(agent, mind, tick.world);
            }
            mind.update(static_cast<float>(agent.now - agent.last_decision));
            weigh_tracks_by_motives(agent, mind);
        }
    }
}

void MindFaculty::after_decision(Updates updates, const Tick& tick) const {
    if (watches_trials()) {
        for (AgentUpdate* update : updates) {
            watch_thing_after_decision(update->agent, update->agent.states.get<MindFaculty>(),
                                       tick.world);
        }
    }
}

/// Otherwise an agent that turns its back on its only food would starve beside it.
bool MindFaculty::keeps_track(const AgentState& agent, const Track& track,
                              const World& /*world*/) const {
    return learning && inside(agent.states.get<MindFaculty>()).has_tried(track.id);
}

TagSet remembered_tags_of(const AgentContext& self, EntityId thing) {
    if (const Track* track = self.find_track(thing)) {
        return track->entity.tags;
    }
    for (const RememberedObject& object : self.remembered_objects()) {
        if (object.id == thing) {
            return object.tags;
        }
    }
    return {};
}

void pass_on_lessons(const AgentState& speaker, AgentState& listener) {
    const Mind* teacher = speaker.states.find<MindFaculty>();
    Mind* pupil = listener.states.find<MindFaculty>();
    if (teacher != nullptr && pupil != nullptr && pupil->species().learning()) {
        pupil->learn_from(*teacher, pupil->species().learning()->trust);
    }
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::motives(std::vector<Motive> list) {
    description_->edit<detail::MindFaculty>().motives = std::move(list);
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::instincts(std::vector<Lesson> lessons) {
    description_->edit<detail::MindFaculty>().instincts = std::move(lessons);
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::consequences(std::vector<Consequence> list) {
    description_->edit<detail::MindFaculty>().consequences = std::move(list);
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::learning(const Learning& settings) {
    description_->edit<detail::MindFaculty>().learning = settings;
    return *this;
}

const Species* Archetype::species() const {
    const auto* faculty = data_->find<detail::MindFaculty>();
    return faculty != nullptr && faculty->species ? &*faculty->species : nullptr;
}

Mind* Agent::mind() const { return detail::state_for<detail::MindFaculty>(*this); }

Mind& AgentContext::mind() { return const_cast<Mind&>(std::as_const(*this).mind()); }

const Mind& AgentContext::mind() const {
    const Mind* state = detail::state_for<detail::MindFaculty>(*this);
    WITS_ASSERT(state != nullptr, "needs motives; add .motives({...}) to the archetype");
    return *state;
}

void AgentContext::list_things(mind::ThingList& things) const {
    const auto offer = [&](EntityId thing, const TagSet& tags) {
        if (const std::optional<LastSeen> seen = last_seen(thing)) {
            things.add({.id = thing,
                        .tags = tags,
                        .offset = seen->position - body().position,
                        .detour = detail::detour_to(*this, thing, seen->position)});
        }
    };
    things.add({.id = id(), .tags = body().tags, .is_self = true});
    for (const Track& track : tracks()) {
        if (!track.searched) {
            offer(track.id, track.entity.tags);
        }
    }
    for (const RememberedObject& object : remembered_objects()) {
        if (find_track(object.id) == nullptr) {
            offer(object.id, object.tags);
        }
    }
    detail::list_offers(*this, things);
}

} // namespace wits
