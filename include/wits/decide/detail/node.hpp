#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/status.hpp>

#include <cstddef>
#include <cstdint>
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
    void* context = nullptr;
    std::byte* state = nullptr; ///< The owner's block.
    Random* random = nullptr;
    TraceEntry* trace = nullptr; ///< One entry a node, or null.
    double now = 0;
    double timer_origin = 0; ///< What a timer that starts in this tick counts from.
    float dt = 0;

    /// A decider begins at time zero, so the timers of its first tick count that tick's dt.
    void set_time(double previous, double current) {
        now = current;
        timer_origin = previous == 0 ? 0 : current;
        dt = static_cast<float>(current - previous);
    }
};

struct NodeTraits {
    bool can_run = false;     ///< Whether it can outlast a tick, and so needs a running flag.
    bool keeps_state = false; ///< Whether its State outlives a run.
    bool concurrent = false;  ///< Whether several of its children may run at once.
    std::size_t state_size = 0;
    std::size_t state_alignment = 1;
};

/// A task in its place in a built decider. It is shared and immutable: what changes lives in the
/// owner's block, as a running flag and a slice for the task's State.
class Node {
public:
    explicit Node(NodeTraits node_traits) : traits(node_traits) {}
    Node(const Node&) = default;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    virtual std::unique_ptr<Node> clone() const = 0;
    virtual Result<void> setup(TaskSetup& /*setup*/) { return {}; }
    virtual void reset_state(std::byte* /*block*/) const {}
    virtual void archive_state(Archive& /*archive*/, std::byte* /*block*/) const {}

    /// Enters the task if it is not running, ticks it, and exits it if it ends.
    TaskStatus run(Frame& frame) const {
        if (frame.trace != nullptr) [[unlikely]] {
            return run_traced(frame);
        }
        return run_untraced(frame);
    }

    /// Exits the task and all below it, innermost first. Does nothing if it is not running.
    void interrupt(Frame& frame, ExitReason reason) const {
        if (!is_running(frame.state)) {
            return;
        }
        wind_down(frame, reason);
        call_exit(frame, reason);
        if (frame.trace != nullptr) {
            frame.trace[index] = {reason, frame.now, nullptr};
        }
    }

    bool is_running(const std::byte* block) const { return block[flag_offset] != std::byte{0}; }

    // Set by the builder.
    std::vector<const Node*> children;
    const Node* parent = nullptr;
    std::uint32_t flag_offset = 0; ///< Byte 0 of a block is always zero, for nodes that never run.
    std::uint32_t state_offset = 0;
    std::uint32_t index = 0;
    const NodeTraits traits;

protected:
    virtual TaskStatus run_untraced(Frame& frame) const = 0;
    virtual void call_exit(Frame& /*frame*/, ExitReason /*reason*/) const {}

    /// Records that the task outlasts this tick, which ends any sibling that it replaces.
    void start_running(Frame& frame) const {
        frame.state[flag_offset] = std::byte{1};
        if (parent == nullptr) {
            return;
        }
        interrupt_siblings(frame);
        // Marked at once, so that a parent which ends in this same tick knows to clean up.
        frame.state[parent->flag_offset] = std::byte{1};
    }

    /// Interrupts the children that still run, and clears the running flag.
    void wind_down(Frame& frame, ExitReason reason) const {
        for (const Node* child : children) {
            child->interrupt(frame, reason);
        }
        frame.state[flag_offset] = std::byte{0};
    }

    /// Ends every branch that this task would replace, so that they exit before it enters.
    void clear_the_way(Frame& frame) const {
        for (const Node* node = this; node->parent != nullptr; node = node->parent) {
            node->interrupt_siblings(frame);
        }
    }

private:
    void interrupt_siblings(Frame& frame) const {
        if (parent->traits.concurrent || !parent->is_running(frame.state)) {
            return;
        }
        for (const Node* sibling : parent->children) {
            if (sibling != this) {
                sibling->interrupt(frame, ExitReason::interrupted);
            }
        }
    }

    TaskStatus run_traced(Frame& frame) const {
        TraceEntry& entry = frame.trace[index];
        entry = {std::nullopt, frame.now, nullptr};
        const TaskStatus status = run_untraced(frame);
        if (status != TaskStatus::running) {
            entry.ended = status == TaskStatus::success ? ExitReason::success : ExitReason::failure;
        }
        return status;
    }
};

} // namespace wits::detail
