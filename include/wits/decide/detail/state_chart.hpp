#pragma once

#include <wits/core/detail/spelling.hpp>
#include <wits/core/math.hpp>
#include <wits/decide/detail/state_description.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

inline constexpr std::uint32_t no_state = UINT32_MAX;

/// A state machine's states in one list, parents first, with every name resolved.
/// It refers to its description, which must outlive it.
class StateChart {
public:
    struct Entry {
        const StateDescription* description;
        std::string path;
        std::uint32_t parent;
        std::uint32_t end = 0; ///< One past its last descendant.
        std::vector<std::uint32_t>
            destinations{}; ///< One a transition. `no_state` ends the machine.
    };

    static Result<StateChart> make(const StateDescription& root) {
        StateChart chart;
        chart.add(root, no_state);
        for (std::uint32_t i = 0; i < chart.states.size(); ++i) {
            if (auto valid = chart.resolve(i); !valid) {
                return valid.error().within("state " + quoted_name(chart.states[i].path));
            }
        }
        return chart;
    }

    std::vector<Entry> states;

private:
    void add(const StateDescription& state, std::uint32_t parent) {
        const auto index = static_cast<std::uint32_t>(states.size());
        const std::string above = parent != no_state ? states[parent].path + "/" : "";
        states.push_back({&state, above + state.name, parent});
        for (const StateDescription& substate : state.substates) {
            add(substate, index);
        }
        states[index].end = static_cast<std::uint32_t>(states.size());
    }

    Result<void> resolve(std::uint32_t index) {
        if (auto valid = validate_state(index); !valid) {
            return from_origin(valid.error(), states[index].description->origin);
        }
        for (const TransitionDescription& transition : states[index].description->transitions) {
            if (auto valid = validate_transition(transition, index); !valid) {
                return from_origin(valid.error(), transition.origin);
            }
            const bool ends_machine = transition.to.result != TaskStatus::running;
            const Result<std::uint32_t> to =
                ends_machine ? Result<std::uint32_t>(no_state) : find(transition.to.name, index);
            if (!to) {
                return from_origin(to.error(), transition.origin);
            }
            states[index].destinations.push_back(*to);
        }
        return {};
    }

    Result<void> validate_state(std::uint32_t index) const {
        const StateDescription& state = *states[index].description;
        if (state.name.empty() || state.name.find('/') != std::string::npos) {
            return invalid("a state needs a name, with no '/' in it");
        }
        if (index > 0 && substate_named(states[index].parent, state.name) != index) {
            return invalid("two substates of one state cannot have the same name");
        }
        if (index == 0 && state.substates.empty()) {
            return invalid("a machine needs at least one substate");
        }
        if (state.tasks.size() > (state.substates.empty() ? 1 : 0)) {
            return invalid("a state has either substates or one task to run");
        }
        if (state.history != fsm::History::none && state.substates.empty()) {
            return invalid("only a state with substates can have history");
        }
        return {};
    }

    Result<void> validate_transition(const TransitionDescription& transition,
                                     std::uint32_t source) const {
        if (!math::is_non_negative(transition.seconds)) {
            return invalid("the time of a transition cannot be negative or NaN");
        }
        if (transition.to.name.empty() && transition.to.result == TaskStatus::running) {
            return invalid("a transition leads to a state's name, or to success or failure");
        }
        if (transition.trigger == Trigger::event && transition.event.empty()) {
            return invalid("an event needs a name");
        }
        bool has_task = false;
        for (std::uint32_t i = source; i < states[source].end; ++i) {
            has_task = has_task || !states[i].description->tasks.empty();
        }
        const bool awaits_result =
            transition.trigger == Trigger::success || transition.trigger == Trigger::failure;
        if (awaits_result && !has_task) {
            return invalid("on_success and on_failure need a task, and nothing here runs one");
        }
        return {};
    }

    std::uint32_t substate_named(std::uint32_t parent, std::string_view name) const {
        for (std::uint32_t i = parent + 1; i < states[parent].end; i = states[i].end) {
            if (states[i].description->name == name) {
                return i;
            }
        }
        return no_state;
    }

    /// A sibling of the source wins. Otherwise the search widens from the source to the whole
    /// machine, so that a sub-machine that is used twice finds its own states.
    Result<std::uint32_t> find(const std::string& name, std::uint32_t source) const {
        if (const std::uint32_t sibling =
                source > 0 ? substate_named(states[source].parent, name) : no_state;
            sibling != no_state) {
            return sibling;
        }
        for (std::uint32_t scope = source; scope != no_state; scope = states[scope].parent) {
            if (const std::uint32_t own = substate_named(scope, name); own != no_state) {
                return own;
            }
            const std::vector<std::uint32_t> found = matches(name, scope);
            if (found.size() == 1) {
                return found[0];
            }
            if (found.size() > 1) {
                return Error(ErrorCode::invalid_value,
                             quoted_name(name) + " could be " + quoted_name(states[found[0]].path) +
                                 " or " + quoted_name(states[found[1]].path) + "; give its path");
            }
        }
        std::vector<std::string_view> names;
        names.reserve(states.size());
        for (const Entry& state : states) {
            names.emplace_back(state.description->name);
        }
        return Error(ErrorCode::not_found,
                     "there is no state " + quoted_name(name) + suggestion_for(name, names));
    }

    /// The states within `scope` whose paths end with `name`.
    std::vector<std::uint32_t> matches(const std::string& name, std::uint32_t scope) const {
        std::vector<std::uint32_t> found;
        for (std::uint32_t i = scope; i < states[scope].end; ++i) {
            if (states[i].path == name || states[i].path.ends_with("/" + name)) {
                found.push_back(i);
            }
        }
        return found;
    }
};

} // namespace wits::detail
