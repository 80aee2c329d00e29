#pragma once

#include <wits/memory/tracks.hpp>
#include <wits/sense/observer.hpp>

#include "agent/agent_state.hpp"

namespace wits::detail {

/// An agent as the sense and memory layers take it: its senses, its errors and its feelings.
Observer observer_of(const AgentState& agent, const World& world);

/// Tells which things raise no alarm. Allies never do. Once the game has set an attitude for the
/// observer's team, neither do the neutral things that the observer does not ask about or dislike.
class Harmlessness {
public:
    explicit Harmlessness(const Observer& self);

    bool operator()(Attitude attitude, Emotion emotion, const TagSet& tags) const {
        return is_reassuring(attitude, emotion) ||
               (knows_its_enemies_ && is_bystander(attitude, emotion, tags));
    }

private:
    bool is_bystander(Attitude attitude, Emotion emotion, const TagSet& tags) const;

    Concerns concerns_;
    bool knows_its_enemies_ = false;
};

/// A track of an entity that the agent learns of now, other than by sight.
Track track_from_report(const AgentState& agent, const Observer& self, EntityId about,
                        const Entity& entity, Source source);

} // namespace wits::detail
