#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/time.hpp>
#include <wits/decide/detail/context_hooks.hpp>
#include <wits/decide/goap/detail/planner_description.hpp>
#include <wits/decide/goap/detail/relevance.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// Whether something that has failed this often in a row, last at `failed_at`, is still left alone.
inline bool is_barred(const goap::Settings& settings, int failures, double failed_at, double now) {
    const float doubled = std::ldexp(settings.retry_interval, failures - 1);
    const float wait =
        std::max<float>(std::min<float>(doubled, settings.longest_retry), settings.retry_interval);
    return failures > 0 && !has_elapsed(failed_at, now, wait);
}

/// The things that a planner's actions have failed on most lately.
class BarredTargets {
public:
    static constexpr std::size_t capacity = 16;

    BarredTargets(bool is_needed, std::pmr::memory_resource* memory) : failures_(memory) {
        failures_.reserve(is_needed ? capacity : 0);
    }

    void add(std::uint32_t action, Target target, double now) {
        const Failure* earlier = find(action, target);
        const int count = earlier != nullptr ? std::min<int>(earlier->count + 1, 64) : 1;
        forget(action, target);
        if (failures_.size() == capacity) {
            failures_.erase(failures_.begin());
        }
        failures_.push_back({action, target, now, static_cast<std::uint8_t>(count)});
    }

    void forget(std::uint32_t action, Target target) {
        std::erase_if(failures_, [&](const Failure& each) {
            return each.action == action && each.target == target;
        });
    }

    void clear() { failures_.clear(); }

    bool bars(std::uint32_t action, Target target, const goap::Settings& settings,
              double now) const {
        const Failure* failure = find(action, target);
        return failure != nullptr && is_barred(settings, failure->count, failure->time, now);
    }

    void fields(Archive& archive) {
        archive(failures_);
        archive.expect([&] { return failures_.size() <= capacity; });
    }

private:
    struct Failure {
        std::uint32_t action = 0;
        Target target{};
        double time = 0;
        std::uint8_t count = 0; ///< In a row.

        void fields(Archive& archive) { archive(action, target, time, count); }
    };

    const Failure* find(std::uint32_t action, Target target) const {
        const auto found =
            std::find_if(failures_.begin(), failures_.end(), [&](const Failure& each) {
                return each.action == action && each.target == target;
            });
        return found != failures_.end() ? &*found : nullptr;
    }

    std::pmr::vector<Failure> failures_; ///< Oldest first.
};

/// Finds the cheapest thing for one action that has `for_each`. It ranks all by the straight way to
/// them, and then has the real walks to the best few measured.
class TargetPicker final : private TargetList {
public:
    TargetPicker(const PlannerDescription& planner, std::uint32_t action,
                 const BarredTargets& failed, void* context, double now)
        : planner_(planner), action_(planner.actions[action]), index_(action), failed_(failed),
          context_(context), now_(now) {}

    bool lists(Target target) {
        held_ = target;
        ranks_ = false;
        action_.targets->list(context_, *this);
        return priced_held_.has_value();
    }

    /// It keeps to the `held` one, unless another is cheaper by more than the commitment.
    std::optional<PricedTarget> pick(std::optional<Target> held = {}) {
        held_ = held;
        action_.targets->list(context_, *this);
        const std::span<PricedTarget> best = std::span(best_).first(count_);
        if (best.empty()) {
            return std::nullopt;
        }
        if (priced_held_ && best.front().target == *held) {
            return priced_held_;
        }
        measure(best);
        const PricedTarget cheapest = *std::min_element(best.begin(), best.end(), is_cheaper);
        if (!priced_held_) {
            return cheapest;
        }
        measure({&*priced_held_, 1});
        const double edge = 1 + static_cast<double>(planner_.settings.commitment);
        return cheapest.total() * edge < priced_held_->total() ? cheapest : *priced_held_;
    }

private:
    static bool is_cheaper(const PricedTarget& a, const PricedTarget& b) {
        return a.total() < b.total();
    }

    void measure(std::span<PricedTarget> targets) const {
        if (action_.hooks.measure_walks != nullptr) {
            action_.hooks.measure_walks(context_, targets);
        }
    }

    void add(Target target) override { add_with_cost(target, 0); }

    void add_with_cost(Target target, float extra) override {
        if ((!ranks_ && target != held_) ||
            (target != held_ && failed_.bars(index_, target, planner_.settings, now_))) {
            return;
        }
        const double own =
            action_.cost.source ? action_.cost.source->read(context_, target) : action_.model.cost;
        const auto walk = action_.hooks.shortest_walk;
        const PricedTarget priced{target, own + static_cast<double>(extra),
                                  walk != nullptr ? walk(context_, target) : 0};
        const bool is_usable = priced.cost >= 0 && priced.total() < infinite_cost; // Not NaN.
        if (!is_usable) {
            return;
        }
        priced_held_ = target == held_ ? priced : priced_held_;
        PricedTarget* const place =
            std::upper_bound(best_.data(), best_.data() + count_, priced, is_cheaper);
        if (place != best_.data() + best_.size()) {
            count_ = std::min<std::size_t>(count_ + 1, best_.size());
            std::move_backward(place, best_.data() + count_ - 1, best_.data() + count_);
            *place = priced;
        }
    }

    const PlannerDescription& planner_;
    const PlannerAction& action_;
    std::uint32_t index_;
    const BarredTargets& failed_;
    void* context_;
    double now_;

    bool ranks_ = true;
    std::optional<Target> held_;
    std::optional<PricedTarget> priced_held_;
    std::array<PricedTarget, 16> best_{}; ///< The cheapest first.
    std::size_t count_ = 0;
};

} // namespace wits::detail
