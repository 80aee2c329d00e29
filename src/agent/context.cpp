// What the tasks of every agent can do. The folder of each faculty has the functions that use it.

#include <wits/agent/context.hpp>

#include "agent/decision.hpp"

#include <utility>

namespace wits {

using detail::Request;
using Hooks = detail::ContextHooks<AgentContext>;

Hooks::Call::Call(void* context, const void* task)
    : decision_(decision_of(context)), outer_task_(std::exchange(decision_.task, task)) {}

Hooks::Call::~Call() { decision_.task = outer_task_; }

void Hooks::interrupted(void* context, const void* task) {
    decision_of(context).moves.withdraw(task);
    decision_of(context).looks.withdraw(task);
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
    if (decision_.agent.emitted >= decision_.agent.data().capacities.events) {
        return Error::literal(ErrorCode::over_limit,
                              "too many events in one update; raise Capacities::events");
    }
    ++decision_.agent.emitted;
    decision_.agent.events.push_back(event);
    return {};
}

Result<void> AgentContext::emit_sound(const TagSet& tags, float loudness, bool reveals_maker) {
    if (auto valid = detail::validate(Sound{.loudness = loudness}); !valid) {
        return valid;
    }
    return decision_.agent.post({.kind = Request::Kind::sound,
                                 .reveals_sender = reveals_maker,
                                 .amount = loudness,
                                 .entity = {.position = body().position, .tags = tags}});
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
