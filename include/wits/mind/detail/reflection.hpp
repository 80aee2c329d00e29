#pragma once

#include <wits/core/archive.hpp>
#include <wits/mind/detail/examples.hpp>
#include <wits/mind/detail/induction.hpp>
#include <wits/mind/detail/rule_book.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>

namespace wits::detail {

inline bool rules_explain(const RuleBook& rules, const ExampleTable& examples, std::size_t index) {
    const Example& example = examples[index];
    for (std::size_t motive = 0; motive < examples.motive_count(); ++motive) {
        const Estimate& known = examples.estimates(index)[motive];
        const Blend ruled = rules.apply(example.behavior, motive, example.tags);
        const float expected =
            math::unfused(ruled.effect().mean() * std::min<float>(ruled.weight(), 1));
        if (known.is_known() && !are_alike(known.effect().mean(), expected)) {
            return false;
        }
    }
    return true;
}

/// Goes over each behavior that has new examples. It finds the rules for each motive, and then
/// merges the examples that differ only in tags which no rule uses.
class Reflection {
public:
    Reflection(std::size_t examples, std::size_t rules, std::pmr::memory_resource* memory,
               Growth growth)
        : induction_(examples, rules, memory, growth) {}

    /// Call it whenever the examples change.
    void notice_change() {
        induction_.abandon();
        next_example_ = 0;
    }

    /// One pass over the examples. Returns false if nothing is left to do.
    bool step(ExampleTable& examples, RuleBook& rules) {
        if (!behavior_) {
            return pick_behavior(examples);
        }
        if (motive_ < examples.motive_count()) {
            motive_ += induction_.step(examples, rules, *behavior_, motive_) ? 1U : 0U;
        } else if (next_example_ < examples.size()) {
            next_example_ += review(examples, rules) ? 1U : 0U;
        } else {
            behavior_.reset();
            motive_ = 0;
            next_example_ = 0;
        }
        return true;
    }

    bool fits(const ExampleTable& examples) const {
        const bool has_topic = behavior_ && motive_ < examples.motive_count();
        return induction_.fits(examples) && (has_topic || !induction_.is_under_way());
    }

    void fields(Archive& archive) { archive(behavior_, motive_, next_example_, induction_); }

private:
    /// That of the example which has waited longest.
    bool pick_behavior(ExampleTable& examples) {
        std::uint64_t oldest = UINT64_MAX;
        for (const Example& example : examples.all()) {
            if (example.is_new && example.serial < oldest) {
                oldest = example.serial;
                behavior_ = example.behavior;
            }
        }
        for (std::size_t i = 0; i < examples.size(); ++i) {
            examples[i].is_new = examples[i].is_new && examples[i].behavior != behavior_;
        }
        return behavior_.has_value();
    }

    /// Returns false if the example was merged away, so that another is in its place.
    bool review(ExampleTable& examples, const RuleBook& rules) const {
        Example& example = examples[next_example_];
        if (example.behavior != behavior_) {
            return true;
        }
        example.is_explained = rules_explain(rules, examples, next_example_);
        for (std::size_t earlier = 0; earlier < next_example_; ++earlier) {
            if (merge(examples, rules, earlier)) {
                examples.remove(next_example_);
                return false;
            }
        }
        return true;
    }

    bool merge(ExampleTable& examples, const RuleBook& rules, std::size_t earlier) const {
        Example& kept = examples[earlier];
        const Example& other = examples[next_example_];
        // A kind that did no good in several tries keeps its own count, which times its next try.
        const auto is_settled = [&](std::size_t index) {
            const Example& each = examples[index];
            const std::span<const Estimate> its = examples.estimates(index);
            const auto has_effect = [](const Estimate& one) { return one.size.change != 0; };
            return each.is_explained && !each.is_new &&
                   (each.tries_of_one_kind() == 1 ||
                    std::any_of(its.begin(), its.end(), has_effect));
        };
        const auto agree = [](const Estimate& a, const Estimate& b) { return a.agrees_with(b); };
        const std::span<Estimate> known = examples.estimates(earlier);
        const std::span<const Estimate> more = examples.estimates(next_example_);
        if (kept.behavior != other.behavior || kept.trust != other.trust ||
            kept.is_hearsay != other.is_hearsay || !is_settled(earlier) ||
            !is_settled(next_example_) ||
            !std::equal(known.begin(), known.end(), more.begin(), agree)) {
            return false;
        }
        TagSet all = kept.tags;
        const bool all_fit = insert_all(all, kept.sometimes) && insert_all(all, other.tags) &&
                             insert_all(all, other.sometimes);
        const TagSet common = without(kept.tags, without(kept.tags, other.tags));
        const TagSet sometimes = without(all, common);
        if (!all_fit || common.empty() || rules.uses_any(kept.behavior, sometimes)) {
            return false;
        }
        kept.tags = common;
        kept.sometimes = sometimes;
        kept.add_count(other.count);
        kept.time = std::max<double>(kept.time, other.time);
        kept.serial = std::max<std::uint64_t>(kept.serial, other.serial);
        for (std::size_t motive = 0; motive < known.size(); ++motive) {
            known[motive].absorb(more[motive]);
        }
        return true;
    }

    std::optional<Tag> behavior_;
    std::uint32_t motive_ = 0;
    std::uint32_t next_example_ = 0;
    Induction induction_;
};

} // namespace wits::detail
