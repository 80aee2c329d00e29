#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/detail/frame.hpp>
#include <wits/decide/detail/mailbox.hpp>
#include <wits/decide/detail/run_state.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/status.hpp>
#include <wits/decide/target.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <new>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace wits {
struct Explanation;
}

namespace wits::detail {

/// What the builder must know of a node to lay out its part of an owner's block.
struct NodeTraits {
    bool can_run = false;     ///< Whether it can outlast a tick, and so needs a running flag.
    bool keeps_state = false; ///< Whether its State outlives a run.
    bool concurrent = false;  ///< Whether several of its children may run at once.
    bool is_state = false;    ///< Whether a state machine enters it.
    TaskStatus reactive_while = TaskStatus::running; ///< When it goes on, if it is reactive.

    bool is_reactive() const { return reactive_while != TaskStatus::running; }
    std::size_t state_size = 0;
    std::size_t state_alignment = 1;
    std::size_t notes_size = 0; ///< Bytes of its own in the trace, which start as zeros.

    /// The most seconds that it may take to stop. It is negative unless it has a `wind_down`.
    float stop_limit = -1;
    bool is_slow() const { return stop_limit >= 0; }
};

/// An object that was made at this place in a block or a trace.
template <class T>
T& object_at(std::byte* place) {
    return *std::launder(reinterpret_cast<T*>(place));
}

template <class T>
T load(const std::byte* place) {
    T value{};
    std::memcpy(static_cast<void*>(&value), place, sizeof value);
    return value;
}

template <class T>
void store(std::byte* place, const T& value) {
    std::memcpy(place, static_cast<const void*>(&value), sizeof value);
}

/// A task in its place in a built decider. It is shared and immutable. What changes lives in the
/// owner's block: a running flag, a slice for the task's State and, if its children take turns,
/// the place of the flag of the only one that may be running.
class Node {
public:
    explicit Node(NodeTraits node_traits) : traits(node_traits) {}
    Node(const Node&) = default;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    /// Enters the task if it is not running, ticks it, and exits it if it ends.
    virtual TaskStatus run_untraced(Frame& frame) const = 0;

    /// The way to a task of a nest of reactive composites, or to the nest's end.
    struct Jump {
        /// It gets the frame's context too, so that a condition has one load less to wait for.
        using Function = TaskStatus (*)(const Node&, Frame&, void* context);

        Function function = nullptr;
        const Node* node = nullptr;
        bool ends_nest = true;

        TaskStatus take(Frame& frame) const { return function(*node, frame, frame.context); }
    };

    /// A function that runs this task and then the rest of its nest. A leaf gives one for its own
    /// type, since a processor predicts the jumps of that far better than those of a shared one.
    virtual Jump::Function run_and_go_on() const {
        return [](const Node& node, Frame& frame, void* /*context*/) {
            return node.go_on(frame, node.run_untraced(frame));
        };
    }

    /// Where a nest goes when this task ends it with that result.
    template <TaskStatus Ended>
    Jump jump_to_end() const {
        return {[](const Node& node, Frame& frame, void* /*context*/) {
                    return node.end_nest(frame, Ended);
                },
                this};
    }

    virtual std::unique_ptr<Node> clone() const = 0;
    virtual Result<void> setup(TaskSetup& /*setup*/) { return {}; }
    /// Called once the whole tree is in place.
    virtual void link() {}
    virtual void reset_state(std::byte* /*block*/) const {}
    virtual void archive_state(Archive& /*archive*/, std::byte* /*block*/) const {}

    /// Changes with whatever gives its state another meaning, apart from its children.
    virtual std::uint64_t state_shape() const { return 0; }

    /// For state that is too large or too varied for the block, which then holds a pointer to it.
    virtual void allocate(std::byte* /*block*/, std::pmr::memory_resource& /*memory*/) const {}
    virtual void release(std::byte* /*block*/, std::pmr::memory_resource& /*memory*/) const {}

    /// Forgets a plan or a history that would otherwise outlast an interruption.
    virtual void start_over(std::byte* /*block*/) const {}

    /// Adds scores or plans. `notes` is null unless the owner is tracing.
    virtual void describe(const std::byte* /*block*/, const std::byte* /*notes*/,
                          Explanation& /*explanation*/) const {}

    /// Takes back what the task has asked of its context in this tick.
    virtual void withdraw(Frame& /*frame*/) const {}

    /// For a task with a stop_limit, in each tick from its interruption on.
    virtual TaskStatus wind_down(Frame& /*frame*/, bool /*is_first*/) const {
        return TaskStatus::success;
    }

    /// Whether a running leaf can be set back to its start with no exit.
    virtual bool can_start_anew() const { return true; }

    /// The task that is paused while this child stops, or null.
    virtual const Node* waiter_for(const Node& /*child*/) const {
        return traits.concurrent ? nullptr : this;
    }

    /// For a child of which it is the caller.
    virtual AfterFailure after_failure_of(const Node& /*child*/, const std::byte* /*block*/) const {
        return AfterFailure::moves_on;
    }

