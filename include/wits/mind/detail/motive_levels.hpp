#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/random.hpp>
#include <wits/mind/detail/estimate.hpp>
#include <wits/mind/motive.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// One individual's motives. The descriptions must outlive it.
class MotiveLevels {
public:
    MotiveLevels(std::span<const Motive> motives, Random random, std::pmr::memory_resource* memory)
        : motives_(motives), states_(memory) {
        states_.reserve(motives.size());
        for (const Motive& motive : motives) {
            const float factor = random.uniform(1 - motive.variation, 1 + motive.variation);
            states_.push_back({static_cast<double>(motive.level), motive.weight * factor});
        }
    }

    std::size_t size() const { return states_.size(); }
    float level(std::size_t i) const { return static_cast<float>(states_[i].level); }
    float weight(std::size_t i) const { return states_[i].weight; }
    void set_weight(std::size_t i, float weight) { states_[i].weight = weight; }

    void drift(float dt) {
        for (std::size_t i = 0; i < size(); ++i) {
            const double most =
                math::unfused(static_cast<double>(motives_[i].drift) * static_cast<double>(dt));
            const auto toward = static_cast<double>(motives_[i].toward);
            states_[i].level = std::clamp(toward, states_[i].level - most, states_[i].level + most);
        }
    }

    /// Adds to the outcome as well, which drift does not.
    void change(std::size_t i, double amount, bool may_be_cut) {
        State& state = states_[i];
        const double wanted = state.level + amount;
        const double reached = std::clamp(wanted, -1.0, 1.0);
        state.outcome.change +=
            static_cast<float>(reached == wanted ? amount : reached - state.level);
        state.outcome.at_least = state.outcome.at_least || may_be_cut || reached != wanted;
        state.level = reached;
    }

    void change_unseen(std::size_t i, float amount) {
        states_[i].level = std::clamp(states_[i].level + static_cast<double>(amount), -1.0, 1.0);
    }

    void set_level(std::size_t i, float level) {
        const double amount = static_cast<double>(level) - states_[i].level;
        change(i, amount, amount != 0 && std::abs(level) == 1);
    }

    /// How much of the amount would bring it toward 0.
    float relief(std::size_t i, float amount) const { return std::clamp(level(i), 0.0F, amount); }

    Outcome outcome(std::size_t i) const {
        return {std::clamp(states_[i].outcome.change, -2.0F, 2.0F), states_[i].outcome.at_least};
    }

    void clear_outcomes() {
        for (State& state : states_) {
            state.outcome = {};
        }
    }

    bool is_muted(std::size_t i) const {
        for (std::size_t other = 0; other < size(); ++other) {
            const Motive& motive = motives_[other];
            if (motive.tier != Tier::none && motive.tier < motives_[i].tier && weight(other) > 0 &&
                level(other) >= motive.urgent) {
                return true;
            }
        }
        return false;
    }

    bool is_urgent(std::size_t i) const { return level(i) >= motives_[i].urgent; }

    /// Whether its drift eases it, as that of pain does.
    bool passes_by_itself(std::size_t i) const {
        return motives_[i].drift > 0 && motives_[i].toward < level(i);
    }

    /// Whether a need that it cares about is urgent, and will stay so unless it acts.
    bool is_desperate() const {
        for (std::size_t i = 0; i < size(); ++i) {
            if (is_urgent(i) && weight(i) > 0 && !passes_by_itself(i)) {
                return true;
            }
        }
        return false;
    }

    float reward_of(std::size_t i, float change) const { return reward_from(i, level(i), change); }

    /// What a change would be worth at another level.
    float reward_from(std::size_t i, float before, float change) const {
        if (change == 0 || !math::is_valid(change) || is_muted(i)) {
            return 0;
        }
        const float after = std::clamp(before + change, -1.0F, 1.0F);
        return motives_[i].kind == MotiveKind::satiable
                   ? reward(std::abs(before), std::abs(after), weight(i))
                   : reward(before, after, weight(i));
    }

    void fields(Archive& archive) {
        for (State& state : states_) {
            archive(state.level, state.weight, state.outcome);
            archive.expect([&] { return std::abs(state.level) <= 1 && state.weight >= 0; });
        }
    }

private:
    struct State {
        double level = 0; ///< A float would lose a slow drift in short steps.
        float weight = 0;
        Outcome outcome{}; ///< The changes since clear_outcomes().
    };

    std::span<const Motive> motives_;
    std::pmr::vector<State> states_;
};

} // namespace wits::detail
