#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace wits::detail {

/// Tells whether one trip is getting anywhere.
class Progress {
public:
    enum class Verdict : std::uint8_t { fine, stalled, stuck };

    Progress() = default;
    explicit Progress(glm::vec3 position) : start_(position) {}

    /// Compares how far the body came in `patience` seconds with how far it was told to go. The
    /// second stall in a row is `stuck`.
    Verdict check_body(glm::vec3 position, float speed, float dt, float patience) {
        if (seconds_ >= patience) {
            const bool has_stalled = math::distance(start_, position) < ordered_ / 20;
            const bool had_stalled = std::exchange(stalled_before_, has_stalled);
            start_ = position;
            seconds_ = ordered_ = 0;
            if (has_stalled) {
                return had_stalled ? Verdict::stuck : Verdict::stalled;
            }
        }
        seconds_ += dt;
        ordered_ += speed * dt;
        return Verdict::fine;
    }

    /// For a body that moves, but may be going round an obstacle. Call it while it is deflected.
    /// Returns the seconds of that since the way was last shorter than ever.
    float time_without_gain(float way_left, float radius, float dt) {
        const bool is_new_way = way_left > std::exchange(way_, way_left) + 8 * radius;
        if (is_new_way || way_left < least_way_ - radius) {
            least_way_ = way_left;
            futile_ = 0;
        }
        return futile_ += dt;
    }

    /// For a goal that has moved.
    void forget_way() { least_way_ = math::largest_input; }

    /// Returns the seconds for which others have kept it from a goal close by.
    float add_jostling(float dt) { return jostled_ += dt; }
    float jostled_time() const { return jostled_; }

    void fields(Archive& archive) {
        archive(start_, seconds_, ordered_, stalled_before_, way_, least_way_, futile_, jostled_);
    }

private:
    glm::vec3 start_{0};
    float seconds_ = 0;
    float ordered_ = 0;
    bool stalled_before_ = false;
    float way_ = 0;
    float least_way_ = math::largest_input;
    float futile_ = 0;
    float jostled_ = 0;
};

} // namespace wits::detail
