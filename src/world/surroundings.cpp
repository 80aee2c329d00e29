// The parts of the World that belong to places: light, ambient sound and scents.

#include <wits/world/world.hpp>

#include "world/level_features.hpp"

#include <algorithm>

namespace wits {
namespace {

Result<void> validate(const Ambience& ambience) {
    if (!math::is_share(ambience.light) || !math::is_non_negative(ambience.sound)) {
        return detail::invalid("light must be from 0 to 1, and sound cannot be negative or NaN");
    }
    return {};
}

bool is_ordered(glm::vec3 low, glm::vec3 high) {
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

Result<void> validate(const Zone& zone) {
    if (!math::is_valid(zone.low) || !math::is_valid(zone.high) ||
        !is_ordered(zone.low, zone.high)) {
        return detail::invalid("a zone's corners must be numbers, with `low` at most `high`");
    }
    return validate(zone.ambience);
}

bool is_valid_scent(const Scent& scent) {
    return math::is_valid(scent.position) && math::is_positive(scent.strength) &&
           math::is_positive(scent.duration);
}

} // namespace

float Scent::strength_at(double now) const {
    return strength * std::max(1 - static_cast<float>(now - time) / duration, 0.0F);
}

Result<void> World::leave_scent(const Scent& scent) {
    if (!is_valid_scent(scent)) {
        return detail::invalid(
            "a scent needs a valid position, and a strength and a duration above zero");
    }
    if (scents_.size() >= settings_.max_scents) {
        return Error::literal(ErrorCode::over_limit,
                              "too many scents in one tick; raise WorldSettings::max_scents");
    }
    reserve_scents();
    scents_.push_back(scent);
    scents_.back().time = view_.now_;
    return {};
}

void World::reserve_scents() {
    scents_.reserve(settings_.max_scents);
    scent_strengths_.reserve(settings_.max_scents);
    view_.scents_.reserve(settings_.max_scents);
    view_.scent_index_.reserve(settings_.max_scents);
}

/// Of equals the older go, and the rest keep their order.
void World::drop_faintest_scents(std::size_t count) {
    if (count == 0) {
        return;
    }
    scent_strengths_.clear();
    for (const Scent& scent : view_.scents_) {
        scent_strengths_.push_back(scent.strength_at(view_.now_));
    }
    const auto last = scent_strengths_.begin() + static_cast<std::ptrdiff_t>(count) - 1;
    std::nth_element(scent_strengths_.begin(), last, scent_strengths_.end());
    auto equals_to_drop = std::count(scent_strengths_.begin(), last + 1, *last);
    std::size_t kept = 0;
    for (const Scent& scent : view_.scents_) {
        const float strength = scent.strength_at(view_.now_);
        if (strength > *last || (strength == *last && equals_to_drop-- <= 0)) {
            view_.scents_[kept++] = scent;
        }
    }
    view_.scents_.resize(kept);
    dropped_scents_ += count;
}

void World::freeze_scents() {
    std::pmr::vector<Scent>& all = view_.scents_;
    std::erase_if(all, [&](const Scent& scent) { return scent.strength_at(view_.now_) == 0; });
    if (const std::size_t wanted = all.size() + scents_.size(); wanted > settings_.max_scents) {
        // A save from a world with more room can bring more new ones than fit.
        drop_faintest_scents(std::min(wanted - settings_.max_scents, all.size()));
    }
    std::copy_if(scents_.begin(), scents_.end(), std::back_inserter(all),
                 [&](const Scent& scent) { return scent.strength_at(view_.now_) > 0; });
    scents_.clear();
}

Result<void> World::set_ambience(const Ambience& ambience) {
    auto valid = validate(ambience);
    if (valid) {
        ambience_ = ambience;
    }
    return valid;
}

Result<void> World::set_zones(std::span<const Zone> zones) {
    for (const Zone& zone : zones) {
        if (auto valid = validate(zone); !valid) {
            return valid;
        }
    }
    // One by one, as the span may be a part of zones_ itself.
    zones_.resize(std::max(zones_.size(), zones.size()));
    for (std::size_t i = 0; i < zones.size(); ++i) {
        zones_[i] = zones[i];
    }
    zones_.resize(zones.size());
    walkways_->shared_zones.note_change();
    return {};
}

Result<void> World::add_tag_names(const std::vector<std::string>& names) {
    TagNames all = tag_names_;
    for (const std::string& name : names) {
        if (auto added = all.add(name); !added) {
            return added.error();
        }
    }
    tag_names_ = std::move(all);
    return {};
}

Result<void> World::set_spots(std::span<const MarkedSpot> spots) {
    for (const MarkedSpot& spot : spots) {
        if (!math::is_valid(spot.position) || !math::is_valid(spot.facing)) {
            return detail::invalid("a marked spot cannot be NaN, infinite or beyond 1e12");
        }
    }
    std::pmr::vector<const MarkedSpot*> order(spots_.get_allocator());
    for (const MarkedSpot& spot : spots) {
        order.push_back(&spot);
    }
    std::sort(order.begin(), order.end(), [](const MarkedSpot* a, const MarkedSpot* b) {
        return a->position.x != b->position.x ? a->position.x < b->position.x : a < b;
    });
    // A copy, as the span may be a part of spots_ itself.
    std::pmr::vector<MarkedSpot> sorted(spots_.get_allocator());
    sorted.reserve(order.size());
    for (const MarkedSpot* spot : order) {
        sorted.push_back(*spot);
    }
    spots_.swap(sorted);
    walkways_->shared_spots.note_change();
    return {};
}

bool World::has_valid_surroundings() const {
    const auto was_left = [&](const Scent& scent) {
        return is_valid_scent(scent) && scent.time <= view_.now_;
    };
    const auto is_valid = [](const Zone& zone) { return static_cast<bool>(validate(zone)); };
    return validate(ambience_) && std::all_of(zones_.begin(), zones_.end(), is_valid) &&
           std::all_of(scents_.begin(), scents_.end(), was_left) &&
           std::all_of(view_.scents_.begin(), view_.scents_.end(), was_left);
}

Ambience World::ambience_at(glm::vec3 point) const {
    const auto found = std::find_if(zones_.rbegin(), zones_.rend(), [&](const Zone& zone) {
        return is_ordered(zone.low, point) && is_ordered(point, zone.high);
    });
    return found != zones_.rend() ? found->ambience : ambience_;
}

float World::light_at(glm::vec3 point) const {
    const float light = host_light_at_ ? host_light_at_(point) : ambience_at(point).light;
    return light > 0 ? std::min(light, 1.0F) : 0;
}

} // namespace wits
