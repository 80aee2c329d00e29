#pragma once

#include "agent/cadence.hpp"

#include <wits/core/detail/time.hpp>
#include <wits/core/math.hpp>

#include <utility>

namespace wits::detail {

/// An agent's level of detail. At a low level it lets through only some of the turns to sense and
/// to decide that the archetype's intervals give. Those keep their phases, so that what is urgent
/// happens on the same tick as at full detail.
class DetailSchedule {
public:
    void set_interval(float interval, EntityId id, double now) {
        if (interval_ == 0) {
            cadence_ = Cadence(interval, id, now);
        }
        cadence_.hurry(interval, now);
        interval_ = interval;
    }

    float interval() const { return interval_; }

    /// At the start of each update.
    void advance(double now) {
        if (interval_ == 0 || cadence_.take_turn(interval_, now)) {
            may_sense_ = may_decide_ = true;
        }
    }

    bool may_sense() const { return may_sense_; }
    void note_sensing() { may_sense_ = interval_ == 0; }

    /// Something has happened to the agent. It gets two decisions: one to end what it was doing,
    /// and one to start the next thing.
    void wake() {
        may_decide_ = true;
        is_woken_ = interval_ > 0;
    }
    bool may_decide(double now) const { return may_decide_ || now >= decide_by_; }

    /// `next_due` is when the decider's next timer is up.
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
    double decide_by_ = never;
    float interval_ = 0; ///< Seconds. 0 is full detail.
    bool may_sense_ = true;
    bool may_decide_ = true;
    bool is_woken_ = false;
};

} // namespace wits::detail
