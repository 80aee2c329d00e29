#include <wits/nav/danger.hpp>

#include <algorithm>
#include <cmath>

namespace wits {

Result<void> DangerField::add(const Danger& danger) {
    if (!math::is_valid(danger.center) || !math::is_positive(danger.radius)) {
        return detail::invalid("a danger needs a valid center, and a radius above zero");
    }
    if (!math::is_non_negative(danger.cost) || danger.cost > 1000) {
        return detail::invalid("a danger's cost must be from 0 to 1000");
    }
    if (size_ == capacity) {
        return Error::literal(ErrorCode::over_limit, "a DangerField holds at most 8 dangers");
    }
    dangers_[size_++] = danger;
    return {};
}

float DangerField::cost_at(glm::vec3 point, UpAxis up) const {
    float cost = 0;
    for (const Danger& danger : dangers()) {
        const float share =
            math::length_squared(flatten(point - danger.center, up) / danger.radius);
        cost += share < 1 ? danger.cost * (1 - share) : 0;
    }
    return cost;
}

float Danger::cost_along(glm::vec3 from, glm::vec3 to, UpAxis up) const {
    const glm::vec3 line = flatten(to - from, up);
    const glm::vec3 direction = math::direction_of(line);
    // In radii, and measured from the point of the line that is nearest to the center.
    const glm::vec3 offset = flatten(from - center, up) / radius;
    const float start = math::dot(offset, direction);
    const float peak = 1 - math::length_squared(offset - direction * start);
    if (!(peak > 0)) {
        return 0;
    }
    const float half_chord = std::sqrt(peak);
    const auto integral_to = [&](float along) {
        const float inside = std::clamp(along, -half_chord, half_chord);
        return inside * (peak - inside * inside / 3);
    };
    const float end = start + math::length(line) / radius;
    return cost * radius * (integral_to(end) - integral_to(start));
}

float DangerField::cost_along(glm::vec3 from, glm::vec3 to, UpAxis up) const {
    float cost = 0;
    for (const Danger& danger : dangers()) {
        cost += danger.cost_along(from, to, up);
    }
    return cost;
}

void DangerField::fields(Archive& archive) {
    archive(size_);
    if (size_ > capacity) {
        size_ = 0;
        archive.reject();
    }
    for (Danger& danger : std::span(dangers_).first(size_)) {
        archive(danger);
        archive.expect([&] { return static_cast<bool>(DangerField().add(danger)); });
    }
}

} // namespace wits
