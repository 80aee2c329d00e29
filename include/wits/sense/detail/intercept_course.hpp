#pragma once

#include <wits/sense/prediction.hpp>

namespace wits::detail {

/// As intercept(), for any course, where `position_after(seconds)` gives the target's place. It
/// looks `horizon` seconds ahead in 32 steps, and may miss a chance that is shorter than one of
/// them.
template <class Course>
std::optional<Interception> intercept_course(glm::vec3 from, float speed, float horizon,
                                             Course position_after) {
    const auto is_reached = [&](float seconds) {
        return math::distance(from, position_after(seconds)) <= speed * seconds;
    };
    float early = 0;
    for (int step = 1; step <= 32; ++step) {
        float late = horizon * static_cast<float>(step) / 32;
        if (!is_reached(late)) {
            early = late;
            continue;
        }
        for (int halving = 0; halving < 16; ++halving) {
            const float middle = (math::unfused(early) + math::unfused(late)) / 2;
            (is_reached(middle) ? late : early) = middle;
        }
        return Interception{position_after(late), late};
    }
    return std::nullopt;
}

} // namespace wits::detail
