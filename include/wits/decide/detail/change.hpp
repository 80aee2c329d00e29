#pragma once

#include <wits/decide/detail/node.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace wits::detail {

using NodeSpan = std::span<const std::unique_ptr<Node>>;

/// Notes which tasks run now, and which ran at the call before. A task that takes time to stop has
/// lost its place as soon as it begins to.
inline void mark_running(NodeSpan nodes, const std::byte* block, TraceEntry* trace) {
    for (const auto& node : nodes) {
        TraceEntry& entry = trace[node->index];
        entry.was_running = entry.running;
        entry.running = is_active(node->run_state(block));
    }
    // A merged composite has no flag: it runs if something under it does.
    for (std::size_t i = nodes.size() - 1; i > 0; --i) {
        const Node& parent = *nodes[i]->parent;
        trace[parent.index].running |= trace[i].running && !parent.traits.can_run;
    }
    for (const auto& node : nodes.subspan(1)) {
        trace[node->index].running &= trace[node->parent->index].running;
    }
}

/// Whether two tasks are in different branches of a task that runs its children together.
inline bool are_side_by_side(const Node& one, const Node& other) {
    const Node* shared = common_ancestor(one, other);
    return shared != &one && shared != &other && shared->runs_children_together();
}

/// Works out from the trace of one tick which task took over from which, and picks the cause from
/// those that the Tracer has passed upward.
class ChangeFinder {
public:
    ChangeFinder(NodeSpan nodes, Tracer trace, const TracedChange& last)
        : nodes_(nodes), trace_(trace), last_(last) {}

    /// It looks for the outermost change, since that may have brought about the others.
    std::optional<TracedChange> find() const {
        for (const auto& node : nodes_) {
            if (has_started(*node) || has_stopped(*node)) {
                return within_branch_of(*node).change_at(*node);
            }
            if (of(*node).running && has_picked_anew(*node)) {
                return within_branch_of(*node).change_by(*node);
            }
        }
        for (const auto& node : nodes_) {
            if (has_done_another_thing_at_once(*node)) {
                return within_branch_of(*node).change_by(*node);
            }
        }
        return std::nullopt;
    }

private:
    const TraceEntry& of(const Node& node) const { return trace_[node.index]; }

    /// The last change says nothing of this one if the two are in branches that run side by side.
    ChangeFinder within_branch_of(const Node& node) const {
        const std::optional<std::uint32_t> other = last_.started ? last_.started : last_.stopped;
        const bool is_beside = other && are_side_by_side(node, *nodes_[*other]);
        return {nodes_, trace_, is_beside ? TracedChange{} : last_};
    }

    bool has_started(const Node& node) const {
        // A merged composite is marked as interrupted along with any of its tasks.
        const bool has_restarted = of(node).was_interrupted && node.traits.can_run;
        return of(node).running && (!of(node).was_running || has_restarted);
    }
    bool has_stopped(const Node& node) const { return of(node).was_running && !of(node).running; }

    const Node* pick_of(const Node& node) const {
        const TraceEntry::Turn& turn = of(node).latest;
        return trace_.has_run(node.index) && turn.choice != nullptr ? nodes_[*turn.pick].get()
                                                                    : nullptr;
    }

    /// A state machine's pick may lie several levels down, and may have been left again.
    bool has_picked_anew(const Node& node) const {
        const Node* pick = pick_of(node);
        return pick != nullptr && of(node).latest.has_cause &&
               (has_started(*pick) || pick->traits.is_state);
    }

    /// A decider whose tasks end in the tick in which they start never has one running.
    bool has_done_another_thing_at_once(const Node& node) const {
        const Node* pick = pick_of(node);
        bool counts = pick != nullptr && !node.is_in_aside && of(node).earlier.pick != pick->index;
        for (const Node* above = pick; counts && above != nullptr; above = above->parent) {
            counts = of(*above).ended != ExitReason::failure;
        }
        return counts;
    }

