#pragma once

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/detail/time.hpp>
#include <wits/decide/detail/decider_parts.hpp>
#include <wits/decide/detail/node.hpp>
#include <wits/decide/detail/option_notes.hpp>
#include <wits/decide/detail/scorer.hpp>
#include <wits/decide/detail/scoring_notes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace wits::detail {

inline constexpr std::uint32_t no_option = UINT32_MAX;

/// The option that runs, and how it stands up to rivals. A choice's slice starts with it.
struct Commitment {
    double scored_at = 0;
    std::uint32_t option = 0;
    float floor = 0;    ///< The least score that it counts as having.
    float handicap = 1; ///< After a random pick: how many times higher the best score was.
};

/// The options of a built utility choice, and what each keeps in the choice's slice of a block:
/// when it last ran, if it has a cooldown, and the targets that it failed for, if it has targets.
class ChoiceOptions {
public:
    using Descriptions = std::vector<OptionDescription>;

    explicit ChoiceOptions(Descriptions descriptions)
        : descriptions_(std::make_shared<const Descriptions>(std::move(descriptions))) {
        for (const OptionDescription& option : *descriptions_) {
            OptionPlace& place = places_.emplace_back(OptionPlace{.notes_at = notes_size_});
            place.rest_at = slice_size_;
            place.failures_at = place.rest_at + (option.cooldown > 0 ? sizeof(double) : 0);
            slice_size_ = place.failures_at + (option.targets ? sizeof(FailedTargets) : 0);
            notes_size_ += OptionNotes::size_for(option);
        }
    }

    Result<void> setup(TaskSetup& task_setup) {
        for (const OptionDescription& option : *descriptions_) {
            if (auto ready = option.setup(task_setup); !ready) {
                return ready.error().within("option " + quoted_name(option.name));
            }
        }
        scorer_ = Scorer(*descriptions_);
        if (scorer_.has_too_many_inputs()) {
            return invalid("a choice may have 1024 distinct inputs");
        }
        return {};
    }

    /// `nodes` has each option's task followed by that option's guards.
    void link(std::span<Node* const> nodes) {
        for (std::uint32_t i = 0; i < size(); ++i) {
            const OptionDescription& option = description(i);
            places_[i].task = take_first(nodes, 1).front();
            places_[i].is_fallback = option.considerations.empty() && option.guards.empty();
            places_[i].guards = take_asides(nodes, option.guards.size());
            if (option.targets || option.cooldown > 0 || !option.guards.empty()) {
                conditional_.push_back(i);
            }
        }
    }

    std::size_t size() const { return places_.size(); }
    std::size_t slice_size() const { return slice_size_; }
    /// It is known after setup.
    std::size_t notes_size() const { return ScoringNotes::size_for(notes_size_, scorer_); }

    const OptionDescription& description(std::uint32_t i) const { return (*descriptions_)[i]; }
    const OptionPlace& place(std::uint32_t i) const { return places_[i]; }
    const Node& task(std::uint32_t i) const { return *places_[i].task; }
    const Scorer& scorer() const { return scorer_; }
    /// The options with a cooldown, guards or targets.
    std::span<const std::uint32_t> conditional() const { return conditional_; }

    std::uint32_t option_of(const Node* node) const {
        const auto found = std::find_if(places_.begin(), places_.end(),
                                        [&](const OptionPlace& each) { return each.task == node; });
        return found != places_.end() ? static_cast<std::uint32_t>(found - places_.begin())
                                      : no_option;
    }

    ScoringNotes scoring_notes(std::byte* notes, Tracer trace) const {
        return {*descriptions_, places_, scorer_, notes, trace};
    }

    bool passes_guards(Frame& frame, std::uint32_t i) const {
        for (const Node* guard : places_[i].guards) {
            if (!guard->run_once(frame)) {
                return false;
            }
        }
        return true;
    }

    bool still_has_target(const Frame& frame, std::uint32_t i) const {
        return !description(i).targets ||
               scorer_.lists(i, frame.context, task(i).target(frame.state));
    }

    void reset(std::byte* slice) const {
        for (std::uint32_t i = 0; i < size(); ++i) {
            set_last_run(slice, i, never);
            forgive_targets(slice, i);
        }
    }

    void archive_state(Archive& archive, std::byte* slice) const {
        for (const std::uint32_t i : conditional_) {
            if (description(i).cooldown > 0) {
                archive_unaligned<double>(archive, slice + places_[i].rest_at);
            }
            if (description(i).targets) {
                archive(failed_targets(slice, i));
            }
        }
    }

    /// For an option with a cooldown.
    double last_run(const std::byte* slice, std::uint32_t i) const {
        return load<double>(slice + places_[i].rest_at);
    }

    void set_last_run(std::byte* slice, std::uint32_t i, double time) const {
        if (description(i).cooldown > 0) {
            store(slice + places_[i].rest_at, time);
        }
    }

    /// For an option with targets.
    FailedTargets& failed_targets(std::byte* slice, std::uint32_t i) const {
        return object_at<FailedTargets>(slice + places_[i].failures_at);
    }

    void forgive_targets(std::byte* slice, std::uint32_t i) const {
        if (description(i).targets) {
            ::new (slice + places_[i].failures_at) FailedTargets{};
        }
    }

private:
    static constexpr double never = -1e300;

    std::shared_ptr<const Descriptions> descriptions_;
    Scorer scorer_;
    std::vector<OptionPlace> places_; ///< By option.
    std::vector<std::uint32_t> conditional_;
    std::size_t slice_size_ = sizeof(Commitment);
    std::size_t notes_size_ = 0; ///< Of all the OptionNotes.
};

} // namespace wits::detail
