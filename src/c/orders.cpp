// What an action can have its agent do.

#include "c/entry.hpp"

namespace wits::c {
namespace {

/// Calls `order(AgentContext&, glm::vec3)`, if this is an action.
template <class Order>
WitsStatus order_with_point(WitsSimulation simulation, const WitsVec3* point, Order order) {
    return with_action(simulation, [&](AgentContext& self) -> Result<void> {
        const Result<glm::vec3> given = read_point(point);
        return given ? order(self, *given) : given.error();
    });
}

/// Calls `order(AgentContext&, const Event&)`, if this is an action.
template <class Order>
WitsStatus order_with_event(WitsSimulation simulation, const WitsEvent* event, std::size_t size,
                            Order order) {
    return with_action(simulation, [&](AgentContext& self) {
        return use_struct(event, size, [&](const WitsEvent& given) -> Result<void> {
            const Result<Event> own = from_c(given);
            return own ? order(self, *own) : own.error();
        });
    });
}

/// Calls `order(AgentContext&)`, which cannot fail, if this is an action.
template <class Order>
WitsStatus order_plainly(WitsSimulation simulation, Order order) {
    return with_action(simulation, [&](AgentContext& self) {
        order(self);
        return Result<void>();
    });
}

Result<void> start_walk(AgentContext& self, glm::vec3 goal, EntityId pursued,
                        const MoveOptions& options, std::int32_t* result) {
    if (Result<void> valid = options.validate(); !valid) {
        return valid;
    }
    if (!self.archetype().movement()) {
        return detail::invalid("the agent's archetype has no `movement`");
    }
    MoveStatus status = MoveStatus::unreachable;
    if (!pursued) {
        status = self.move_to(goal, options);
    } else if (const Track* track = self.find_track(pursued)) {
        status = self.pursue(*track, options);
    }
    if (result != nullptr) {
        const std::int32_t ending = status == MoveStatus::arrived ? WITS_SUCCESS : WITS_FAILURE;
        *result = status == MoveStatus::moving ? WITS_RUNNING : ending;
    }
    return {};
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_move_to(WitsSimulation simulation, const WitsVec3* goal, float pace, float reach,
                        int32_t* result) {
    return order_with_point(simulation, goal, [&](AgentContext& self, glm::vec3 point) {
        return start_walk(self, point, {}, {.pace = pace, .reach = reach}, result);
    });
}

WitsStatus wits_walk(WitsSimulation simulation, const WitsWalk* walk, size_t size,
                     int32_t* result) {
    return with_action(simulation, [&](AgentContext& self) {
        return use_struct(walk, size, [&](const WitsWalk& given) -> Result<void> {
            const Result<glm::vec3> goal = read_point(&given.goal);
            const MoveOptions options{.pace = or_default(given.pace, 1),
                                      .reach = given.reach,
                                      .get_close = given.gets_close != 0,
                                      .needs_clear_way = given.needs_clear_way != 0};
            return goal ? start_walk(self, *goal, from_c(given.pursued), options, result)
                        : goal.error();
        });
    });
}

WitsStatus wits_steer(WitsSimulation simulation, const WitsVec3* velocity) {
    return order_with_point(simulation, velocity,
                            [](AgentContext& self, glm::vec3 given) { return self.steer(given); });
}

WitsStatus wits_face(WitsSimulation simulation, const WitsVec3* direction) {
    return order_with_point(simulation, direction, [](AgentContext& self, glm::vec3 given) {
        self.face(given);
        return Result<void>();
    });
}

WitsStatus wits_look_at(WitsSimulation simulation, const WitsVec3* point) {
    return order_with_point(simulation, point, [](AgentContext& self, glm::vec3 given) {
        self.look_at(given);
        return Result<void>();
    });
}

WitsStatus wits_emit_event(WitsSimulation simulation, const WitsEvent* event, size_t size) {
    return order_with_event(simulation, event, size,
                            [](AgentContext& self, const Event& own) { return self.emit(own); });
}

WitsStatus wits_claim(WitsSimulation simulation, const WitsClaim* claim, WitsClaimStatus* status) {
    return with_action(simulation, [&](AgentContext& self) -> Result<void> {
        if (auto present = expect_not_null({{claim, "claim"}, {status, "status"}}); !present) {
            return present;
        }
        const Claim wanted = from_c(*claim);
        if (self.claim(wanted) == ClaimStatus::refused) {
            return detail::invalid("a claim needs a `thing` or a `name`, and the archetype needs "
                                   "`coordination` with room for it among its `claims`");
        }
        *status = to_c(*self.find_claim(wanted)).status;
        return {};
    });
}

WitsStatus wits_release(WitsSimulation simulation, const WitsClaim* claim) {
    return with_action(simulation, [&](AgentContext& self) {
        Result<void> present = expect_not_null({{claim, "claim"}});
        if (present) {
            self.release(from_c(*claim));
        }
        return present;
    });
}

WitsStatus wits_take_message(WitsSimulation simulation, WitsTag kind, WitsEvent* event,
                             size_t size) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        if (callback.actor == nullptr) {
            return only_in_an_action();
        }
        if (Result<void> fits = expect_room(event, size, "event"); !fits) {
            return fits;
        }
        Session& session = *callback.session;
        const std::optional<Event> taken = callback.actor->take_message(Tag::from_value(kind));
        return write_struct(
            event, size, "event",
            taken ? to_c(*taken, session.world(), session.simulation->find(callback.agent))
                  : WitsEvent{});
    });
}

