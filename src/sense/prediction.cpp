#include <wits/sense/prediction.hpp>

#include <wits/core/detail/time.hpp>
#include <wits/sense/detail/spread_learner.hpp>

#include "sense/gaussian.hpp"

#include <algorithm>
#include <cmath>

namespace wits {

glm::vec3 Reckoning::position_at(double when) const {
    return math::advance(position, velocity, static_cast<float>(when - time));
}

bool Reckoning::is_off(glm::vec3 actual, double when, float margin) const {
    return math::distance(position_at(when), actual) > margin;
}

float Normal::sample(Random& random) const {
    return mean + deviation * detail::normal_pair(random).x;
}

float Normal::chance_between(float low, float high) const {
    if (!(deviation > 0)) {
        return low <= mean && mean <= high ? 1 : 0;
    }
    if (!(low < high)) {
        return 0;
    }
    return std::max(0.0F, detail::normal_below((high - mean) / deviation) -
                              detail::normal_below((low - mean) / deviation));
}

glm::vec3 Forecast::sample(Random& random, UpAxis up) const {
    return math::advance(most_likely, from_ground(detail::normal_pair(random), up), deviation);
}

Normal Forecast::along(glm::vec3 direction) const {
    return {math::dot(most_likely, direction), deviation};
}

float Forecast::chance_within(float radius) const {
    if (!(radius >= 0)) {
        return 0;
    }
    return deviation > 0 ? 1 - math::exp(-radius / deviation * radius / deviation / 2) : 1;
}

Forecast forecast(const Reckoning& known, double when, float spread) {
    return {known.position_at(when), spread * static_cast<float>(std::abs(when - known.time))};
}

void detail::SpreadLearner::observe(const Reckoning& known, float window) {
    if (last_ && !detail::has_elapsed(last_->time, known.time, window)) {
        return;
    }
    const auto seconds = static_cast<float>(last_ ? known.time - last_->time : 0);
    if (seconds > 0 && seconds <= 4 * window) {
        const float rate = math::distance(last_->position_at(known.time), known.position) / seconds;
        count_ = std::min(count_ + 1, 20U);
        // Half of the square falls to each axis.
        mean_square_ +=
            (std::min(rate * rate, 1e24F) / 2 - mean_square_) / static_cast<float>(count_);
    }
    last_ = known;
}

float detail::SpreadLearner::spread(float prior) const {
    const auto count = static_cast<float>(count_);
    return std::sqrt((prior * prior + count * mean_square_) / (count + 1));
}

std::optional<Interception> intercept(glm::vec3 from, float speed, glm::vec3 target,
                                      glm::vec3 velocity) {
    if (!math::is_valid(from) || !math::is_valid(target) || !math::is_valid(velocity) ||
        !math::is_non_negative(speed)) {
        return std::nullopt;
    }
    const auto dot = [](glm::vec3 p, glm::vec3 q) {
        return double{p.x} * q.x + double{p.y} * q.y + double{p.z} * q.z;
    };
    // The least t >= 0 with a t^2 + 2 b t + c = 0, in a form that also holds where a is zero.
    const glm::vec3 offset = target - from;
    const double a = dot(velocity, velocity) - double{speed} * speed;
    const double b = dot(offset, velocity);
    const double c = dot(offset, offset);
    if (c == 0) {
        return Interception{target, 0};
    }
    const double seconds = c / (std::sqrt(b * b - a * c) - b);
    const bool will_meet = seconds > 0 && seconds <= static_cast<double>(math::largest_input);
    if (!will_meet) {
        return std::nullopt;
    }
    const auto time = static_cast<float>(seconds);
    return Interception{math::advance(target, velocity, time), time};
}

} // namespace wits
