#include <wits/nav/potential.hpp>

#include <wits/nav/detail/grid_graph.hpp>

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

/// The steepest slope of (1 - x²)² is the inverse of this.
constexpr float bump_scale = 0.649519F;

bool has_effect(const Influence& influence, glm::vec3 point) {
    return math::is_valid(point) && math::is_valid(influence.position) &&
           math::is_valid(influence.strength) && math::is_non_negative(influence.radius);
}

/// From 1 at the center to 0 at the radius.
float nearness_of(const Influence& influence, glm::vec3 offset) {
    return std::max(0.0F, 1 - math::length_squared(offset / influence.radius));
}

} // namespace

float PotentialField::value_at(glm::vec3 point) const {
    float value = 0;
    for (const Influence& influence : influences) {
        const glm::vec3 offset = flatten(influence.position - point, up);
        if (has_effect(influence, point) && influence.radius == 0) {
            value += influence.strength * math::length(offset);
        } else if (has_effect(influence, point)) {
            const float nearness = nearness_of(influence, offset);
            value -= influence.strength * bump_scale * influence.radius * nearness * nearness;
        }
    }
    return value;
}

glm::vec3 PotentialField::force_at(glm::vec3 point) const {
    glm::vec3 force(0);
    for (const Influence& influence : influences) {
        const glm::vec3 offset = flatten(influence.position - point, up);
        if (has_effect(influence, point) && influence.radius == 0) {
            force += math::direction_of(offset) * influence.strength;
        } else if (has_effect(influence, point)) {
            const float slope = 4 * bump_scale * nearness_of(influence, offset) / influence.radius;
            force += offset * (influence.strength * slope);
        }
    }
    return force;
}

glm::vec3 detail::EscapeGraph::point_of(Cell node) const {
    return math::advance(bottom, from_ground(glm::vec2(node.x, node.y), field.up), step);
}

float detail::EscapeGraph::estimate(Cell node) const {
    return std::max(0.0F, field.value_at(point_of(node)) - lowest);
}

Descent::Descent(const DescentSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), search_({.max_nodes = settings.max_nodes, .memory = memory}),
      way_(memory) {
    WITS_ASSERT(math::is_positive(settings.step), "DescentSettings::step must be above zero");
    search_.reserve();
    way_.reserve(settings.max_nodes);
}

glm::vec3 Descent::direction(const PotentialField& field, glm::vec3 position) {
    if (!math::is_valid(position)) {
        return glm::vec3(0);
    }
    if (status_ == DescentStatus::escaping) {
        return escape(field, position);
    }
    if (const glm::vec3 way = downhill(field, position); way != glm::vec3(0)) {
        status_ = DescentStatus::descending;
        return way;
    }
    const bool has_changed = status_ == DescentStatus::at_rest && field.value_at(bottom_) != depth_;
    if (status_ == DescentStatus::descending || has_changed) {
        bottom_ = position;
        depth_ = field.value_at(position);
        search_.start(escape_graph_of(field), {});
        status_ = DescentStatus::trapped;
    }
    if (status_ == DescentStatus::trapped) {
        look_for_way_out(field);
    }
    return glm::vec3(0);
}

/// Along the force if a whole step that way is better, and otherwise to the best of eight points.
glm::vec3 Descent::downhill(const PotentialField& field, glm::vec3 position) const {
    const auto value_toward = [&](glm::vec3 way) {
        return field.value_at(math::advance(position, way, settings_.step));
    };
    float lowest = field.value_at(position);
    const glm::vec3 steepest = math::direction_of(field.force_at(position));
    if (value_toward(steepest) < lowest) {
        return steepest;
    }
    glm::vec3 best(0);
    for (const Cell step : detail::grid_steps) {
        const glm::vec3 way = math::direction_of(from_ground(glm::vec2(step.x, step.y), field.up));
        if (const float value = value_toward(way); value < lowest) {
            lowest = value;
            best = way;
        }
    }
    return best;
}

/// A way out must lead below all that lies within a step, or it could lead back here.
detail::EscapeGraph Descent::escape_graph_of(const PotentialField& field) const {
    const float slope = math::length(field.force_at(bottom_));
    const float rounding = 1e-5F * std::abs(depth_) + 1e-30F;
    return {field, bottom_, settings_.step, depth_ - slope * settings_.step - rounding};
}

void Descent::look_for_way_out(const PotentialField& field) {
    const SearchStatus status = search_.advance(escape_graph_of(field), settings_.budget);
    if (status == SearchStatus::found) {
        search_.path(way_);
        next_ = 0;
        status_ = DescentStatus::escaping;
    } else if (status != SearchStatus::searching) {
        status_ = DescentStatus::at_rest;
    }
}

glm::vec3 Descent::escape(const PotentialField& field, glm::vec3 position) {
    const detail::EscapeGraph hollow = escape_graph_of(field);
    for (; next_ < way_.size(); ++next_) {
        const glm::vec3 offset = flatten(hollow.point_of(way_[next_]) - position, field.up);
        if (math::length(offset) > settings_.step / 2) {
            return math::direction_of(offset);
        }
    }
    status_ = DescentStatus::descending;
    return downhill(field, position);
}

} // namespace wits
