// What the tasks of every agent can do. The folder of each faculty has the functions that use it.

#include <wits/agent/context.hpp>

#include "agent/decision.hpp"
#include "agent/event_limits.hpp"

#include <utility>

namespace wits {

using detail::Request;
using Hooks = detail::ContextHooks<AgentContext>;

Hooks::Call::Call(void* context, const void* task)
    : decision_(decision_of(context)), outer_task_(std::exchange(decision_.task, task)) {}

Hooks::Call::~Call() { decision_.task = outer_task_; }

void Hooks::choose_offer(void* context, Tag behavior) { decision_of(context).offer = behavior; }

void Hooks::interrupted(void* context, const void* task) {
    decision_of(context).moves.withdraw(task);
    decision_of(context).looks.withdraw(task);
    decision_of(context).gazes.withdraw(task);
    decision_of(context).pursuits.withdraw(task);
}

EntityId AgentContext::id() const { return decision_.agent.id; }
const Archetype& AgentContext::archetype() const { return decision_.agent.archetype; }
UpAxis AgentContext::up() const { return decision_.agent.up; }
double AgentContext::now() const { return decision_.agent.now; }
const Entity& AgentContext::body() const { return decision_.body; }
void* AgentContext::host_pointer() const { return decision_.agent.host; }
Blackboard& AgentContext::blackboard() const { return decision_.agent.blackboard; }

void AgentContext::face(glm::vec3 direction) {
    if (math::is_valid(direction) && math::direction_of(direction) != glm::vec3(0)) {
        decision_.looks.give(decision_.task, math::direction_of(direction));
    }
}

Result<void> AgentContext::emit(const Event& event) {
    if (auto valid = detail::validate(event); !valid) {
        return valid;
    }
    detail::AgentState& agent = decision_.agent;
    if (agent.emitted < agent.data().capacities.events) {
        ++agent.emitted;
    } else {
        agent.count_overflow(&Overflows::events, 1);
        // Those of its own tasks are the last in the list.
        const std::size_t first =
            agent.events.size() - std::min<std::size_t>(agent.events.size(), decision_.emitted);
        const auto have_one_kind = [](const Event& a, const Event& b) { return a.kind == b.kind; };
        if (!detail::drop_a_repeat_for(event, agent.events, first, have_one_kind)) {
            return Error::literal(ErrorCode::over_limit,
                                  "too many events in one update; raise Capacities::events");
        }
        --decision_.emitted;
    }
    ++decision_.emitted;
    decision_.reached =
        event.subject && event.subject != agent.id ? event.subject : decision_.reached;
    agent.events.push_back(event);
    return {};
}

Result<void> AgentContext::emit_sound(const TagSet& tags, float loudness, bool reveals_maker) {
    if (auto valid = detail::validate(Sound{.loudness = loudness}); !valid) {
        return valid;
    }
    return decision_.agent.post(
        {.kind = Request::Kind::sound,
         .reveals_sender = reveals_maker,
         .amount = loudness,
         .entity = {.position = body().position, .tags = tags, .team = body().team}});
}

Result<void> AgentContext::send(EntityId receiver, const Event& event) {
    if (auto valid = detail::validate(event); !valid) {
        return valid;
    }
    return decision_.agent.post(
        {.kind = Request::Kind::message, .target = receiver, .message = event});
}

Result<void> AgentContext::broadcast(const Event& event, float radius) {
    if (!math::is_non_negative(radius)) {
        return detail::invalid("the radius cannot be negative, NaN or beyond 1e12");
    }
    if (auto valid = detail::validate(event); !valid) {
        return valid;
    }
    return decision_.agent.post({.kind = Request::Kind::broadcast,
                                 .amount = radius,
                                 .entity = {.position = body().position, .team = body().team},
                                 .message = event});
}

Result<void> AgentContext::request_spawn(const Archetype& archetype, const Entity& entity,
                                         void* host) {
    if (auto valid = detail::validate(entity); !valid) {
        return valid;
    }
    return decision_.agent.post(
        {.kind = Request::Kind::spawn, .entity = entity, .archetype = archetype, .host = host});
}

Result<void> AgentContext::request_removal(EntityId id) {
    return decision_.agent.post({.kind = Request::Kind::removal, .target = id});
}

} // namespace wits
