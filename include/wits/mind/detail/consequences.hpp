#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/growth.hpp>
#include <wits/core/random.hpp>
#include <wits/mind/detail/tag_sets.hpp>
#include <wits/mind/detail/trial_record.hpp>

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// A Consequence with its names resolved.
struct ConsequenceRule {
    Tag behavior{};
    TagSet tags{};
    Tag motive{};
    float change = 0;
    float odds = 1;
    float delay = 0;
    bool consumes = false;

    bool covers(const Attempt& attempt) const {
        return behavior == attempt.behavior && attempt.tags.contains_all(tags);
    }
};

/// Calls `visit` with each rule that covers the attempt, and that no narrower one replaces.
template <class Visit>
void for_each_consequence(std::span<const ConsequenceRule> rules, const Attempt& attempt,
                          Visit visit) {
    for (const ConsequenceRule& rule : rules) {
        const auto replaces = [&](const ConsequenceRule& other) {
            return other.motive == rule.motive && is_narrower(other.tags, rule.tags) &&
                   other.covers(attempt);
        };
        if (rule.covers(attempt) && std::none_of(rules.begin(), rules.end(), replaces)) {
            visit(rule);
        }
    }
}

/// Rolls the consequences of one individual's trials, and keeps the late ones until they are due.
/// Each change goes to `apply(Tag motive, float amount, TrialId cause)`.
class PendingConsequences {
public:
    PendingConsequences(Random random, std::pmr::memory_resource* memory, std::size_t room)
        : random_(random), pending_(memory) {
        pending_.reserve(room);
    }

    /// Beyond this the oldest comes early, so that none is lost.
    static constexpr std::size_t capacity = 256;

    template <class Apply>
    void roll(std::span<const ConsequenceRule> rules, const OpenTrial& trial, Apply apply) {
        for_each_consequence(rules, trial.attempt, [&](const ConsequenceRule& rule) {
            if (!random_.chance(rule.odds)) {
                return;
            }
            if (rule.delay == 0) {
                apply(rule.motive, rule.change, trial.id);
                return;
            }
            if (pending_.size() == capacity) {
                apply(pending_.front().motive, pending_.front().amount, pending_.front().cause);
                pending_.erase(pending_.begin());
            }
            pending_.push_back({rule.motive, rule.change, trial.id,
                                trial.ended.value_or(0) + static_cast<double>(rule.delay)});
        });
    }

    template <class Apply>
    void apply_due(double now, Apply apply) {
        for (const Pending& each : pending_) {
            if (each.due <= now) {
                apply(each.motive, each.amount, each.cause);
            }
        }
        std::erase_if(pending_, [&](const Pending& each) { return each.due <= now; });
    }

    void fields(Archive& archive) {
        archive(random_, pending_);
        archive.expect([&] { return pending_.size() <= capacity; });
    }

private:
    struct Pending {
        Tag motive{};
        float amount = 0;
        TrialId cause{};
        double due = 0;

        void fields(Archive& archive) { archive(motive, amount, cause, due); }
    };

    Random random_;
    std::pmr::vector<Pending> pending_;
};

} // namespace wits::detail
