#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/status.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

namespace wits::detail {

/// What a node last did. Kept only while tracing, and never part of the state.
struct TraceEntry {
    std::optional<ExitReason> ended{};
    double time = 0;
    const char* reason = nullptr;
};

/// Everything that one tick of one decider works on.
struct Frame {
    void* context;
    std::byte* state; ///< The owner's block.
    Random* random;
    TraceEntry* trace; ///< One entry a node, or null.
    double previous;   ///< The time of the tick before.
    double now;
    /// A decider begins at time zero, so the timers of its first tick count from there. That holds
    /// until one of them has used up the time.
    bool time_is_used;

    double timer_origin() const { return previous == 0 && !time_is_used ? 0 : now; }
};

struct NodeTraits {
    bool can_run = false;     ///< Whether it can outlast a tick, and so needs a running flag.
    bool keeps_state = false; ///< Whether its State outlives a run.
    bool concurrent = false;  ///< Whether several of its children may run at once.
    std::optional<TaskStatus> reactive_while{}; ///< For a reactive composite: when it goes on.
    std::size_t state_size = 0;
    std::size_t state_alignment = 1;
};

inline ExitReason exit_reason_of(TaskStatus ended) {
    return ended == TaskStatus::success ? ExitReason::success : ExitReason::failure;
}

class Node;

struct Hop {
    const Node* next; ///< Null at the end of the chain.
    TaskStatus status;
};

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

    /// The same under a reactive composite, where the result decides which task is next.
    virtual Hop run_linked(Frame& frame) const {
        const TaskStatus status = run_untraced(frame);
        return {next[static_cast<std::size_t>(status)], status};
    }

    virtual std::unique_ptr<Node> clone() const = 0;
    virtual Result<void> setup(TaskSetup& /*setup*/) { return {}; }
    /// Called once the whole tree is in place.
    virtual void link() {}
    virtual void reset_state(std::byte* /*block*/) const {}
    virtual void archive_state(Archive& /*archive*/, std::byte* /*block*/) const {}

    TaskStatus run(Frame& frame) const {
        return frame.trace == nullptr ? run_untraced(frame) : run_and_record(frame);
    }

    /// Exits the task and all below it, innermost first. Does nothing if it is not running.
    void interrupt(Frame& frame, ExitReason reason) const {
        if (!is_running(frame.state)) {
            return;
        }
        interrupt_children(frame, reason);
        set_running(frame, false);
        call_exit(frame, reason);
        if (frame.trace != nullptr) {
            trace_interruption(frame, reason);
        }
    }

    /// Makes `child` the one that may run, and interrupts the one that did.
    void hand_over(Frame& frame, const Node& child) const {
        const std::uint32_t previous = turn(frame.state);
        set_turn(frame.state, child.flag_offset);
        // One branch, not two: whether the turn changes is hard to predict, but this is rare.
        const auto changes = static_cast<int>(previous != child.flag_offset);
        if ((changes & std::to_integer<int>(frame.state[previous])) != 0) {
            node_by_flag[previous]->interrupt(frame, ExitReason::interrupted);
        }
    }

    bool is_running(const std::byte* block) const { return block[flag_offset] != std::byte{0}; }
    bool children_take_turns() const { return turn_offset != 0; }

    void set_turn(std::byte* block, std::uint32_t flag) const {
        std::memcpy(block + turn_offset, &flag, sizeof flag);
    }

    // Set by the builder.
    std::array<const Node*, 3> next{}; ///< By TaskStatus, under a reactive composite.
    std::uint32_t flag_offset = 0;     ///< Byte 0 of a block stays zero, for nodes that never run.
    std::uint32_t turn_offset = 0;
    std::uint32_t state_offset = 0;
    std::uint32_t index = 0;
    const Node* const* node_by_flag = nullptr; ///< The whole tree's.
    std::vector<Node*> children;
    const Node* parent = nullptr;
    const Node* caller = nullptr; ///< The parent, or the reactive composite that it is merged into.
    NodeTraits traits;

protected:
    virtual TaskStatus run_traced(Frame& frame) const { return run_untraced(frame); }
    virtual void call_exit(Frame& /*frame*/, ExitReason /*reason*/) const {}

    void set_running(Frame& frame, bool running) const {
        frame.state[flag_offset] = static_cast<std::byte>(running);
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

    /// Ends every branch that this task would replace, so that they exit before it enters.
    void clear_the_way(Frame& frame) const {
        for (const Node* node = this; node->caller != nullptr; node = node->caller) {
            if (node->caller->children_take_turns()) {
                node->caller->hand_over(frame, *node);
            }
        }
    }

private:
    std::uint32_t turn(const std::byte* block) const {
        std::uint32_t flag = 0;
        std::memcpy(&flag, block + turn_offset, sizeof flag);
        return flag;
    }

    TaskStatus run_and_record(Frame& frame) const {
        TraceEntry& entry = frame.trace[index];
        entry = {std::nullopt, frame.now, nullptr};
        const TaskStatus status = run_traced(frame);
        entry.ended =
            status == TaskStatus::running ? std::nullopt : std::optional(exit_reason_of(status));
        return status;
    }

    /// Merged composites have no flag of their own, so they are interrupted along with the task.
    void trace_interruption(Frame& frame, ExitReason reason) const {
        for (const Node* node = this; node != caller; node = node->parent) {
            if (!frame.trace[node->index].ended) {
                frame.trace[node->index] = {reason, frame.now, nullptr};
            }
        }
    }
};

} // namespace wits::detail
