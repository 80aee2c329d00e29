#pragma once

#include <wits/decide/status.hpp>
#include <wits/decide/task.hpp>
#include <wits/decide/transitions.hpp>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace wits::detail {

enum class Trigger : std::uint8_t { condition, time, event, success, failure };

/// A transition as it was declared, before its destination is looked up.
struct TransitionDescription {
    Trigger trigger;
    fsm::Destination to;
    BlueprintPointer condition{}; ///< For an event, it is optional.
    std::string event{};
    float seconds = 0;
    std::string origin{}; ///< Its place in a file, for errors.
};

/// What an fsm::State holds, with the context's type erased. File loaders make these too.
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
