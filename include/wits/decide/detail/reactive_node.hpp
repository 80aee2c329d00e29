#pragma once

#include <wits/decide/detail/node.hpp>
#include <wits/decide/task.hpp>

#include <cstddef>
#include <memory>

namespace wits::detail {

/// A reactive sequence or selector. These have no state, so a nest of them is merged into its
/// outermost one. Only that has a running flag and a turn in the owner's block, and it remembers
/// the running task directly, however deep that is. Each task of the nest knows which one follows
/// it.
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
            first_task_ = merge(*this, {}, {});
        }
    }

    TaskStatus run_untraced(Frame& frame) const override {
        return frame.has_extras ? run_nested(frame) : first_task_.take(frame);
    }

    AfterFailure after_failure_of(const Node& child, const std::byte* /*block*/) const override {
        return child.ends_tick(TaskStatus::failure) ? AfterFailure::fails_too
                                                    : AfterFailure::tries_again;
    }

    Carried inherit(std::byte* /*block*/, const Inheritance& /*given*/) const override {
        return Carried::all;
    }

private:
    /// Visits the inner composites too, so that a trace has their results.
    WITS_NOINLINE TaskStatus run_nested(Frame& frame) const {
        TaskStatus status = TaskStatus::failure;
        for (const Node* child : children) {
            status = child->run(frame);
            if (!child->traits.is_reactive() && child->ends_tick(status)) {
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

    /// Makes this the caller of the tasks under `node`, and gives the first of them. It is told
    /// what follows each result of `node`.
    Jump merge(Node& node, Jump on_failure, Jump on_success) {
        if (!node.traits.is_reactive()) {
            node.caller = this;
            node.after_failure =
                on_failure.ends_nest ? node.jump_to_end<TaskStatus::failure>() : on_failure;
            node.after_success =
                on_success.ends_nest ? node.jump_to_end<TaskStatus::success>() : on_success;
            return {node.run_and_go_on(), &node, false};
        }
        Jump& following =
            node.traits.reactive_while == TaskStatus::success ? on_success : on_failure;
        for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
            following = merge(**child, on_failure, on_success);
        }
        node.traits.can_run = &node == this;
        return following;
    }

    Jump first_task_; ///< Only the outermost of a nest has one.
};

template <TaskStatus GoOn, class... Children>
auto make_reactive(const char* name, const Children&... children) {
    return make_parent<void>(name, std::make_shared<const ReactiveNode<GoOn>>(), children...);
}

} // namespace wits::detail
