#pragma once

#include <cstddef>
#include <cstdint>

namespace wits::detail {

class Node;
struct Frame;

/// The byte that an owner's block has for each task that can outlast a tick. The lowest bit says
/// that the task has been entered, and has not exited yet.
enum class RunState : std::uint8_t {
    idle = 0,
    running = 1,
    /// Its parent takes it to be running, but it has yet to enter. It waits for another task to
    /// stop, or for the first tick after a reload.
    waiting = 2,
    paused = 3,       ///< It gets no ticks until a child of its own has stopped.
    winding_down = 5, ///< It was interrupted, and its `wind_down` has not ended.
    // It is over, and exits for this reason once the tasks below it have stopped.
    closing_interrupted = 7,
    closing_failed = 9,
    closing_succeeded = 11,
};

constexpr bool is_stopping(RunState state) { return state >= RunState::winding_down; }

/// Whether its parent counts it as the task that runs.
constexpr bool is_active(RunState state) { return state != RunState::idle && !is_stopping(state); }

/// What a task does when a child fails in the tick in which that starts.
enum class AfterFailure : std::uint8_t {
    fails_too,
    tries_again, ///< It runs another child for now, and asks this one again on its next tick.
    moves_on,
};

/// How much of a task's run outlasts a reload.
enum class Carried : std::uint8_t {
    nothing, ///< It starts afresh, and so does all below it.
    below,   ///< It starts afresh, and its children keep their places.
    all,
};

/// What a task of a reloaded decider can take over from the task that it replaces.
struct Inheritance {
    const Node* old = nullptr; ///< Null unless there was such a task, and of the same type.
    const std::byte* old_block = nullptr;
    bool is_active = false; ///< Whether it is to go on running.
    bool has_same_children = false;
    const Node* active_child = nullptr; ///< The first of its own children that is to go on.
    /// By the index of a node of the new decider: the node that it replaces, or null.
    const Node* const* replaced = nullptr;
};

} // namespace wits::detail
