#pragma once

#include <wits/decide/detail/node.hpp>
#include <wits/decide/task.hpp>

#include <cstddef>
#include <memory>

namespace wits::detail {

/// A reactive sequence or selector. These have no state, so a nest of them is merged into its
/// outermost one. Only that has a running flag and a turn in the owner's block, and it remembers
/// the running task directly, however deep that is.
template <TaskStatus GoOn>
class ReactiveNode final : public Node {
public:
    ReactiveNode() : Node({.can_run = true, .reactive_while = GoOn}) {}

    std::unique_ptr<Node> clone() const override { return std::make_unique<ReactiveNode>(*this); }

    Result<void> setup(TaskSetup& task_setup) override {
        return task_setup.child_count() > 0 ? Result<void>()
                                            : invalid("a composite needs at least one child");
    }

    void link() override {
        if (traits.can_run) {
            merge(*this, true, true);
        }
    }

    TaskStatus run_untraced(Frame& frame) const override {
        TaskStatus status = TaskStatus::failure;
        for (const Node* child : children) {
            status = child->run(frame);
            // The branch that ran before is interrupted only once it is sure not to run again.
            if (child->ends_tick[static_cast<std::size_t>(status)]) {
                child->caller->hand_over(frame, *child);
            }
            if (status != GoOn) {
                break;
            }
        }
        if (traits.can_run) {
            set_running(frame, status == TaskStatus::running);
        }
        return status;
    }

    AfterFailure after_failure_of(const Node& child, const std::byte* /*block*/) const override {
        return child.ends_tick[static_cast<std::size_t>(TaskStatus::failure)]
                   ? AfterFailure::fails_too
                   : AfterFailure::tries_again;
    }

    Carried inherit(std::byte* /*block*/, const Inheritance& /*given*/) const override {
        return Carried::all;
    }

private:
    /// Makes this the caller of the tasks under `node`. The two flags say which results of `node`
    /// leave nothing else in the nest to try.
    void merge(Node& node, bool failure_ends_tick, bool success_ends_tick) {
        if (!node.traits.is_reactive()) {
            node.caller = this;
            node.ends_tick = {failure_ends_tick, success_ends_tick, true};
            return;
        }
        const bool is_sequence = node.traits.reactive_while == TaskStatus::success;
        for (Node* child : node.children) {
            const bool is_last = child == node.children.back();
            merge(*child, failure_ends_tick && (is_sequence || is_last),
                  success_ends_tick && (!is_sequence || is_last));
        }
        node.traits.can_run = &node == this;
    }
};

template <TaskStatus GoOn, class... Children>
auto make_reactive(const char* name, const Children&... children) {
    return make_parent<void>(name, std::make_shared<const ReactiveNode<GoOn>>(), children...);
}

} // namespace wits::detail
