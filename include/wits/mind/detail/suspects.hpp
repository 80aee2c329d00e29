#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/growth.hpp>
#include <wits/mind/detail/blame.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// A kind of trial that may have a late effect on a motive.
struct Suspect {
    Tag behavior{};
    TagSet tags{};
    KindKey kind{};
    std::uint8_t motive = 0;
    Effect effect{};
    float chance = 0; ///< That it is the cause.
    std::uint16_t hits = 0;
    std::uint16_t pending_tries = 0; ///< Those whose effect would be yet to come.
    double time = 0;                 ///< Of the change that it may have caused.

    /// Its chance as a remedy that is worth testing. An old lead has gone cold.
    float lead(double now) const {
        constexpr double half_life = 300; // Seconds.
        return effect.change < 0
                   ? chance / static_cast<float>(1 + std::max<double>(now - time, 0) / half_life)
                   : 0;
    }

    /// Whether it is likely enough to go by. A harm is heeded sooner than a relief is relied on.
    bool is_likely() const { return chance >= (effect.change > 0 ? 0.2F : 0.5F); }

    void fields(Archive& archive) {
        archive(behavior, tags, motive, effect.change, effect.odds, effect.delay, chance, hits);
        archive(pending_tries, time);
        archive.expect([&] {
            return math::is_share(chance) && math::is_share(effect.odds) &&
                   std::abs(effect.change) <= 2 && effect.delay >= 0;
        });
        if (archive.is_reading()) {
            kind = key_of(behavior, tags);
        }
    }
};

/// What may have caused the latest open changes. It is worked out anew after each change, and then
/// ever more seldom, since trials that nothing follows are evidence too.
class Suspects {
public:
    Suspects(std::pmr::memory_resource* memory, Growth growth) : suspects_(memory) {
        suspects_.reserve(room_at_first(capacity, growth));
    }

    std::span<const Suspect> all() const { return suspects_; }

    /// The likeliest, or null.
    const Suspect* find(KindKey kind, std::size_t motive) const {
        const Suspect* found = nullptr;
        for (const Suspect& each : suspects_) {
            if (each.kind == kind && each.motive == motive &&
                (found == nullptr || each.chance > found->chance)) {
                found = &each;
            }
        }
        return found;
    }

    float coming_relief(std::size_t motive) const {
        float sum = 0;
        for (const Suspect& each : suspects_) {
            if (each.motive == motive && each.effect.change < 0 && each.is_likely()) {
                sum += math::unfused(each.effect.mean() * each.chance *
                                     static_cast<float>(each.pending_tries));
            }
        }
        return sum;
    }

    /// The chance that one of them is a lead to a remedy for the motive.
    float lead_for(std::size_t motive, double now) const {
        float sum = 0;
        for (const Suspect& each : suspects_) {
            sum += each.motive == motive ? each.lead(now) : 0;
        }
        return sum;
    }

    bool is_due(double now) const { return now >= next_review_; }
    void note_change(double now) { next_review_ = std::min<double>(next_review_, now); }

    void note_try(KindKey kind, double now) {
        for (Suspect& each : suspects_) {
            if (each.kind == kind) {
                each.pending_tries = static_cast<std::uint16_t>(each.pending_tries + 1);
                next_review_ = std::min<double>(next_review_, now + shortest_interval);
            }
        }
    }

    /// Returns the verdict on a kind whose guilt is beyond doubt, if there is one.
    std::optional<Blame::Verdict> review(const TrialLog& log, const Knowledge& knowledge,
                                         float horizon, double now) {
        suspects_.clear();
        const double quiet = log.changes.empty() ? 1e9 : now - log.changes.back().time;
        next_review_ = now + std::min<double>(shortest_interval + quiet / 20, longest_interval);
        for (std::size_t i = log.changes.size(); i-- > 0;) {
            const OpenChange& asked = log.changes[i];
            if (asked.during && log.find(asked.during) == nullptr) {
                continue; // Its trial has not settled yet.
            }
            const auto supersedes = [&](const OpenChange& later) {
                return later.motive == asked.motive && !later.during == !asked.during &&
                       could_share_a_cause(later.amount, asked.amount);
            };
            const auto later = std::span(log.changes).subspan(i + 1);
            if (std::none_of(later.begin(), later.end(), supersedes)) {
                if (auto proof = inquire(log, knowledge, asked, horizon, now)) {
                    return proof;
                }
            }
        }
        if (std::any_of(suspects_.begin(), suspects_.end(),
                        [](const Suspect& each) { return each.pending_tries > 0; })) {
            next_review_ = now + shortest_interval;
        }
        return std::nullopt;
    }

    void clear() {
        suspects_.clear();
        next_review_ = 0;
    }

    bool fits(std::size_t motives) const {
        return suspects_.size() <= capacity &&
               std::all_of(suspects_.begin(), suspects_.end(),
                           [&](const Suspect& each) { return each.motive < motives; });
    }

    void fields(Archive& archive) { archive(suspects_, next_review_); }

private:
    static constexpr std::size_t capacity = 48;
    static constexpr double shortest_interval = 2; ///< Seconds.
    static constexpr double longest_interval = 30;
    static constexpr double convincing_chance = 0.95;
    static constexpr double least_chance = 0.002; ///< Of a suspect that is worth keeping.

    std::optional<Blame::Verdict> inquire(const TrialLog& log, const Knowledge& knowledge,
                                          const OpenChange& asked, float horizon, double now) {
        // A verdict's chance is known only once all are weighed, so its weight is kept apart.
        const std::size_t first = suspects_.size();
        std::array<double, capacity> weights{};
        Blame::Verdict best;
        const double total = Blame(log, knowledge, asked, horizon, now).weigh([&](const auto& one) {
            best = one.weight > best.weight ? one : best;
            std::size_t place = suspects_.size();
            if (place < capacity) {
                suspects_.emplace_back();
            } else {
                place = static_cast<std::size_t>(
                    std::min_element(weights.data() + first, weights.data() + capacity) -
                    weights.data());
            }
            if (place < capacity && one.weight > weights[place]) {
                weights[place] = one.weight;
                suspects_[place] = suspect_from(one, log, asked, now);
            }
        });
        for (std::size_t i = first; i < suspects_.size(); ++i) {
            suspects_[i].chance = static_cast<float>(weights[i] / total);
        }
        std::erase_if(suspects_, [](const Suspect& each) {
            return static_cast<double>(each.chance) < least_chance;
        });
        const bool is_proof = best.hits >= 2 && best.weight >= convincing_chance * total;
        return is_proof ? std::optional(best) : std::nullopt;
    }

    static Suspect suspect_from(const Blame::Verdict& verdict, const TrialLog& log,
                                const OpenChange& asked, double now) {
        const PastTrial& trial = log.trials[verdict.trial];
        const auto is_pending = [&](const PastTrial& each) {
            return each.kind == trial.kind && each.is_fair &&
                   each.ended + static_cast<double>(verdict.delay) + shortest_interval > now &&
                   each.ended + static_cast<double>(verdict.delay) > asked.time + 0.5;
        };
        return {.behavior = trial.attempt.behavior,
                .tags = trial.attempt.tags,
                .kind = trial.kind,
                .motive = asked.motive,
                .effect = {asked.amount, static_cast<float>(verdict.hits) / verdict.tries,
                           verdict.delay},
                .hits = verdict.hits,
                .pending_tries = static_cast<std::uint16_t>(
                    std::count_if(log.trials.begin(), log.trials.end(), is_pending)),
                .time = asked.time};
    }

    std::pmr::vector<Suspect> suspects_;
    double next_review_ = 0;
};

} // namespace wits::detail
