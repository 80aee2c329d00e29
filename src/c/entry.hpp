#pragma once

// How a C function gets at what it works on. Each template here checks the handles and who is
// calling, runs a `body` that gives a Result<void>, and turns that into a status.

#include "c/callback.hpp"
#include "c/conversions.hpp"
#include "c/handles.hpp"
#include "c/structs.hpp"

#include <exception>
#include <new>

namespace wits::c {

/// wits throws nothing itself, but the standard library does when memory runs out. That must not
/// reach a host in another language.
template <class Body>
WitsStatus guarded(Body body) noexcept {
#ifdef __cpp_exceptions
    try {
        return status_of(body());
    } catch (const std::bad_alloc&) {
        return status_of(Error::literal(ErrorCode::over_limit, "there is not enough memory"));
    } catch (const std::exception& error) {
        return status_of(Error::literal(ErrorCode::invalid_value, error.what()));
    }
#else
    return status_of(body());
#endif
}

/// Calls `body(Session&, const Callback*)`, where the callback is null for a call from outside.
template <class Body>
WitsStatus with_session_or_callback(WitsSimulation handle, Body body) noexcept {
    return guarded([&]() -> Result<void> {
        if (const Callback* callback = CallbackScope::find(handle)) {
            return body(*callback->session, callback);
        }
        const Access access(handle);
        return access.session() ? body(**access.session(), nullptr) : access.session().error();
    });
}

/// Calls `body(Session&)`, unless this is a callback.
template <class Body>
WitsStatus with_session(WitsSimulation handle, Body body) noexcept {
    return with_session_or_callback(
        handle, [&](Session& session, const Callback* callback) -> Result<void> {
            return callback == nullptr ? body(session) : not_in_a_callback();
        });
}

/// Calls `body(World&)`, unless this is a callback.
template <class Body>
WitsStatus with_world(WitsSimulation handle, Body body) noexcept {
    return with_session(handle, [&](Session& session) { return body(session.world()); });
}

/// Calls `body(Session&, const Agent&)`, unless this is a callback.
template <class Body>
WitsStatus with_agent(WitsSimulation handle, WitsEntity entity, Body body) noexcept {
    return with_session(handle, [&](Session& session) -> Result<void> {
        const Result<Agent> agent = session.agent(entity);
        return agent ? body(session, *agent) : agent.error();
    });
}

inline Error stale_entity() {
    return Error::literal(ErrorCode::not_found, "the entity's handle is null or stale");
}

/// The agent, if the caller is outside or is one of that agent's own callbacks.
inline Result<Agent> reachable_agent(const Session& session, const Callback* callback,
                                     WitsEntity entity) {
    if (callback != nullptr && !callback->agent) {
        return not_in_a_callback();
    }
    if (callback != nullptr && callback->agent != from_c(entity)) {
        return Error::literal(ErrorCode::wrong_time, "a callback can reach only its own agent");
    }
    return session.agent(entity);
}

/// Calls `body(Session&, const Agent&)` for reading, also from the agent's own callbacks.
template <class Body>
WitsStatus with_agent_to_read(WitsSimulation handle, WitsEntity entity, Body body) noexcept {
    return with_session_or_callback(
        handle, [&](Session& session, const Callback* callback) -> Result<void> {
            const Result<Agent> agent = reachable_agent(session, callback, entity);
            return agent ? body(session, *agent) : agent.error();
        });
}

inline Error only_in(const char* message) { return Error::literal(ErrorCode::wrong_time, message); }
inline Error only_in_an_action() { return only_in("only an action can make this call now"); }

/// Calls `body(const Agent&, AgentContext*)` for a change, also from the agent's own action. The
/// context is that action's, and is null for a call from outside.
template <class Body>
WitsStatus with_agent_to_change(WitsSimulation handle, WitsEntity entity, Body body) noexcept {
    return with_session_or_callback(
        handle, [&](Session& session, const Callback* callback) -> Result<void> {
            const Result<Agent> agent = reachable_agent(session, callback, entity);
            if (!agent) {
                return agent.error();
            }
            if (callback != nullptr && callback->actor == nullptr) {
                return only_in_an_action();
            }
            return body(*agent, callback != nullptr ? callback->actor : nullptr);
        });
}

/// Calls `body(const Callback&)`. From outside, that has no rights.
template <class Body>
WitsStatus with_callback(WitsSimulation handle, Body body) noexcept {
    return with_session_or_callback(handle, [&](Session& session, const Callback* callback) {
        return body(callback != nullptr ? *callback : Callback{.session = &session});
    });
}

/// Calls `body(AgentContext&)`, if this is an action.
template <class Body>
WitsStatus with_action(WitsSimulation handle, Body body) noexcept {
    return with_callback(handle, [&](const Callback& callback) -> Result<void> {
        return callback.actor != nullptr ? body(*callback.actor) : only_in_an_action();
    });
}

/// A wits_read_ function for one of an agent's lists. `list(agent)` gives the items.
template <class Struct, class List>
WitsStatus read_agents_list(WitsSimulation handle, WitsEntity entity, Output<Struct> output,
                            List list) noexcept {
    return with_agent_to_read(handle, entity, [&](Session& /*session*/, const Agent& agent) {
        return output.fill([&] {
            for (const auto& item : list(agent)) {
                output.add(to_c(item));
            }
        });
    });
}

} // namespace wits::c
