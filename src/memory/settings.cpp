#include <wits/memory/probes.hpp>
#include <wits/memory/settings.hpp>

#include "memory/importance.hpp"

#include <algorithm>

namespace wits {

using detail::invalid;

float detail::track_importance(const Forgetting& settings, Emotion emotion, const TagSet& tags) {
    std::optional<float> highest;
    for (const Forgetting::Interest& interest : settings.interests) {
        if (tags.contains(interest.tag)) {
            highest = std::max(highest.value_or(0), interest.importance);
        }
    }
    const std::array by_emotion{1.0F, settings.positive, settings.negative};
    return by_emotion[static_cast<std::size_t>(emotion)] * highest.value_or(1);
}

Result<void> Forgetting::validate() const {
    const auto is_well_formed = [](const Interest& each) {
        return !each.tag.empty() && math::is_positive(each.importance);
    };
    if (!math::is_positive(negative) || !math::is_positive(positive) ||
        !std::all_of(interests.begin(), interests.end(), is_well_formed)) {
        return invalid("each importance must be above zero, and each interest needs a tag");
    }
    if (!math::is_valid(decay) || decay < 0.1F || decay > 10) {
        return invalid("decay must be from 0.1 to 10");
    }
    return math::is_non_negative(motives) ? Result<void>()
                                          : invalid("motives cannot be negative or NaN");
}

Result<void> Prediction::validate() const {
    return math::is_non_negative(spread) ? Result<void>()
                                         : invalid("spread cannot be negative or NaN");
}

Result<void> Belief::validate() const {
    if (!math::is_positive(speed) || !math::is_share(hiding)) {
        return invalid("speed must be above zero, and hiding from 0 to 1");
    }
    return side >= 3 && side <= 255 ? Result<void>() : invalid("side must be from 3 to 255");
}

Result<void> Talk::validate() const {
    if (!math::is_positive(range) || !math::is_share(loss) || !math::is_non_negative(distortion)) {
        return invalid("range must be above zero, loss from 0 to 1, and distortion not negative");
    }
    return {};
}

bool Probes::contains(glm::vec3 center, glm::vec3 point, UpAxis up) const {
    const glm::vec3 offset = point - center;
    if (!height) {
        return math::length_squared(offset) <= radius * radius;
    }
    const float rise = height_of(offset, up);
    return math::length_squared(flatten(offset, up)) <= radius * radius &&
           rise >= -0.1F * *height && rise <= 0.9F * *height;
}

Result<void> Probes::validate() const {
    if (!math::is_positive(radius) || !math::is_positive(height.value_or(1))) {
        return invalid("radius and height must be above zero");
    }
    if (remembers.empty()) {
        return invalid("`remembers` needs the tags of the memorable objects");
    }
    for (const float value : {interval, duration, positive, negative, tolerance.value_or(0),
                              dark_size.value_or(0), settle_time, change_duration}) {
        if (!math::is_non_negative(value)) {
            return invalid("no time, length or factor can be negative or NaN");
        }
    }
    for (const std::uint32_t count : {probes, objects, changes, views}) {
        if (count < 1 || count > 4096) {
            return invalid("probes, objects, changes and views must each be from 1 to 4096");
        }
    }
    return {};
}

} // namespace wits
