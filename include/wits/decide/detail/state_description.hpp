#pragma once

#include <wits/decide/status.hpp>
#include <wits/decide/task.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace wits::fsm {

/// Where a transition leads: to a state, by its name or a path such as "combat/aim", or out of the
/// machine, which then ends with TaskStatus::success or TaskStatus::failure.
struct Destination {
    Destination(std::string state) : name(std::move(state)) {}
    Destination(const char* state) : name(state) {}
    Destination(TaskStatus status) : result(status) {}

    std::string name{};
    TaskStatus result = TaskStatus::running; ///< For a state.
};

/// Where a state with substates goes on when it is entered again.
enum class History : std::uint8_t {
    none,    ///< In its first substate.
    shallow, ///< In the substate that it was last in.
    deep,    ///< The same, at every level below it.
};

} // namespace wits::fsm

namespace wits::detail {

enum class Trigger : std::uint8_t { condition, time, event, success, failure };

struct TransitionDescription {
    Trigger trigger;
    fsm::Destination to;
    BlueprintPointer condition{}; ///< For an event, it is optional.
    std::string event{};
    float seconds = 0;
    std::string origin{}; ///< Its place in a file, for errors.
};

struct StateDescription {
    std::string name;
    std::vector<StateDescription> substates{};
    BlueprintList on_enter{};
    BlueprintList on_update{};
    BlueprintList on_exit{};
    BlueprintList tasks{}; ///< More than one is a mistake.
    std::vector<TransitionDescription> transitions{};
    fsm::History history = fsm::History::none;
    std::string origin{};
};

} // namespace wits::detail