WitsStatus wits_mark_searched(WitsSimulation simulation, WitsEntity entity) {
    return order_plainly(simulation,
                         [&](AgentContext& self) { self.mark_searched(from_c(entity)); });
}

WitsStatus wits_mark_investigated(WitsSimulation simulation, const char* filter) {
    return with_action(simulation, [&](AgentContext& self) -> Result<void> {
        const Result<Filter> wanted = read_filter(filter);
        if (!wanted) {
            return wanted.error();
        }
        self.mark_investigated(*wanted);
        return {};
    });
}

WitsStatus wits_mark_explained(WitsSimulation simulation, WitsEntity object) {
    return order_plainly(simulation, [&](AgentContext& self) {
        for (const Change& change : self.changes()) {
            if (change.object == from_c(object)) {
                self.mark_explained(change);
            }
        }
    });
}

WitsStatus wits_mark_answered(WitsSimulation simulation, WitsTag kind) {
    return order_plainly(simulation, [&](AgentContext& self) {
        for (const FeltStimulus& stimulus : self.stimuli()) {
            if (kind == 0 || stimulus.kind.value() == kind) {
                self.mark_answered(stimulus);
            }
        }
    });
}

WitsStatus wits_set_relevance(WitsSimulation simulation, WitsEntity entity, float relevance) {
    return with_action(simulation, [&](AgentContext& self) {
        return self.set_relevance(from_c(entity), relevance);
    });
}

WitsStatus wits_give_reason(WitsSimulation simulation, const char* reason) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        const Result<void> able =
            callback.step != nullptr ? expect_not_null({{reason, "reason"}}) : only_in_an_action();
        const Result<const char*> kept =
            able ? callback.session->reasons.keep(reason) : able.error();
        if (!kept) {
            return kept.error();
        }
        callback.step->explain(*kept);
        return {};
    });
}

WitsStatus wits_make_sound(WitsSimulation simulation, const WitsSound* sound, size_t size) {
    return with_action(simulation, [&](AgentContext& self) -> Result<void> {
        const Result<Sound> given = read_sound(sound, size);
        return given ? self.emit_sound(given->tags, given->loudness, given->reveals_maker)
                     : given.error();
    });
}

WitsStatus wits_send_message(WitsSimulation simulation, WitsEntity receiver, const WitsEvent* event,
                             size_t size) {
    return order_with_event(simulation, event, size, [&](AgentContext& self, const Event& own) {
        return self.send(from_c(receiver), own);
    });
}

WitsStatus wits_broadcast(WitsSimulation simulation, float radius, const WitsEvent* event,
                          size_t size) {
    return order_with_event(simulation, event, size, [&](AgentContext& self, const Event& own) {
        return self.broadcast(own, radius);
    });
}

WitsStatus wits_radio(WitsSimulation simulation, const WitsEvent* event, size_t size) {
    return order_with_event(simulation, event, size,
                            [](AgentContext& self, const Event& own) { return self.radio(own); });
}

WitsStatus wits_radio_report(WitsSimulation simulation, WitsEntity about) {
    return with_action(simulation,
                       [&](AgentContext& self) { return self.radio_report(from_c(about)); });
}

WitsStatus wits_talk_to(WitsSimulation simulation, WitsEntity listener) {
    return with_action(simulation,
                       [&](AgentContext& self) { return self.talk_to(from_c(listener)); });
}

WitsStatus wits_request_spawn(WitsSimulation simulation, WitsArchetype archetype,
                              const WitsBody* body, size_t size) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        const Result<Archetype> kind = callback.actor != nullptr
                                           ? callback.session->archetype(archetype)
                                           : only_in_an_action();
        const Result<Entity> given = kind ? read_body(body, size) : kind.error();
        return given ? callback.actor->request_spawn(*kind, *given) : given.error();
    });
}

WitsStatus wits_request_removal(WitsSimulation simulation, WitsEntity entity) {
    return with_action(simulation,
                       [&](AgentContext& self) { return self.request_removal(from_c(entity)); });
}
