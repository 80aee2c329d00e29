#pragma once

#include <wits/core/detail/inside_archive.hpp>
#include <wits/decide/detail/choice_options.hpp>
#include <wits/decide/detail/choice_tick.hpp>
#include <wits/decide/detail/node.hpp>
#include <wits/decide/explanation.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace wits::detail {

/// A utility choice as a node of a decider: its checks, its state and its reloads. ChoiceTick does
/// the choosing. Its children are each option's task followed by that option's guards.
class ChoiceNode final : public Node {
public:
    using Options = ChoiceOptions::Descriptions;

    ChoiceNode(const utility::Settings& settings, Options options)
        : Node({.can_run = true, .keeps_state = true}), settings_(settings),
          options_(std::move(options)) {
        traits.state_size = options_.slice_size();
        traits.state_alignment = alignof(Commitment);
    }

    std::unique_ptr<Node> clone() const override { return std::make_unique<ChoiceNode>(*this); }

    Result<void> setup(TaskSetup& task_setup) override {
        if (options_.size() == 0 || options_.size() > utility::max_options) {
            return invalid("a choice needs from 1 to 256 options");
        }
        if (!math::is_non_negative(settings_.commitment) ||
            !math::is_non_negative(settings_.interval)) {
            return invalid("commitment and interval cannot be negative or NaN");
        }
        if (!math::is_non_negative(settings_.cutoff) || settings_.cutoff > 1) {
            return invalid("cutoff must be from 0 to 1");
        }
        if (auto ready = options_.setup(task_setup); !ready) {
            return ready;
        }
        traits.notes_size = options_.notes_size();
        return {};
    }

    void link() override {
        options_.link(children);
        parts.clear();
        for (std::uint32_t i = 0; i < options_.size(); ++i) {
            parts.push_back(options_.task(i).index);
        }
    }

    void reset_state(std::byte* block) const override {
        ::new (block + state_offset) Commitment{};
        options_.reset(block + state_offset);
    }

    void archive_state(Archive& archive, std::byte* block) const override {
        if (is_running(block)) {
            Commitment& held = commitment(block);
            archive(held.scored_at, held.option);
            inside(archive).unbounded(held.floor, held.handicap);
            if (held.option >= options_.size()) {
                held.option = 0;
                archive.reject();
            }
        }
        options_.archive_state(archive, block + state_offset);
    }

    void describe(const std::byte* /*block*/, const std::byte* all_notes,
                  Explanation& explanation) const override {
        for (std::uint32_t i = 0; all_notes != nullptr && i < options_.size(); ++i) {
            explanation.tasks[options_.task(i).index].option = OptionNotes::explain(
                options_.description(i), all_notes + options_.place(i).notes_at);
        }
    }

    /// A failure would count against an option's target.
    AfterFailure after_failure_of(const Node& child, const std::byte* block) const override {
        const Node* current = child_with_turn(block);
        return settings_.interval == 0 && !child.holds_target && current != nullptr &&
                       current != &child
                   ? AfterFailure::tries_again
                   : AfterFailure::moves_on;
    }

    std::uint64_t kind() const override { return type_signature<ChoiceNode>(); }

    /// The running option and the cooldowns carry over.
    Carried inherit(std::byte* block, const Inheritance& given) const override {
        const auto* old = static_cast<const ChoiceNode*>(given.old);
        Carried carried = Carried::nothing;
        for (std::uint32_t i = 0; old != nullptr && i < options_.size(); ++i) {
            const Node& task = options_.task(i);
            const std::uint32_t before = old->options_.option_of(given.replaced[task.index]);
            if (before == no_option) {
                continue;
            }
            const std::byte* old_slice = given.old_block + old->state_offset;
            if (old->options_.description(before).cooldown > 0) {
                options_.set_last_run(block + state_offset, i,
                                      old->options_.last_run(old_slice, before));
            }
            if (given.is_active && &task == given.active_child &&
                old->is_running(given.old_block) &&
                task.holds_target == old->options_.task(before).holds_target) {
                commitment(block) = load<Commitment>(old_slice);
                commitment(block).option = i;
                carried = Carried::all;
            }
        }
        return carried;
    }

    TaskStatus run_untraced(Frame& frame) const override {
        ChoiceTick::Round round;
        return conclude(frame,
                        ChoiceTick(*this, settings_, options_, frame, notes(frame), round).run());
    }

private:
    Commitment& commitment(std::byte* block) const {
        return object_at<Commitment>(block + state_offset);
    }

    utility::Settings settings_;
    ChoiceOptions options_;
};

} // namespace wits::detail
