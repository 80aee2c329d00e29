#pragma once

#include <wits/decide/detail/node.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

// Works out from the trace of one tick what changed the set of running tasks.

namespace wits::detail {

/// The cause of the latest change in which tasks run, for Explanation::last_change.
struct TracedChange {
    const Node* node = nullptr; ///< Null until something has changed.
    double time = 0;
    const char* what = nullptr;
    const char* reason = nullptr; ///< May be null.
};

using NodeSpan = std::span<const std::unique_ptr<Node>>;

/// Notes which tasks run now, and which ran at the call before.
inline void mark_running(NodeSpan nodes, const std::byte* block, TraceEntry* trace) {
    for (const auto& node : nodes) {
        TraceEntry& entry = trace[node->index];
        entry.was_running = entry.running;
        entry.running = node->run_state(block) != RunState::idle;
    }
    // A merged composite has no flag: it runs if something under it does.
    for (std::size_t i = nodes.size() - 1; i > 0; --i) {
        trace[nodes[i]->parent->index].running |= trace[i].running;
    }
}

/// Works out from the trace of one tick which task or condition changed what runs.
class ChangeFinder {
public:
    ChangeFinder(const TraceEntry* trace, double now) : trace_(trace), now_(now) {}

    std::optional<TracedChange> find(NodeSpan nodes) const {
        for (const auto& node : nodes) {
            const TraceEntry& entry = of(*node);
            if (entry.chosen != nullptr || entry.running != entry.was_running) {
                return among_siblings_of(*node);
            }
        }
        return std::nullopt;
    }

private:
    const TraceEntry& of(const Node& node) const { return trace_[node.index]; }

    bool has_just_ended(const Node& node) const {
        const TraceEntry& entry = of(node);
        return entry.ticked &&
               (entry.ended == ExitReason::success || entry.ended == ExitReason::failure);
    }

    /// `first` is the outermost task that started or stopped.
    TracedChange among_siblings_of(const Node& first) const {
        const Node* alone = &first;
        const auto siblings = first.parent != nullptr
                                  ? std::span<const Node* const>(first.parent->children)
                                  : std::span<const Node* const>(&alone, 1);
        const Node* started = nullptr;
        const Node* finished = nullptr;
        for (const Node* node : siblings) {
            const TraceEntry& entry = of(*node);
            if (entry.chosen != nullptr) {
                return {node, now_, entry.chosen};
            }
            if (entry.was_running && !entry.running && has_just_ended(*node)) {
                finished = node;
            } else if (!entry.was_running && entry.running) {
                started = node;
            }
        }
        if (finished != nullptr) {
            return result_of(*decisive_below(finished));
        }
        if (started == nullptr) {
            const bool was_stopped = of(first).ended == ExitReason::stopped;
            return {&first, now_, was_stopped ? "was stopped" : "was interrupted"};
        }
        const Node* flipped = first_flipped_below(*started);
        if (flipped == nullptr && first.parent != nullptr) {
            flipped = first_flipped_below(*first.parent);
        }
        return flipped != nullptr ? result_of(*flipped) : TracedChange{started, now_, "started"};
    }

    TracedChange result_of(const Node& node) const {
        const bool succeeded = of(node).ended == ExitReason::success;
        return {&node, now_, succeeded ? "succeeded" : "failed", of(node).reason};
    }

    /// The innermost task whose result ended this one.
    const Node* decisive_below(const Node* node) const {
        for (auto child = node->children.rbegin(); child != node->children.rend(); ++child) {
            if (of(**child).ticked) {
                return has_just_ended(**child) ? decisive_below(*child) : node;
            }
        }
        return node;
    }

    /// The first leaf that ended otherwise than it did the time before.
    const Node* first_flipped_below(const Node& node) const {
        if (node.children.empty()) {
            return has_just_ended(node) && of(node).flipped ? &node : nullptr;
        }
        for (const Node* child : node.children) {
            if (const Node* flipped = first_flipped_below(*child)) {
                return flipped;
            }
        }
        return nullptr;
    }

    const TraceEntry* trace_;
    double now_;
};

} // namespace wits::detail