    /// Tells apart the types of node whose state a reload may carry over.
    virtual std::uint64_t kind() const { return 0; }

    /// Fills its fresh state from the task that it replaces in a reload.
    virtual Carried inherit(std::byte* /*block*/, const Inheritance& /*given*/) const {
        return children.size() == 1 || traits.concurrent ? Carried::below : Carried::nothing;
    }
    virtual bool runs_children_together() const { return traits.concurrent; }

    TaskStatus run(Frame& frame) const {
        return !frame.has_extras ? run_untraced(frame) : run_with_extras(frame);
    }

    TaskStatus run_child(Frame& frame, const Node& child) const {
        const TaskStatus status = child.run(frame);
        if (status == TaskStatus::running && children_take_turns()) {
            hand_over(frame, child);
        }
        return status;
    }

    /// Runs a condition or a hook, which gets one tick. Returns whether it succeeded.
    bool run_once(Frame& frame) const {
        const TaskStatus status = run(frame);
        if (status == TaskStatus::running) {
            interrupt(frame, ExitReason::interrupted);
        }
        return status == TaskStatus::success;
    }

    /// For a task that is not running.
    void start_all_over(std::byte* block) const {
        start_over(block);
        for (const Node* child : children) {
            child->start_all_over(block);
        }
    }

    /// Exits the task and all below it, innermost first, or has them begin to stop. Does nothing if
    /// it is not running.
    WITS_NOINLINE void interrupt(Frame& frame, ExitReason reason) const {
        if (run_state(frame.state) == RunState::idle) {
            return;
        }
        if (frame.stops != nullptr) {
            frame.stops->interrupt(*this, frame);
            return;
        }
        const bool has_entered = is_running(frame.state);
        interrupt_children(frame, reason);
        set_running(frame, false);
        if (has_entered) {
            call_exit(frame, reason);
        }
        if (frame.trace != nullptr) {
            trace_interruption(frame, reason);
        }
    }

    /// Makes `child` the one that may run, and interrupts the one that did.
    void hand_over(Frame& frame, const Node& child) const {
        const std::uint32_t previous = turn(frame.state);
        set_turn(frame.state, child.flag_offset);
        if (previous != child.flag_offset && frame.state[previous] != std::byte{0}) {
            node_by_flag[previous]->interrupt(frame, ExitReason::interrupted);
        }
    }

    /// Whether it has entered, and not exited yet.
    bool is_running(const std::byte* block) const {
        return (block[flag_offset] & std::byte{1}) != std::byte{0};
    }
    RunState run_state(const std::byte* block) const {
        return static_cast<RunState>(block[flag_offset]);
    }
    void set_run_state(std::byte* block, RunState state) const {
        block[flag_offset] = static_cast<std::byte>(state);
    }
    /// Under a reactive composite: whether this result leaves `caller` nothing else to tick.
    bool ends_tick(TaskStatus status) const {
        return status == TaskStatus::running ||
               (status == TaskStatus::success ? after_success : after_failure).ends_nest;
    }
    bool children_take_turns() const { return turn_offset != 0; }

    /// Null unless its children take turns, and one of them has not exited.
    const Node* child_with_turn(const std::byte* block) const {
        const std::uint32_t flag = children_take_turns() ? turn(block) : 0;
        return block[flag] != std::byte{0} ? node_by_flag[flag] : nullptr;
    }

    void set_turn(std::byte* block, std::uint32_t flag) const { store(block + turn_offset, flag); }

    Target target(const std::byte* block) const {
        return target_offset != 0 ? load<Target>(block + target_offset) : Target();
    }

    /// Says that it has chosen a task to start. `words` must live as long as the decider.
    void note_choice(Frame& frame, const Node& pick, const char* words) const {
        if (frame.trace != nullptr) {
            frame.tracer().note_choice(index, pick.index, words);
        }
    }

    void note_reason(Frame& frame, const char* text) const {
        if (frame.trace != nullptr) {
            frame.trace[index].reason = text;
        }
    }

    // Set by the builder.
    std::uint32_t flag_offset = 0; ///< Byte 0 of a block stays zero, for nodes that never run.
    std::uint32_t turn_offset = 0;
    std::uint32_t state_offset = 0;
    std::uint32_t target_offset = 0; ///< Of its own target or the nearest above. 0 is none.
    std::uint32_t notes_offset = 0;  ///< From the start of the trace.
    std::uint32_t index = 0;
    bool holds_target = false;
    bool is_aside = false; ///< Whether it is a condition or a hook, which replaces nothing.
    bool is_in_aside = false;
    bool may_linger = false; ///< Whether it or a task below it can take time to stop.
    // Under a reactive composite: where `caller` goes on.
    Jump after_success;
    Jump after_failure;

    const Mailbox* mailbox = nullptr;
    const Node* const* node_by_flag = nullptr; ///< The whole tree's.
    std::vector<Node*> children;
    /// The indices of the tasks whose results decide its own, in the order in which it runs them.
    std::vector<std::uint32_t> parts;
    const Node* parent = nullptr;
    const Node* caller = nullptr; ///< The parent, or the reactive composite that it is merged into.
    NodeTraits traits;

protected:
    virtual void call_exit(Frame& /*frame*/, ExitReason /*reason*/) const {}

