// The host's actions and conditions.

#include "c/action_values.hpp"

namespace wits::c {
namespace {

constexpr std::size_t most_values = 16;

/// What all uses of one of the host's actions share.
struct ActionKind {
    WitsTick on_tick;
    WitsExit on_exit;
    WitsTick on_wind_down;
    float stop_limit;
    bool needs_target;
    std::vector<DeclaredValue> state;
};

std::int32_t reason_to_c(ExitReason reason) {
    switch (reason) {
    case ExitReason::failure: break;
    case ExitReason::success: return WITS_SUCCESS;
    case ExitReason::interrupted: return WITS_INTERRUPTED;
    case ExitReason::stopped: return WITS_STOPPED;
    }
    return WITS_FAILURE;
}

TaskStatus status_from_c(std::int32_t result, Step& step) {
    switch (result) {
    case WITS_SUCCESS: return TaskStatus::success;
    case WITS_RUNNING: return TaskStatus::running;
    case WITS_FAILURE: return TaskStatus::failure;
    default: step.explain("its callback returned no status"); return TaskStatus::failure;
    }
}

/// An action with room for `Capacity` values of its own. A task's State has a fixed size, so one
/// that declares none gets a capacity of 0, and pays nothing for them.
template <std::size_t Capacity>
struct HostAction {
    struct State {
        double started = 0;
        ActionValues<Capacity> values{};

        void fields(Archive& archive) {
            archive(started);
            if constexpr (Capacity > 0) {
                archive.field("values", values);
            }
        }
    };

    BoundWord word;
    std::shared_ptr<const ActionKind> kind;

    Result<void> setup(TaskSetup& task_setup) const {
        if (kind->needs_target && !task_setup.has_target()) {
            return detail::invalid("needs a target, so it must be a mind's behavior, or be in an "
                                   "option or an action that has `for_each`");
        }
        return {};
    }

    static void enter(AgentContext& self, Step& /*step*/, State& state) {
        state.started = self.now();
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        return call_host(self, step, state,
                         [&](const WitsCall& call) { return kind->on_tick(word.user, &call); });
    }

    void exit(AgentContext& self, Step& step, State& state, ExitReason reason) const {
        if (kind->on_exit != nullptr) {
            call_host(self, step, state, [&](const WitsCall& call) -> std::int32_t {
                kind->on_exit(word.user, &call, reason_to_c(reason));
                return WITS_SUCCESS;
            });
        }
    }

    /// `invoke(const WitsCall&)` gives the callback's result.
    template <class Invoke>
    TaskStatus call_host(AgentContext& self, Step& step, State& state, Invoke invoke) const {
        auto values = state.values.read(kind->state);
        WitsCall call = word.call_for(self, step.target());
        call.elapsed = static_cast<float>(self.now() - state.started);
        call.is_first = step.is_first() ? 1 : 0;
        call.seconds = step.dt();
        call.state = values.data();
        call.state_count = kind->state.size();

        Callback rights = word.reading(self);
        rights.actor = &self;
        rights.step = &step;
        const CallbackScope scope(rights);
        const std::int32_t result = invoke(call);
        if (!state.values.keep(kind->state, values)) {
            step.explain("its callback stored a NaN, or a value of another type, in its state");
            return TaskStatus::failure;
        }
        return status_from_c(result, step);
    }
};

/// The same, for one that takes time to stop.
template <std::size_t Capacity>
struct SlowHostAction : HostAction<Capacity> {
    using State = typename HostAction<Capacity>::State;

    float stop_limit;

    TaskStatus wind_down(AgentContext& self, Step& step, State& state) const {
        return this->call_host(self, step, state, [&](const WitsCall& call) {
            return this->kind->on_wind_down(this->word.user, &call);
        });
    }
};

template <std::size_t Capacity>
AgentTask make_action_with_room(const std::string& name, const HostAction<Capacity>& action) {
    if (action.kind->on_wind_down != nullptr) {
        return make_task(name, SlowHostAction<Capacity>{action, action.kind->stop_limit});
    }
    return make_task(name, action);
}

AgentTask make_action(const std::string& name, const BoundWord& word,
                      const std::shared_ptr<const ActionKind>& kind) {
    return kind->state.empty() ? make_action_with_room<0>(name, {word, kind})
                               : make_action_with_room<most_values>(name, {word, kind});
}

Result<ActionKind> action_kind_of(const WitsTask& task) {
    if (task.state_count > most_values) {
        return detail::invalid("an action has at most 16 values of `state`");
    }
    if (!math::is_non_negative(task.stop_limit)) {
        return detail::invalid("`stop_limit` cannot be negative or NaN");
    }
    const auto state = read_declarations(task.state, task.state_count, WITS_TYPE_ENTITY, "state");
    if (!state) {
        return state.error();
    }
    for (const DeclaredValue& value : *state) {
        if (!is_valid_value(value.fallback)) {
            return detail::invalid("a value of `state` cannot start as NaN or infinite");
        }
    }
    return ActionKind{.on_tick = task.tick,
                      .on_exit = task.exit,
                      .on_wind_down = task.wind_down,
                      .stop_limit = or_default(task.stop_limit, 5),
                      .needs_target = task.needs_target != 0,
                      .state = *state};
}

Result<WordBinder> binder_for(Session& session, const WitsTask& task) {
    if (task.name == nullptr || task.tick == nullptr) {
        return detail::invalid("a task needs a `name` and a `tick`");
    }
    return make_binder(session, task.user, task.parameters, task.parameter_count);
}

Result<void> add_action(Session& session, const WitsTask& task) {
    const Result<WordBinder> binder = binder_for(session, task);
    const Result<ActionKind> made = binder ? action_kind_of(task) : binder.error();
    if (!made) {
        return made.error();
    }
    const std::string name = task.name;
    const auto kind = std::make_shared<const ActionKind>(*made);
    return extend_registry(session, [&](Registry& registry) {
        registry.add_task(name, [name, kind, bind = *binder](Parameters& given) {
            return make_action(name, bind(given), kind);
        });
    });
}

Result<void> add_condition(Session& session, const WitsTask& task) {
    const Result<WordBinder> binder = binder_for(session, task);
    if (!binder) {
        return binder.error();
    }
    if (task.exit != nullptr || task.wind_down != nullptr || task.state_count > 0) {
        return detail::invalid("a condition has no `exit`, `wind_down` or `state`");
    }
    const std::string name = task.name;
    const auto holds = [tick = task.tick](void* user, const WitsCall& call) {
        return tick(user, &call) != 0;
    };
    return extend_registry(session, [&](Registry& registry) {
        registry.add_input(name, [name, holds, bind = *binder,
                                  needs_target = task.needs_target != 0](Parameters& given) {
            return make_host_input(name, needs_target, bind(given), holds);
        });
    });
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_add_action(WitsSimulation simulation, const WitsTask* task, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return use_struct(task, size,
                          [&](const WitsTask& given) { return add_action(session, given); });
    });
}

WitsStatus wits_add_condition(WitsSimulation simulation, const WitsTask* task, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return use_struct(task, size,
                          [&](const WitsTask& given) { return add_condition(session, given); });
    });
}
