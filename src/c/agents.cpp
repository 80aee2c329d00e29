// What agents want and report, and what the host tells them.

#include "c/entry.hpp"

namespace wits::c {
namespace {

/// A wits_read_ function over all agents. `add(world, agent, output)` adds the items of one.
template <class Struct, class Add>
WitsStatus read_from_all_agents(WitsSimulation simulation, Output<Struct> output, Add add) {
    return with_session(simulation, [&](Session& session) {
        return output.fill([&] {
            for (const Agent& agent : session.simulation->agents()) {
                add(session.world(), agent, output);
            }
        });
    });
}

void add_intent(const World& world, const Agent& agent, Output<WitsIntent>& output) {
    if (const Entity* body = world.find(agent.id())) {
        const Intent intent = agent.intent();
        output.add({.agent = to_c(agent.id()),
                    .host_id = body->host_id,
                    .velocity = to_c(intent.velocity),
                    .facing = to_c(intent.facing),
                    .gaze = to_c(intent.gaze),
                    .duration = intent.duration,
                    .is_crouching = to_c(intent.is_crouching),
                    .has_link = to_c(intent.link.has_value()),
                    .link = to_c(intent.link.value_or(Link{}))});
    }
}

void add_events(const World& world, const Agent& agent, Output<WitsEvent>& output) {
    for (const Event& event : agent.events()) {
        output.add(to_c(event, world, agent));
    }
}

void add_requests(const World& world, const Agent& agent, Output<WitsRequest>& output) {
    for (const ActionRequest& request : agent.actions()) {
        output.add({.agent = to_c(agent.id()),
                    .subject = to_c(request.subject),
                    .host_id = host_id_of(world, agent, agent.id()),
                    .subject_host_id = host_id_of(world, agent, request.subject),
                    .id = request.id,
                    .name = request.name.value(),
                    .position = to_c(request.position),
                    .is_new = to_c(request.is_new),
                    .stage = to_c(request.stage),
                    .reserved = 0});
    }
}

Result<Feeling> feeling_of(const WitsFeeling& given) {
    const Result<Emotion> emotion =
        enum_from_c<Emotion>(given.emotion, "`emotion` must be one of WITS_EMOTION_");
    if (!emotion) {
        return emotion.error();
    }
    if (given.held_by < WITS_HOLDER_ANY || given.held_by > WITS_HOLDER_STRANGER) {
        return detail::invalid("`held_by` must be one of WITS_HOLDER_");
    }
    Feeling feeling{.emotion = *emotion,
                    .tag = Tag::from_value(given.tag),
                    .object = from_c(given.object),
                    .host_id = given.host_id};
    if (given.held_by != WITS_HOLDER_ANY) {
        feeling.held_by = static_cast<Holder>(given.held_by - 1);
    }
    return feeling;
}

/// Calls `tell(const Agent&)`, unless this is a callback.
template <class Tell>
WitsStatus tell_agent(WitsSimulation simulation, WitsEntity agent, Tell tell) {
    return with_agent(simulation, agent,
                      [&](Session& /*session*/, const Agent& found) { return tell(found); });
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_read_intents(WitsSimulation simulation, WitsIntent* items, size_t size,
                             size_t capacity, size_t* count) {
    return read_from_all_agents(simulation, Output(items, size, capacity, count), add_intent);
}

WitsStatus wits_read_events(WitsSimulation simulation, WitsEvent* items, size_t size,
                            size_t capacity, size_t* count) {
    return read_from_all_agents(simulation, Output(items, size, capacity, count), add_events);
}

WitsStatus wits_read_requests(WitsSimulation simulation, WitsRequest* items, size_t size,
                              size_t capacity, size_t* count) {
    return read_from_all_agents(simulation, Output(items, size, capacity, count), add_requests);
}

WitsStatus wits_finish_request(WitsSimulation simulation, WitsEntity agent, uint32_t id,
                               WitsBool has_succeeded) {
    return tell_agent(simulation, agent, [&](const Agent& found) {
        return found.finish_action(id, has_succeeded != 0);
    });
}

WitsStatus wits_send_event(WitsSimulation simulation, const WitsEvent* event, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return use_struct(event, size, [&](const WitsEvent& given) -> Result<void> {
            const Result<Agent> agent = session.agent(given.agent);
            const Result<Event> own = agent ? from_c(given) : agent.error();
            return own ? agent->send(*own) : own.error();
        });
    });
}

WitsStatus wits_tell(WitsSimulation simulation, WitsEntity agent, WitsEntity about,
                     const WitsBody* described, size_t size) {
    return tell_agent(simulation, agent, [&](const Agent& found) -> Result<void> {
        if (described == nullptr) {
            return found.tell(from_c(about));
        }
        const Result<Entity> body = read_body(described, size);
        return body ? found.tell(from_c(about), *body) : body.error();
    });
}

WitsStatus wits_damage(WitsSimulation simulation, WitsEntity agent, float amount,
                       WitsEntity attacker) {
    return tell_agent(simulation, agent,
                      [&](const Agent& found) { return found.damage(amount, from_c(attacker)); });
}

WitsStatus wits_touch(WitsSimulation simulation, WitsEntity agent, WitsEntity other) {
    return tell_agent(simulation, agent,
                      [&](const Agent& found) { return found.touch(from_c(other)); });
}

WitsStatus wits_feel(WitsSimulation simulation, WitsEntity agent, const WitsStimulus* stimulus,
                     size_t size) {
    return tell_agent(simulation, agent, [&](const Agent& found) {
        return use_struct(stimulus, size, [&](const WitsStimulus& given) {
            return found.feel({.kind = Tag::from_value(given.kind),
                               .strength = given.strength,
                               .source = from_c(given.source),
                               .direction = from_c(given.direction),
                               .reveals_source = given.reveals_source != 0});
        });
    });
}

WitsStatus wits_set_feeling(WitsSimulation simulation, WitsEntity agent, const WitsFeeling* feeling,
                            size_t size) {
    return with_agent_to_change(simulation, agent, [&](const Agent& found, AgentContext* actor) {
        return use_struct(feeling, size, [&](const WitsFeeling& given) -> Result<void> {
            const Result<Feeling> own = feeling_of(given);
            if (!own) {
                return own.error();
            }
            return actor != nullptr ? actor->set_feeling(*own) : found.set_feeling(*own);
        });
    });
}

WitsStatus wits_expect_change(WitsSimulation simulation, WitsEntity agent, WitsEntity object) {
    return with_agent_to_change(simulation, agent, [&](const Agent& found, AgentContext* actor) {
        if (actor == nullptr) {
            return found.expect_change(from_c(object));
        }
        actor->expect_change(from_c(object));
        return Result<void>();
    });
}

WitsStatus wits_set_detail(WitsSimulation simulation, WitsEntity agent, float interval) {
    return tell_agent(simulation, agent,
                      [&](const Agent& found) { return found.set_detail({interval}); });
}

WitsStatus wits_stop(WitsSimulation simulation, WitsEntity agent) {
    return tell_agent(simulation, agent, [](const Agent& found) { return found.stop(); });
}

WitsStatus wits_join_squad(WitsSimulation simulation, WitsEntity agent, WitsTag name) {
    return tell_agent(simulation, agent,
                      [&](const Agent& found) { return found.join_squad(Tag::from_value(name)); });
}

WitsStatus wits_leave_squad(WitsSimulation simulation, WitsEntity agent) {
    return tell_agent(simulation, agent, [](const Agent& found) { return found.leave_squad(); });
}

WitsStatus wits_lead_squad(WitsSimulation simulation, WitsEntity agent) {
    return tell_agent(simulation, agent, [](const Agent& found) { return found.lead_squad(); });
}
