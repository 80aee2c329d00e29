#pragma once

#include <wits/decide/detail/node.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace wits::detail {

/// Runs a decider in which some task has a `wind_down`, and so may take several ticks to stop.
///
/// The deciders choose as they always do, and know almost nothing of this. A task that cannot stop
/// at once is marked, and so is each task above it that has ended too. Those keep their exits for
/// later. The first task above them that goes on is paused, and whatever would start below it
/// waits. So exits still come innermost first, and before the successor's enter.
///
/// It is shared and immutable, as the nodes are.
class SlowStops final : public StopRules {
public:
    using Nodes = std::span<const std::unique_ptr<Node>>;

    /// Marks the nodes that a slow task lies under, and returns whether there is any. A condition
    /// or a hook gets one tick, so all in it stops at once.
    static bool mark(Nodes nodes) {
        for (const auto& node : nodes) {
            node->is_in_aside =
                node->is_aside || (node->parent != nullptr && node->parent->is_in_aside);
        }
        for (std::size_t i = nodes.size(); i-- > 0;) {
            Node& node = *nodes[i];
            node.may_linger = node.may_linger || (node.traits.is_slow() && !node.is_in_aside);
            if (node.may_linger && node.parent != nullptr) {
                nodes[node.parent->index]->may_linger = true;
            }
        }
        return nodes.front()->may_linger;
    }

    /// For marked nodes. It takes room for its clocks at the end of a block of `size` bytes.
    SlowStops(Nodes nodes, std::size_t& size) : nodes_(nodes), parts_(nodes.size()) {
        for (const auto& node : nodes) {
            if (!node->may_linger || !node->traits.can_run) {
                continue;
            }
            lingering_.push_back(node.get());
            if (node->traits.is_slow()) {
                parts_[node->index].began_at = std::exchange(size, size + sizeof(double));
            }
            if (node->caller != nullptr) {
                parts_[node->caller->index].lingering_children.push_back(node.get());
            }
            if (const Node* waiter =
                    node->caller != nullptr ? node->caller->waiter_for(*node) : nullptr) {
                parts_[waiter->index].awaited.push_back(node.get());
            }
        }
    }

    /// One tick of the whole decider. The tasks that are stopping go first, innermost first. The
    /// decider gives its result only once all its tasks have exited.
    TaskStatus tick(Frame& frame) const {
        const Node& root = *nodes_.front();
        const RunState before = root.run_state(frame.state);
        const bool has_missed_events =
            before == RunState::idle && root.mailbox->holds_any(frame.state);
        if (has_missed_events || is_held_up(frame.state)) {
            root.mailbox->hold(frame.state, root.mailbox->offered(frame.state));
        }
        for (auto node = lingering_.rbegin(); node != lingering_.rend(); ++node) {
            if ((*node)->run_state(frame.state) == RunState::winding_down) {
                wind_down(**node, frame, false);
                close_above(**node, frame);
            }
        }
        if (is_stopping(before) && root.run_state(frame.state) == RunState::idle) {
            return before == RunState::closing_succeeded ? TaskStatus::success
                                                         : TaskStatus::failure;
        }
        const TaskStatus status =
            has_missed_events ? run_with_held_events(root, frame) : run(root, frame);
        if (!is_held_up(frame.state)) {
            root.mailbox->drop_held(frame.state);
        }
        return is_stopping(root.run_state(frame.state)) ? TaskStatus::running : status;
    }

    TaskStatus run(const Node& node, Frame& frame) const override {
        if (node.is_in_aside || !node.traits.can_run) {
            return node.run_traced(frame);
        }
        const RunState before = node.run_state(frame.state);
        if (is_stopping(before)) {
            return TaskStatus::running;
        }
        if (!node.is_running(frame.state) && must_wait(node, frame.state)) {
            node.wait_to_enter(frame);
            return TaskStatus::running;
        }
        if (awaits_child(node, frame.state)) {
            node.set_run_state(frame.state, RunState::paused);
            return TaskStatus::running;
        }
        if (before == RunState::paused) {
            node.set_run_state(frame.state, RunState::running);
            return run_with_held_events(node, frame);
        }
        const TaskStatus status = node.run_traced(frame);
        if (status != TaskStatus::running) {
            node.set_run_state(frame.state, RunState::idle); // A lambda may never touch its flag.
        }
        if (status != TaskStatus::running && has_stopping_child(node, frame.state)) {
            node.set_run_state(frame.state, status == TaskStatus::success
                                                ? RunState::closing_succeeded
                                                : RunState::closing_failed);
        } else if (status == TaskStatus::running && awaits_child(node, frame.state)) {
            node.set_run_state(frame.state, RunState::paused);
            take_back_successor(node, frame);
        }
        return status;
    }

    void interrupt(const Node& node, Frame& frame) const override {
        if (is_stopping(node.run_state(frame.state))) {
            return;
        }
        if (!node.may_linger || !node.is_running(frame.state)) {
            halt(node, frame, ExitReason::interrupted);
        } else if (node.traits.is_slow() && !is_held_back(node, frame.state)) {
            node.set_run_state(frame.state, RunState::winding_down);
            store(frame.state + parts_[node.index].began_at, frame.now);
            wind_down(node, frame, true);
        } else {
            close(node, frame);
        }
    }

    /// Exits a task and all below it now, innermost first, whatever they are doing.
    void halt(const Node& node, Frame& frame, ExitReason reason) const {
        const StopRules* rules = std::exchange(frame.stops, nullptr);
        halt_stopping_below(node, frame, reason);
        node.interrupt(frame, reason);
        frame.stops = rules;
    }

