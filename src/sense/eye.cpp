#include "sense/eye.hpp"

#include <wits/core/functions.hpp>
#include <wits/sense/look.hpp>

#include "world/inside_world.hpp"

namespace wits {
namespace {

bool is_angle(float angle) { return math::is_non_negative(angle) && angle <= degrees(360.01F); }

/// Less a hair, so that rounding does not push the very edge outside.
float lowest_cosine_in(float field_of_view) {
    return field_of_view > 0 ? math::cos(field_of_view / 2) - 1e-6F : 2;
}

/// Every direction has a higher one.
constexpr float any_cosine = -2;

/// Two bodies of its own size that are an arm's length apart. With no size to go by, and for short
/// sight, the arm is a twentieth of the range.
float close_range_of(const Sight& sight, const Entity& body) {
    const float by_body = std::max(2 * body.radius, body.height / 2);
    const float arm = by_body > 0 ? std::min(by_body, sight.range / 20) : sight.range / 20;
    return sight.close_range.value_or(2 * body.radius + arm);
}

} // namespace

Result<void> Sight::validate() const {
    using detail::invalid;
    if (!math::is_positive(range) || !math::is_valid(eye_height)) {
        return invalid("range must be a number above zero, and eye_height a number");
    }
    if (!is_angle(field_of_view) || field_of_view == 0 || !is_angle(periphery.field_of_view)) {
        return invalid("field_of_view is in radians, above 0 and up to 2 pi; use wits::degrees()");
    }
    if (!math::is_non_negative(interval) || !math::is_non_negative(alert_interval.value_or(0)) ||
        !math::is_non_negative(reuse)) {
        return invalid("interval, alert_interval and reuse cannot be negative or NaN");
    }
    if (!math::is_share(dark_range) || !math::is_share(periphery.range) ||
        !math::is_share(periphery.clarity)) {
        return invalid("dark_range, and the periphery's range and clarity, are shares from 0 to 1");
    }
    if (samples > 5 || rays < std::max(samples, 1U) || (rays > 65'536 && rays != unlimited)) {
        return invalid("samples must be from 0 to 5, and rays from that many, but at least 1, to "
                       "65536, or unlimited");
    }
    if (!math::is_non_negative(close_range.value_or(0))) {
        return invalid("close_range cannot be negative or NaN");
    }
    if (!is_angle(2 * gaze.yaw) || !is_angle(4 * gaze.pitch) ||
        !math::is_positive(gaze.turn_rate)) {
        return invalid("the gaze's yaw must be from 0 to 180 degrees, its pitch from 0 to 90, and "
                       "its turn_rate above zero; in C++, use wits::degrees()");
    }
    return {};
}

bool can_see(const World& world, EntityId observer, const Sight& sight, EntityId target) {
    const Entity* self = world.view().find(observer);
    const Entity* other = world.view().find(target);
    if (self == nullptr || other == nullptr || self == other || !sight.validate()) {
        return false;
    }
    const detail::Eye eye(world, *self, sight);
    return eye.notices(*other) && eye.sees(*other);
}

namespace detail {

Eye::Eye(const World& world, const Entity& body, const Pose& pose, const Sight& sight,
         std::size_t* rays, float brightest)
    : world_(world), sight_(sight), rays_(rays),
      upward_(from_ground({0, 0}, world.settings().up, 1)),
      eye_height_(head_height(sight.eye_height, body)),
      position_(math::advance(pose.position, upward_, eye_height_)), gaze_(pose.gaze),
      host_id_(body.host_id), team_(body.team), close_range_(close_range_of(sight, body)),
      brightest_(brightest), central_cosine_(lowest_cosine_in(sight.field_of_view)),
      peripheral_cosine_(lowest_cosine_in(sight.periphery.field_of_view)) {}

/// It measures between two upright lines: the target's, and its own from its feet to its eyes.
bool Eye::is_close(const Entity& target) const {
    const UpAxis up = world_.settings().up;
    const glm::vec3 offset = target.position - position_;
    const float above = height_of(offset, up);
    const float below = -above - target.height - std::max(eye_height_, 0.0F);
    const float gap = std::max({above, below, 0.0F});
    return math::length(from_ground(to_ground(offset, up), up, gap)) <= close_range_ &&
           close_range_ > 0;
}

/// What is lower than its own eyes, such as a man who crouches, is harder to make out.
float Eye::size_share(const Entity& target) const {
    const bool is_low = target.height > 0 && target.height < eye_height_;
    return is_low ? std::max(target.height / eye_height_, 0.5F) : 1;
}

glm::vec3 Eye::sideways_at(glm::vec3 point) const {
    const UpAxis up = world_.settings().up;
    const glm::vec2 toward = to_ground(point - position_, up);
    return math::direction_of(from_ground({-toward.y, toward.x}, up));
}

void Eye::glimpse(const Entity& target, Glimpse& found) const {
    const glm::vec3 middle = math::advance(target.position, upward_, target.height / 2);
    found.distance = math::distance(position_, middle);
    found.count = 0;
    found.shoulders = 0;
    if (found.distance > sight_.range) {
        return;
    }
    const float strength =
        (1 - target.camouflage) * (sight_.dark_range < 1 ? light_share_at(middle) : 1);
    const float range = sight_.range * strength;
    const bool is_near = found.distance <= range * sight_.periphery.range;
    const float in_cones = is_near ? widest_cosine() : central_cosine_;
    const float lowest = is_close(target) ? any_cosine : in_cones;
    bool is_central = add_point(middle, lowest, found);
    found.starts_with_middle = found.count > 0;
    if (sight_.samples > 1) {
        is_central = add_samples(target, middle, lowest, found) || is_central;
    } else if (sight_.samples == 0 && target.height > 0) {
        is_central = add_body_parts(target, lowest, found) || is_central;
    }
    found.clarity = (strength - found.distance * haze()) *
                    (is_central ? 1 : sight_.periphery.clarity) * size_share(target);
    if (found.distance > range || !(found.clarity > 0)) {
        found.count = 0;
        found.shoulders = 0;
    }
}

bool Eye::add_point(glm::vec3 point, float lowest, Glimpse& found) const {
    const float ahead = math::dot(point - position_, gaze_);
    const float distance = math::distance(position_, point);
    if (ahead >= lowest * distance) {
        found.points[found.count++] = point;
    }
    return ahead >= central_cosine_ * distance;
}

bool Eye::add_samples(const Entity& target, glm::vec3 middle, float lowest, Glimpse& found) const {
    const glm::vec3 sideways = sideways_at(middle);
    // Just inside the outline, so that the floor does not hide the bottom.
    const float half_height = 0.45F * target.height;
    const float half_width = 0.9F * target.radius;
    const std::array others{
        math::advance(middle, upward_, half_height), math::advance(middle, sideways, half_width),
        math::advance(middle, sideways, -half_width), math::advance(middle, upward_, -half_height)};
    bool is_central = false;
    for (const glm::vec3 point : std::span(others).first(sight_.samples - 1)) {
        is_central = add_point(point, lowest, found) || is_central;
    }
    return is_central;
}

/// The points lie well inside the outline, so that a scalp or an elbow gives nobody away.
bool Eye::add_body_parts(const Entity& target, float lowest, Glimpse& found) const {
    const auto at_share = [&](float share) {
        return math::advance(target.position, upward_, share * target.height);
    };
    const bool is_head_central = add_point(at_share(0.9F), lowest, found);
    const bool are_legs_central = add_point(at_share(0.2F), lowest, found);
    if (!inside(world_).has_low_occluders()) {
        found.count = std::min(found.count, 1U);
    }
    if (found.count > 0 && target.radius > 0) {
        found.chest = at_share(0.75F);
        const glm::vec3 sideways = sideways_at(found.chest);
        for (const float share : {0.7F, -0.7F}) {
            found.points[found.count++] =
                math::advance(found.chest, sideways, share * target.radius);
            ++found.shoulders;
        }
    }
    return is_head_central || are_legs_central;
}

float Eye::exposure(const Glimpse& found, std::uint64_t host_id, std::uint32_t& rays_left) const {
    const auto is_clear = [&](const Ray& ray) {
        if (rays_left == 0) {
            return false;
        }
        --rays_left;
        count_rays(1);
        return !world_.is_blocked(ray);
    };
    float clear = 0;
    for (std::uint32_t i = 0; i < found.count; ++i) {
        if (!is_clear({position_, found.points[i], host_id_, host_id})) {
            continue;
        }
        // A shoulder may reach through a thin wall that the target stands against.
        const bool is_shoulder = i + found.shoulders >= found.count;
        if (sight_.samples > 0) {
            ++clear;
        } else if (!is_shoulder || is_clear({found.points[i], found.chest, host_id_, host_id})) {
            return i == 0 && found.starts_with_middle ? 1.0F : 0.5F;
        }
    }
    return clear / static_cast<float>(std::max(sight_.samples, 1U));
}

bool Eye::sees(const Entity& target) const {
    Glimpse found;
    glimpse(target, found);
    if (sight_.samples == 0) {
        return exposure(found, target.host_id) > 0;
    }
    return std::any_of(found.points.data(), found.points.data() + found.count,
                       [&](glm::vec3 point) { return !is_hidden(point, target.host_id); });
}

} // namespace detail
} // namespace wits
