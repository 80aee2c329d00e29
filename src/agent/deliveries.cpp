// What a publish hands to agents.

#include "agent/simulation_state.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {

/// Sounds are handed to their listeners here, so that one who updates rarely misses none.
void SimulationState::deliver_sounds(Counters& counted) {
    const bool may_cast = settings_.budgets.rays == unlimited;
    const std::uint64_t rays_before = counted.rays;
    const auto deliver = [&](const Sound& sound) {
        const auto offer = [&](EntityId id, const Entity& entity) {
            AgentState* agent = find(id);
            if (agent == nullptr || id == sound.maker || !agent->data().hearing) {
                return;
            }
            agent->perception.hear(world_, entity, sound, agent->now, may_cast, counted);
            if (agent->perception.waiting_sounds() > 0) {
                needs_[id.index] |= Need::rays;
                all_needs_ |= Need::rays;
            }
        };
        world_.view().for_each_within(sound.position, roll_.longest_hearing * sound.loudness,
                                      offer);
    };
    for (const Sound& sound : world_.view().sounds()) {
        deliver(sound);
    }
    for (const auto& [sender, posted] : errands_) {
        const Request& request = *posted;
        if (request.kind == Request::Kind::sound) {
            deliver({request.entity.position, request.entity.tags, request.amount, sender,
                     request.reveals_sender});
        }
    }
    ray_debt_ += may_cast ? 0 : counted.rays - rays_before;
}

void SimulationState::deliver_messages() {
    for (const Errand& posted : errands_) {
        Request& request = *posted.request;
        request.message.sender = posted.sender;
        const auto deliver = [&](EntityId id) {
            if (AgentState* agent = find(id)) {
                agent->receive(request.message);
            }
        };
        const auto deliver_to_team = [&](EntityId id, const Entity& entity) {
            if (id != posted.sender && entity.team == request.entity.team) {
                deliver(id);
            }
        };
        if (request.kind == Request::Kind::message) {
            deliver(request.target);
        } else if (request.kind == Request::Kind::broadcast) {
            world_.view().for_each_within(request.entity.position, request.amount, deliver_to_team);
        }
    }
}

void SimulationState::deliver_talk() {
    for (const auto& [sender, posted] : errands_) {
        const Request& request = *posted;
        AgentState* speaker = request.kind == Request::Kind::talk ? find(sender) : nullptr;
        AgentState* listener = find(request.target);
        // A reload or a load may have taken the faculty from a speaker who had already asked.
        if (speaker == nullptr || listener == nullptr || listener == speaker ||
            !speaker->data().talk || !listener->data().talk) {
            continue;
        }
        const Talk& talk = *speaker->data().talk;
        if (math::distance(body_of(*speaker).position, body_of(*listener).position) <= talk.range) {
            const TalkTransfer transfer{talk, listener->now - speaker->now,
                                        Random(speaker->random.next())};
            listener->perception.listen(world_, speaker->perception, transfer, listener->now,
                                        listener->events);
            counters_.add({.dropped_events = listener->limit_news()});
            if (speaker->mind && listener->data().learning) {
                listener->mind->learn_from(*speaker->mind, listener->data().learning->trust);
            }
        }
    }
}

/// An agent knows what it holds, so what becomes of that is its own doing.
void SimulationState::note_held_things() {
    for (const EntityId id : inside(world_.view()).held()) {
        if (AgentState* holder = find(world_.view().find(id)->holder)) {
            holder->perception.expect_change(id, holder->now);
        }
    }
}

} // namespace wits::detail
