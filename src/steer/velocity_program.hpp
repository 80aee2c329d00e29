#pragma once

#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/lanes.hpp>

#include "core/plane.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

inline glm::vec2 within_speed(glm::vec2 velocity, float top_speed) {
    return velocity * (top_speed / std::max(top_speed, std::sqrt(dot2(velocity, velocity))));
}

/// Finds the velocity that is nearest to a wish, within a top speed and some half-planes.
/// Standing still meets every firm one. The loose ones all give way alike if they must.
class VelocityProgram {
public:
    static constexpr std::size_t capacity = 64;

    explicit VelocityProgram(float top_speed) : top_speed_(top_speed) {}

    // Each allows up to `speed` along a direction of length 1.

    void add_firm(glm::vec2 direction, float speed) { add(direction, std::max(speed, 0.0F), 0); }
    void add_loose(glm::vec2 direction, float speed) { add(direction, speed, 1); }

    /// Call it after the last add, and before the two below.
    void close() {
        for (std::size_t i = size_; i < size_ + lane_count; ++i) {
            x_[i] = y_[i] = looseness_[i] = 0;
            speed_[i] = top_speed_;
        }
    }

    std::size_t size() const { return size_; }

    /// The most by which a velocity breaks a loose one from `first` on, or zero.
    float excess_of(glm::vec2 velocity, std::size_t first = 0) const {
        Lanes most = all_lanes(0);
        for (std::size_t i = first; i < size_; i += lane_count) {
            most = at_least(times(along(i, velocity) - speeds(i, 0), load_lanes(&looseness_[i])),
                            most);
        }
        return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
    }

    glm::vec2 solve(glm::vec2 wish) const {
        glm::vec2 best(0);
        if (solve_with(wish, 0, best)) {
            return best;
        }
        // With all of this slack, standing still is allowed.
        const float enough = excess_of({0, 0});
        for (const float share : {0.5F, 1.01F}) {
            if (solve_with(wish, share * enough, best)) {
                return best;
            }
        }
        return {0, 0};
    }

private:
    void add(glm::vec2 direction, float speed, float looseness) {
        x_[size_] = direction.x;
        y_[size_] = direction.y;
        speed_[size_] = speed;
        looseness_[size_] = looseness;
        size_ += static_cast<std::size_t>(speed < top_speed_) *
                 static_cast<std::size_t>(size_ + 1 < capacity);
    }

    Lanes along(std::size_t first, glm::vec2 velocity) const {
        return times(load_lanes(&x_[first]), all_lanes(velocity.x)) +
               times(load_lanes(&y_[first]), all_lanes(velocity.y));
    }

    Lanes speeds(std::size_t first, float slack) const {
        return load_lanes(&speed_[first]) + times(load_lanes(&looseness_[first]), all_lanes(slack));
    }

    /// Takes one limit at a time. If the best so far breaks it, the new best lies on its border.
    bool solve_with(glm::vec2 wish, float slack, glm::vec2& best) const {
        best = within_speed(wish, top_speed_);
        for (std::size_t taken = 0;;) {
            std::uint64_t broken = 0;
            for (std::size_t i = 0; i < size_; i += lane_count) {
                broken |= std::uint64_t{less_mask(speeds(i, slack), along(i, best))} << i;
            }
            if (broken >> taken == 0) {
                return true;
            }
            taken += static_cast<std::size_t>(std::countr_zero(broken >> taken));
            if (!find_on_border(taken++, wish, slack, best)) {
                return false;
            }
        }
    }

    WITS_ALWAYS_INLINE bool find_on_border(std::size_t last, glm::vec2 wish, float slack,
                                           glm::vec2& best) const {
        const glm::vec2 direction(x_[last], y_[last]);
        const float offset = speed_[last] + looseness_[last] * slack;
        const glm::vec2 middle = direction * offset;
        const glm::vec2 border = left_of(direction);
        const Lanes half_chord =
            all_lanes(std::sqrt(std::max(0.0F, top_speed_ * top_speed_ - offset * offset)));
        const Lanes zero = all_lanes(0);
        const Lanes tiny = all_lanes(1e-9F);
        Lanes forward = half_chord;
        Lanes backward = half_chord;
        for (std::size_t i = 0; i < size_; i += lane_count) {
            const Lanes place =
                Lanes{0, 1, 2, 3} + all_lanes(static_cast<float>(static_cast<int>(i)));
            const Lanes room = speeds(i, slack) + all_lanes(1e-5F * top_speed_) - along(i, middle);
            const Lanes slope = along(i, border);
            const Lanes reach =
                if_less(place, all_lanes(static_cast<float>(static_cast<int>(last))),
                        room / at_least(at_least(slope, zero - slope), tiny), half_chord);
            forward = at_most(if_less(slope, zero, half_chord, reach), forward);
            backward = at_most(if_less(slope, zero, reach, half_chord), backward);
        }
        const float high =
            std::min(std::min(forward[0], forward[1]), std::min(forward[2], forward[3]));
        const float low =
            -std::min(std::min(backward[0], backward[1]), std::min(backward[2], backward[3]));
        best = middle + border * std::min(std::max(dot2(wish, border), low), high);
        return low <= high && offset >= -top_speed_;
    }

    // With no initializers, as clearing them all would cost as much as a solve does.
    using Column = std::array<float, capacity + lane_count>;
    Column x_;
    Column y_;
    Column speed_;
    Column looseness_;
    std::size_t size_ = 0;
    float top_speed_;
};

} // namespace wits::detail
