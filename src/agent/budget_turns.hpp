#pragma once

// One agent's side of the budgets that all agents share. RayBudget and PlanningBudget serve them.

#include <wits/core/archive.hpp>
#include <wits/decide/detail/node.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace wits::detail {

/// An agent's place in the line for Budgets::rays. What its senses take is known only afterward, so
/// it is charged what they took last time, and the difference is settled at the next publish.
struct RayTurn {
    std::uint64_t waiting_since = 0; ///< The publish that first saw it wait, or 0.
    std::uint32_t price = 1;         ///< The rays that its next turn is expected to take.
    std::int32_t overdraft = 0;      ///< Rays cast beyond what it was charged, or short of that.
    bool is_asked = false;
    bool is_granted = false;

    /// After a turn of its senses.
    void note_cast(std::size_t rays) {
        if (std::exchange(is_granted, false)) {
            constexpr std::int64_t most = 1 << 30;
            const auto spent = static_cast<std::int64_t>(std::min<std::size_t>(rays, most));
            overdraft =
                static_cast<std::int32_t>(std::clamp(overdraft + spent - price, -most, most));
            price = static_cast<std::uint32_t>(std::max<std::int64_t>(spent, 1));
        }
    }

    void fields(Archive& archive) {
        archive(waiting_since, price, overdraft, is_asked, is_granted);
    }
};

/// An agent's place in the line for Budgets::planning. Work is counted in expanded nodes.
struct PlanningTurn {
    std::uint64_t waiting_since = 0; ///< The publish that first saw it wait, or 0.
    std::uint32_t wanted = 0;
    std::uint32_t searches = 0; ///< How many of its searches want more.
    std::uint32_t last_used = 0;
    std::uint32_t granted = 0; ///< For its next update, which then decides out of turn.

    std::uint32_t least = 0;     ///< The part of `wanted` that cannot be divided.
    std::uint32_t overdraft = 0; ///< Work done beyond what it was granted.

    bool is_idle() const { return wanted == 0 && granted == 0 && overdraft == 0; }

    /// What its decider may spend now.
    TickBudget budget() const {
        const std::size_t parts = std::max<std::size_t>(searches, 1);
        return {.work_left = granted, .most_each = (granted + parts - 1) / parts};
    }

    void note_spent(const TickBudget& spent) {
        const auto narrow = [](std::size_t work) {
            return static_cast<std::uint32_t>(std::min<std::size_t>(work, UINT32_MAX));
        };
        overdraft =
            narrow(overdraft + spent.work_done - std::min<std::size_t>(spent.work_done, granted));
        if (spent.work_wanted == 0) {
            *this = {.overdraft = overdraft};
            return;
        }
        wanted = narrow(spent.work_wanted);
        least = narrow(spent.least_wanted);
        searches = spent.searches;
        last_used = granted > 0 ? narrow(spent.work_done) : last_used;
        granted = 0;
    }

    void fields(Archive& archive) {
        archive(waiting_since, wanted, searches, last_used, granted);
        archive.field("least", least);
        archive.field("overdraft", overdraft);
    }
};

} // namespace wits::detail
