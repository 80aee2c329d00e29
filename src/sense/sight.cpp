#include <wits/sense/look.hpp>

#include <wits/core/functions.hpp>

#include <algorithm>

namespace wits {
namespace {

class Eye {
public:
    Eye(const World& world, const Entity& observer, const Sight& sight)
        : world_(world), observer_(observer), sight_(sight),
          // Less a hair, so that rounding does not push the very edge outside.
          lowest_cosine_(math::cos(sight.field_of_view / 2) - 1e-6F) {}

    bool covers(const Entity& target, float distance) const {
        const float ahead = math::dot(observer_.facing, target.position - observer_.position);
        return ahead >= lowest_cosine_ * distance &&
               (sight_.notices.empty() || target.tags.contains_any(sight_.notices));
    }

    bool has_clear_line(const Entity& target) const {
        return !world_.is_blocked(
            {observer_.position, target.position, observer_.host_id, target.host_id});
    }

private:
    const World& world_;
    const Entity& observer_;
    const Sight& sight_;
    float lowest_cosine_;
};

bool is_nearer(const Sighting& a, const Sighting& b) {
    return a.distance != b.distance ? a.distance < b.distance : a.id < b.id;
}

} // namespace

Result<void> Sight::validate() const {
    if (!math::is_positive(range)) {
        return detail::invalid("range must be a number above zero");
    }
    if (!math::is_positive(field_of_view) || field_of_view > degrees(360.01F)) {
        return detail::invalid(
            "field_of_view is in radians, above 0 and up to 2 pi; use wits::degrees()");
    }
    if (!math::is_non_negative(interval)) {
        return detail::invalid("interval cannot be negative or NaN");
    }
    return {};
}

std::span<Sighting> look(const World& world, EntityId observer, const Sight& sight,
                         std::span<Sighting> room) {
    const Entity* self = world.view().find(observer);
    if (self == nullptr || room.empty() || !sight.validate()) {
        return {};
    }
    const Eye eye(world, *self, sight);
    std::span<Sighting> seen = room.first(0);
    world.view().for_each_within(
        self->position, sight.range, [&](EntityId id, const Entity& target) {
            const Sighting candidate{id, &target, math::distance(self->position, target.position)};
            const bool is_full = seen.size() == room.size();
            if (id == observer || (is_full && !is_nearer(candidate, seen.back()))) {
                return;
            }
            if (eye.covers(target, candidate.distance) && eye.has_clear_line(target)) {
                seen = room.first(is_full ? seen.size() : seen.size() + 1);
                const auto place =
                    std::upper_bound(seen.begin(), seen.end() - 1, candidate, is_nearer);
                std::move_backward(place, seen.end() - 1, seen.end());
                *place = candidate;
            }
        });
    return seen;
}

bool can_see(const World& world, EntityId observer, const Sight& sight, EntityId target) {
    const Entity* self = world.view().find(observer);
    const Entity* other = world.view().find(target);
    if (self == nullptr || other == nullptr || self == other || !sight.validate()) {
        return false;
    }
    const glm::vec3 offset = other->position - self->position;
    const Eye eye(world, *self, sight);
    return math::length_squared(offset) <= sight.range * sight.range &&
           eye.covers(*other, math::length(offset)) && eye.has_clear_line(*other);
}

} // namespace wits