    TracedChange change_by(const Node& chooser) const {
        const Node& pick = *pick_of(chooser);
        const Node& scope = has_started(pick) ? *pick.parent : chooser;
        TracedChange change = change_among(scope.children, of(chooser).cause);
        change.started = change.started.value_or(pick.index);
        return change;
    }

    /// `first` is the outermost task that started or stopped.
    TracedChange change_at(const Node& first) const {
        if (first.parent == nullptr) {
            const Node* const root = &first;
            return change_among(std::span(&root, 1), own_cause_of(first));
        }
        const Node& parent = *first.parent;
        if (parent.traits.is_state) {
            return change_among(parent.children, cause_in_machine(first));
        }
        if (parent.runs_children_together()) {
            const Node* const branch = &first;
            return change_among(std::span(&branch, 1), own_cause_of(first));
        }
        return change_among(parent.children, cause_in(parent));
    }

    template <class Siblings>
    TracedChange change_among(const Siblings& siblings, const TracedCause& cause) const {
        TracedChange change{.tick = trace_.tick(), .time = trace_.now(), .cause = cause};
        for (const Node* node : siblings) {
            if (!change.started && has_started(*node)) {
                change.started = innermost(*node, &TraceEntry::running);
            }
            if (!change.stopped && of(*node).was_running) {
                change.stopped = innermost(*node, &TraceEntry::was_running);
            }
        }
        // Of several branches that start side by side, it names the one that has the cause.
        if (change.started && cause.task && of(*nodes_[*cause.task]).running &&
            has_started(*nodes_[*cause.task]) &&
            are_side_by_side(*nodes_[*change.started], *nodes_[*cause.task])) {
            change.started = innermost(*nodes_[*cause.task], &TraceEntry::running);
        }
        // Some ticks may pass with no leaf running, between the end of a task and what follows.
        const bool has_last_cause = last_.tick + 1 == change.tick || last_.cause.time == cause.time;
        const bool follows_gap = last_.tick != 0 && !last_.started && has_last_cause &&
                                 (!change.stopped || !nodes_[*change.stopped]->children.empty());
        const bool completes_start = last_.tick + 1 == change.tick && !change.stopped &&
                                     last_.started && last_.cause.time == cause.time;
        if (follows_gap || completes_start || (change.started && is_held_up(siblings))) {
            change.stopped = last_.stopped;
        }
        return change;
    }

    template <class Siblings>
    bool is_held_up(const Siblings& siblings) const {
        for (const Node* node = siblings.front(); node != nullptr; node = node->parent) {
            if (of(*node).is_held_up) {
                return last_.tick != 0;
            }
        }
        return false;
    }

    std::uint32_t innermost(const Node& node, bool TraceEntry::* runs) const {
        for (const Node* child : node.children) {
            if (of(*child).*runs) {
                return innermost(*child, runs);
            }
        }
        return node.index;
    }

    bool has_cause(const Node& node) const {
        return trace_.has_run(node.index) && of(node).latest.has_cause;
    }

    TracedCause own_cause_of(const Node& node) const {
        if (has_cause(node)) {
            return of(node).cause;
        }
        if (has_started(node)) {
            return last_.tick != 0 && is_held_up(std::span<const Node* const>(&node.parent, 1))
                       ? last_.cause
                       : trace_.remark_on(node.index, "started");
        }
        const bool was_stopped = of(node).ended == ExitReason::stopped;
        return trace_.remark_on(node.index, was_stopped ? "was stopped" : "was interrupted");
    }

    /// For a change with no transition in this tick: a task has ended or started again, or a
    /// transition has had to wait for a task to stop.
    TracedCause cause_in_machine(const Node& first) const {
        const Node* machine = first.parent;
        while (!trace_.has_run(machine->index) && machine->parent != nullptr) {
            machine = machine->parent;
        }
        if (of(*machine).is_held_up && last_.tick != 0) {
            return last_.cause;
        }
        return trace_.has_run(first.index) ? own_cause_of(first) : cause_in(*machine);
    }