    void set_running(Frame& frame, bool running) const {
        frame.state[flag_offset] = static_cast<std::byte>(running);
    }

    WITS_ALWAYS_INLINE TaskStatus go_on(Frame& frame, TaskStatus status) const {
        if (status == TaskStatus::success) {
            return after_success.take(frame);
        }
        if (status == TaskStatus::failure) {
            return after_failure.take(frame);
        }
        return end_nest(frame, status);
    }

    /// The branch that ran before is interrupted only now that it is sure not to run again.
    TaskStatus end_nest(Frame& frame, TaskStatus status) const {
        caller->hand_over(frame, *this);
        caller->set_running(frame, status == TaskStatus::running);
        return status;
    }

    // For a node whose slice is a pointer to its state.

    template <class State, class... Arguments>
    void allocate_state(std::byte* block, std::pmr::memory_resource& memory,
                        const Arguments&... arguments) const {
        void* room = memory.allocate(sizeof(State), alignof(State));
        store<void*>(block + state_offset, ::new (room) State(arguments...));
    }

    template <class State>
    State& allocated_state(const std::byte* block) const {
        return *static_cast<State*>(load<void*>(block + state_offset));
    }

    template <class State>
    void release_state(std::byte* block, std::pmr::memory_resource& memory) const {
        auto& state = allocated_state<State>(block);
        state.~State();
        memory.deallocate(&state, sizeof(State), alignof(State));
    }

    /// Null unless the owner is tracing.
    std::byte* notes(const Frame& frame) const {
        return frame.trace != nullptr ? reinterpret_cast<std::byte*>(frame.trace) + notes_offset
                                      : nullptr;
    }

    /// The end of a tick of a node that has no exit hook.
    TaskStatus conclude(Frame& frame, TaskStatus status) const {
        set_running(frame, status == TaskStatus::running);
        if (status != TaskStatus::running) {
            interrupt_children(frame, ExitReason::interrupted);
        }
        return status;
    }

    void interrupt_children(Frame& frame, ExitReason reason) const {
        if (!children_take_turns()) {
            for (const Node* child : children) {
                child->interrupt(frame, reason);
            }
        } else if (const std::uint32_t flag = turn(frame.state);
                   frame.state[flag] != std::byte{0}) {
            node_by_flag[flag]->interrupt(frame, reason);
        }
    }

    /// Ends every branch that this task would replace, so that they exit before it enters. Returns
    /// false if that takes time. The task must then report that it is running, and do no more.
    bool clear_the_way(Frame& frame) const {
        if (frame.trace != nullptr) {
            frame.trace[index].has_cleared_way = true;
        }
        for (const Node* node = this; node->caller != nullptr && !node->is_aside &&
                                      !is_stopping(node->run_state(frame.state));
             node = node->caller) {
            if (node->caller->children_take_turns()) {
                node->caller->hand_over(frame, *node);
            }
        }
        if (frame.stops != nullptr && frame.stops->must_wait(*this, frame.state)) {
            wait_to_enter(frame);
            return false;
        }
        return true;
    }

    bool awaits_child(const Frame& frame) const {
        return frame.stops != nullptr && frame.stops->awaits_child(*this, frame.state);
    }

private:
    friend class SlowStops;

    void wait_to_enter(Frame& frame) const {
        set_run_state(frame.state, RunState::waiting);
        if (frame.trace != nullptr) {
            frame.trace[index].ended.reset();
        }
        note_reason(frame, "waiting for another task to stop");
    }

    WITS_NOINLINE TaskStatus run_with_extras(Frame& frame) const {
        return frame.stops != nullptr ? frame.stops->run(*this, frame) : run_traced(frame);
    }

    TaskStatus run_traced(Frame& frame) const {
        return frame.trace == nullptr ? run_untraced(frame) : run_and_record(frame);
    }

    std::uint32_t turn(const std::byte* block) const {
        return load<std::uint32_t>(block + turn_offset);
    }

    WITS_NOINLINE TaskStatus run_and_record(Frame& frame) const {
        return frame.tracer().record(index, parts, [&] { return run_untraced(frame); });
    }

    /// Merged composites have no flag of their own, so they are interrupted along with the task.
    WITS_NOINLINE void trace_interruption(Frame& frame, ExitReason reason) const {
        for (const Node* node = this; node != caller; node = node->parent) {
            if (!frame.trace[node->index].ended) {
                frame.trace[node->index].end(reason, frame.now);
            }
        }
    }
};

/// The innermost task that is, or has below it, both of these. They must be of one decider.
inline const Node* common_ancestor(const Node& one, const Node& other) {
    for (const Node* above = &one; above != nullptr; above = above->parent) {
        for (const Node* node = &other; node != nullptr; node = node->parent) {
            if (node == above) {
                return above;
            }
        }
    }
    return nullptr;
}

} // namespace wits::detail
