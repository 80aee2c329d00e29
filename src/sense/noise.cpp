#include <wits/sense/noise.hpp>

#include <wits/sense/detail/noise_errors.hpp>

#include "sense/gaussian.hpp"

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

constexpr float cut = 3;

/// A blend of the draws at the two nearest knots in time, scaled back to a deviation of 1.
glm::vec2 smooth_normal_pair(std::uint64_t stream, double knots) {
    const double first = std::floor(std::clamp(knots, -1e18, 1e18));
    const auto draw = [&](std::int64_t offset) {
        Random random(stream,
                      static_cast<std::uint64_t>(static_cast<std::int64_t>(first) + offset));
        return detail::normal_pair(random);
    };
    const auto part = static_cast<float>(std::clamp(knots - first, 0.0, 1.0));
    const float later = part * part * (3 - 2 * part);
    const float earlier = 1 - later;
    const float norm = std::sqrt(earlier * earlier + later * later);
    const glm::vec2 a = draw(0);
    const glm::vec2 b = draw(1);
    return {(a.x * earlier + b.x * later) / norm, (a.y * earlier + b.y * later) / norm};
}

glm::vec3 error_of(const Noise& noise, std::uint64_t stream, double time, float size, UpAxis up) {
    if (size == 0) {
        return glm::vec3(0);
    }
    const auto shaped = [&](float z) {
        return size * (noise.distribution == Distribution::normal
                           ? std::clamp(z, -cut, cut)
                           : 2 * detail::normal_below(z) - 1);
    };
    const double knots = time / static_cast<double>(noise.drift_time);
    const glm::vec2 ground = smooth_normal_pair(stream, knots);
    const float height =
        noise.vertical > 0 ? noise.vertical * shaped(smooth_normal_pair(~stream, knots).x) : 0;
    return from_ground({shaped(ground.x), shaped(ground.y)}, up, height);
}

float size_at(const ErrorSize& size, float distance) {
    return std::min(size.base + size.growth * distance, math::largest_input);
}

} // namespace

Result<void> Noise::validate() const {
    for (const float size : {position.base, position.growth, velocity.base, velocity.growth}) {
        if (!math::is_non_negative(size)) {
            return detail::invalid("the size of an error cannot be negative or NaN");
        }
    }
    if (!math::is_positive(drift_time) || !math::is_share(vertical)) {
        return detail::invalid("drift_time must be above zero, and vertical from 0 to 1");
    }
    return {};
}

glm::vec3 detail::position_error(const Noise& noise, std::uint64_t stream, double time,
                                 float distance, UpAxis up) {
    return error_of(noise, scramble(stream), time, size_at(noise.position, distance), up);
}

glm::vec3 detail::velocity_error(const Noise& noise, std::uint64_t stream, double time,
                                 float distance, UpAxis up) {
    return error_of(noise, scramble(stream) + 1, time, size_at(noise.velocity, distance), up);
}

float detail::largest_position_error(const Noise& noise, float distance) {
    const float sizes = noise.distribution == Distribution::normal ? cut : 1;
    return size_at(noise.position, distance) * sizes *
           std::sqrt(2 + noise.vertical * noise.vertical);
}

} // namespace wits