    TracedCause cause_in(const Node& parent) const {
        if (is_held_up(parent.children) && !trace_.flipped_among(parent.parts, parent.index)) {
            return last_.cause;
        }
        if (has_cause(parent)) {
            return of(parent).cause;
        }
        if (const Node* intruder = first_to_clear_way(*nodes_.front())) {
            TracedCause cause = trace_.result_of(intruder->index);
            cause.outcome = "entered, and ended at once";
            return cause;
        }
        // A task may need its first tick to get ready, as for the answer about a claim.
        if (last_.tick + 1 == trace_.tick() && last_.started == parent.index) {
            return last_.cause;
        }
        return trace_.result_of(parent.index);
    }

    const Node* first_to_clear_way(const Node& node) const {
        if (of(node).has_cleared_way && !of(node).running) {
            return &node;
        }
        for (const Node* child : node.children) {
            if (const Node* found = first_to_clear_way(*child)) {
                return found;
            }
        }
        return nullptr;
    }

    NodeSpan nodes_;
    Tracer trace_;
    TracedChange last_;
};

/// Starts a trace in zeroed memory, from the tasks that are running.
inline void begin_trace(NodeSpan nodes, const std::byte* block, TraceEntry* trace) {
    ::new (reinterpret_cast<std::byte*>(trace) - sizeof(TraceHead)) TraceHead{};
    std::uninitialized_value_construct_n(trace, nodes.size());
    mark_running(nodes, block, trace);
    for (TraceEntry& entry : std::span(trace, nodes.size())) {
        if (entry.running) {
            entry.latest = {.tick = TraceHead::untraced_tick, .result = TaskStatus::running};
        }
    }
}

/// A task that merely ends and starts again, as in a loop, must not hide why its branch runs.
inline void keep_change(NodeSpan nodes, TraceEntry* trace, const TracedChange& change) {
    TraceHead& head = Tracer::head_of(trace);
    const TracedChange& last = head.change;
    const bool is_mere_repeat =
        change.started && !last.started && last.tick + 1 == change.tick &&
        change.started == last.stopped && change.cause.task == change.started &&
        last.cause.task == change.started && !change.cause.chosen &&
        trace[*change.started].earlier.result == TaskStatus::success &&
        change.cause.evidence.sensed == nullptr && head.change_before.tick != 0 &&
        head.change_before.started == change.started;
    head.change_before = std::exchange(head.change, is_mere_repeat ? head.change_before : change);

    // The root is no branch, and goes on running when another one takes over.
    const Node* outermost = nullptr;
    const Node* node = change.started ? nodes[*change.started].get() : nodes.front().get();
    for (; node->parent != nullptr; node = node->parent) {
        const TraceEntry& entry = trace[node->index];
        if (!entry.was_running || (entry.was_interrupted && node->traits.can_run)) {
            outermost = node;
        }
    }
    if (outermost != nullptr) {
        trace[outermost->index].start = head.change;
    }
}

/// After a traced tick or stop.
inline void note_change(NodeSpan nodes, const Frame& frame) {
    TraceHead& head = Tracer::head_of(frame.trace);
    mark_running(nodes, frame.state, frame.trace);
    if (const auto change = ChangeFinder(nodes, frame.tracer(), head.change).find()) {
        keep_change(nodes, frame.trace, *change);
    }
    for (const auto& node : nodes) {
        TraceEntry& entry = frame.trace[node->index];
        const RunState state = node->run_state(frame.state);
        entry.is_held_up = state == RunState::waiting || state == RunState::paused;
        if (entry.was_interrupted && entry.ended == ExitReason::stopped) {
            entry.latest.has_ended_run = true;
            entry.cause = head.change.cause;
        }
        entry.start.tick = entry.running ? entry.start.tick : 0;
        entry.was_interrupted = false;
        entry.has_cleared_way = false;
    }
    ++head.tick;
}

} // namespace wits::detail
