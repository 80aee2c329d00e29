#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>

#include <algorithm>
#include <cmath>

namespace wits::detail {

/// When a stage that does not run on every update is next due.
class Cadence {
public:
    /// Neighboring ids get phases far apart, so that any run of them spreads evenly.
    Cadence(float interval, EntityId id, double now = 0)
        : next_(now + static_cast<double>(interval) * (id.index * 0x9E3779B9U * 0x1p-32)) {}

    /// A turn that is due within a thousandth of the interval counts, so that an interval of a
    /// whole number of ticks does not wobble by one with the rounding of dt.
    double due_at(float interval) const {
        return interval == 0 ? 0 : next_ - static_cast<double>(interval) * 1e-3;
    }
    bool is_due(float interval, double now) const { return now >= due_at(interval); }

    /// Says yes at most once a call, however many turns have passed, and never drifts.
    bool take_turn(float interval, double now) {
        if (!is_due(interval, now)) {
            return false;
        }
        const auto period = static_cast<double>(interval);
        const double late = now - next_;
        if (late < period / 2) {
            next_ += period;
        } else if (interval > 0) {
            next_ += (std::floor(late / period + 1e-3) + 1) * period;
        }
        return true;
    }

    /// Brings the next turn forward to at most `seconds` from now.
    void hurry(float seconds, double now) {
        next_ = std::min(next_, now + static_cast<double>(seconds));
    }

    void fields(Archive& archive) { archive(next_); }

private:
    double next_;
};

} // namespace wits::detail