    bool must_wait(const Node& node, const std::byte* block) const override {
        for (const Node* above = node.caller; above != nullptr; above = above->caller) {
            if (awaits_child(*above, block)) {
                return !node.is_in_aside;
            }
            if (is_stopping(above->run_state(block))) {
                break; // What a task runs while it winds down is what the others wait for.
            }
        }
        return false;
    }

    bool awaits_child(const Node& node, const std::byte* block) const override {
        return any_is_stopping(parts_[node.index].awaited, block);
    }

    bool has_stopping_child(const Node& node, const std::byte* block) const override {
        return any_is_stopping(parts_[node.index].lingering_children, block);
    }

    /// When each task that winds down began to.
    void archive(Archive& archive, std::byte* block) const {
        for (const Node* node : lingering_) {
            if (node->run_state(block) == RunState::winding_down) {
                archive_unaligned<double>(archive, block + parts_[node->index].began_at);
            }
        }
    }

private:
    struct Part {
        std::vector<const Node*> lingering_children{}; ///< Those of which it is the caller.
        std::vector<const Node*> awaited{};            ///< It is paused while any of these stops.
        std::size_t began_at = 0;                      ///< In the block, for a slow task.
    };

    static bool any_is_stopping(const std::vector<const Node*>& nodes, const std::byte* block) {
        return std::any_of(nodes.begin(), nodes.end(),
                           [&](const Node* node) { return is_stopping(node->run_state(block)); });
    }

    /// Whether a task is a successor whose own children have yet to enter. It has nothing to wind
    /// down.
    bool is_held_back(const Node& node, const std::byte* block) const {
        return must_wait(node, block) && has_waiting_task(node, block);
    }

    static bool has_waiting_task(const Node& node, const std::byte* block) {
        return node.run_state(block) == RunState::waiting ||
               std::any_of(node.children.begin(), node.children.end(),
                           [&](const Node* child) { return has_waiting_task(*child, block); });
    }

    /// Whether some task misses the events that are on offer.
    bool is_held_up(const std::byte* block) const {
        return is_stopping(nodes_.front()->run_state(block)) ||
               std::any_of(lingering_.begin(), lingering_.end(), [&](const Node* node) {
                   return node->run_state(block) == RunState::paused;
               });
    }

    /// A task that was paused is offered all the events that it has missed.
    TaskStatus run_with_held_events(const Node& node, Frame& frame) const {
        const bool is_the_last = !is_held_up(frame.state);
        node.mailbox->swap_held(frame.state);
        const TaskStatus status = run(node, frame);
        node.mailbox->swap_held(frame.state);
        if (is_the_last) {
            node.mailbox->drop_held(frame.state);
        }
        return status;
    }

    void wind_down(const Node& node, Frame& frame, bool is_first) const {
        if (node.wind_down(frame, is_first) != TaskStatus::running) {
            close(node, frame);
        } else if (has_elapsed(load<double>(frame.state + parts_[node.index].began_at), frame.now,
                               node.traits.stop_limit)) {
            halt(node, frame, ExitReason::interrupted);
            node.note_reason(frame, "its time to stop ran out");
        } else {
            frame.tick_again_by(frame.now);
            node.note_reason(frame, "stopping");
        }
    }

    /// Interrupts the children, and exits unless one of them needs time.
    void close(const Node& node, Frame& frame) const {
        node.interrupt_children(frame, ExitReason::interrupted);
        if (has_stopping_child(node, frame.state)) {
            node.set_run_state(frame.state, RunState::closing_interrupted);
        } else {
            halt(node, frame, ExitReason::interrupted);
        }
    }

    /// Exits the tasks that have waited only for this one.
    void close_above(const Node& node, Frame& frame) const {
        for (const Node* above = node.caller; above != nullptr; above = above->caller) {
            const RunState state = above->run_state(frame.state);
            if (state <= RunState::winding_down || has_stopping_child(*above, frame.state)) {
                return;
            }
            const ExitReason ended =
                state == RunState::closing_failed ? ExitReason::failure : ExitReason::success;
            halt(*above, frame,
                 state == RunState::closing_interrupted ? ExitReason::interrupted : ended);
        }
    }

    /// A task that is stopping may no longer have the turn, so its parent would not find it.
    void halt_stopping_below(const Node& node, Frame& frame, ExitReason reason) const {
        for (const Node* child : parts_[node.index].lingering_children) {
            halt_stopping_below(*child, frame, reason);
            if (is_stopping(child->run_state(frame.state))) {
                child->interrupt(frame, reason);
            }
        }
    }

    /// A task with no hooks is tried before the one that it replaces is told to stop. What it asked
    /// for in that tick is withdrawn, and it starts anew once the way is clear.
    static void take_back_successor(const Node& node, Frame& frame) {
        if (const Node* successor = node.child_with_turn(frame.state)) {
            take_back(*successor, frame);
        }
    }

    static void take_back(const Node& node, Frame& frame) {
        if (node.is_aside || is_stopping(node.run_state(frame.state))) {
            return;
        }
        node.withdraw(frame);
        if (node.children.empty() && node.is_running(frame.state) && node.can_start_anew()) {
            node.wait_to_enter(frame);
        }
        for (const Node* child : node.children) {
            take_back(*child, frame);
        }
    }

    Nodes nodes_;
    std::vector<Part> parts_;            ///< By node.
    std::vector<const Node*> lingering_; ///< Those that can be stopping, parents first.
};

} // namespace wits::detail
