#pragma once

// When one agent gets to sense and decide: by its level of detail, and under the shared budgets.

#include "agent/cadence.hpp"

#include <wits/core/detail/time.hpp>
#include <wits/core/math.hpp>
#include <wits/decide/detail/node.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace wits::detail {

/// Lets through only some of the turns that an archetype's intervals give. Those keep their
/// phases, so what is urgent happens on the very tick on which it would at full detail.
class Pace {
public:
    void set_interval(float interval, EntityId id, double now) {
        if (interval_ == 0) {
            cadence_ = Cadence(interval, id, now);
        }
        cadence_.hurry(interval, now);
        interval_ = interval;
    }

    void advance(double now) {
        if (interval_ == 0 || cadence_.take_turn(interval_, now)) {
            may_sense_ = may_decide_ = true;
        }
    }

    bool may_sense() const { return may_sense_; }
    void note_sensing() { may_sense_ = interval_ == 0; }

    /// It gets two decisions: one to end what it was doing, and one to start the next thing.
    void wake() {
        may_decide_ = true;
        is_woken_ = interval_ > 0;
    }
    bool may_decide(double now) const { return may_decide_ || now >= decide_by_; }

    bool will_let_decide(double then) const {
        return cadence_.is_due(interval_, then) || may_decide(then);
    }

    void note_decision(double next_due) {
        may_decide_ = std::exchange(is_woken_, false);
        decide_by_ = next_due;
    }

    void fields(Archive& archive) {
        archive(cadence_, decide_by_, interval_, may_sense_, may_decide_, is_woken_);
        archive.expect([&] { return math::is_non_negative(interval_); });
    }

private:
    Cadence cadence_{0, {}};
    double decide_by_ = never; ///< When its next timer is up.
    float interval_ = 0;
    bool may_sense_ = true;
    bool may_decide_ = true;
    bool is_woken_ = false;
};

/// Its place in the line for Budgets::rays. What its senses take is known only afterward, so it is
/// charged what they took last time, and the difference is settled at the next publish.
struct RayTurn {
    std::uint64_t waiting_since = 0; ///< The publish that first saw it wait, or 0.
    std::uint32_t price = 1;
    std::int32_t overdraft = 0;
    bool is_asked = true;
    bool is_granted = false;

    void fields(Archive& archive) {
        archive(waiting_since, price, overdraft, is_asked, is_granted);
    }
};

/// Its place in the line for Budgets::planning.
struct PlanningTurn {
    std::uint64_t waiting_since = 0;
    std::uint32_t wanted = 0;
    std::uint32_t searches = 0;
    std::uint32_t last_used = 0;
    std::uint32_t granted = 0; ///< For its next update, which then decides out of turn.

    TickBudget ration() const {
        const std::size_t parts = std::max<std::size_t>(searches, 1);
        return {.work_left = granted, .most_each = (granted + parts - 1) / parts};
    }

    void note(const TickBudget& spent) {
        const auto narrow = [](std::size_t work) {
            return static_cast<std::uint32_t>(std::min<std::size_t>(work, UINT32_MAX));
        };
        if (spent.work_wanted == 0) {
            *this = {};
            return;
        }
        wanted = narrow(spent.work_wanted);
        searches = spent.searches;
        last_used = granted > 0 ? narrow(spent.work_done) : last_used;
        granted = 0;
    }

    void fields(Archive& archive) { archive(waiting_since, wanted, searches, last_used, granted); }
};

} // namespace wits::detail
