#include <wits/sense/attention.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wits {

Result<void> Awareness::validate() const {
    if (!math::is_positive(rise_time) || !math::is_positive(fade_time)) {
        return detail::invalid("rise_time and fade_time must be above zero");
    }
    if (!math::is_share(suspicious_at) || suspicious_at == 0 || !math::is_share(narrowing)) {
        return detail::invalid(
            "suspicious_at must be above 0 and at most 1, and narrowing from 0 to 1");
    }
    for (const float draw : {motion, looming, warmth, threat}) {
        if (!math::is_non_negative(draw)) {
            return detail::invalid("motion, looming, warmth and threat cannot be negative or NaN");
        }
    }
    return {};
}

Attention::Attention(std::size_t capacity, const std::optional<Awareness>& awareness,
                     float reaction_time, std::pmr::memory_resource* memory)
    : foci_(memory), capacity_(capacity), awareness_(awareness), reaction_time_(reaction_time) {
    foci_.reserve(capacity);
}

std::span<Percept> Attention::filter(std::span<Percept> percepts, glm::vec3 eye, double now,
                                     EventList& events) {
    const auto seconds = static_cast<float>(now - std::exchange(last_look_, now).value_or(now));
    fade(percepts, seconds, events);
    const auto is_gripping = [&](const Percept& percept) {
        const Focus* focus = find(percept.sighting.id);
        return percept.emotion == Emotion::negative && focus != nullptr &&
               focus->alertness == Alertness::alert;
    };
    const bool is_narrowed = std::any_of(percepts.begin(), percepts.end(), is_gripping);

    std::size_t noticed = 0;
    for (Percept& percept : percepts) {
        Focus* focus = find_or_add(percept.sighting.id);
        if (focus == nullptr) {
            continue;
        }
        if (!std::exchange(focus->is_in_view, true)) {
            focus->in_view_since = now;
        }
        if (focus->alertness == Alertness::unaware &&
            !detail::has_elapsed(focus->in_view_since, now, reaction_time_)) {
            continue;
        }
        if (awareness_) {
            const bool is_ignored = is_narrowed && percept.emotion != Emotion::negative;
            const float watched = std::min(seconds, static_cast<float>(now - focus->in_view_since));
            const float rate = percept.sighting.clarity * salience_of(percept, eye) *
                               (is_ignored ? 1 - awareness_->narrowing : 1);
            raise(*focus, rate * watched / awareness_->rise_time, percept, events);
        } else {
            focus->awareness = 1;
            focus->alertness = Alertness::alert;
        }
        if (focus->alertness != Alertness::unaware) {
            percept.identified = focus->alertness == Alertness::alert;
            percepts[noticed++] = percept;
        }
    }
    return percepts.first(noticed);
}

void Attention::fade(std::span<const Percept> percepts, float seconds, EventList& events) {
    for (Focus& focus : foci_) {
        const auto is_it = [&](const Percept& percept) { return percept.sighting.id == focus.id; };
        if (std::any_of(percepts.begin(), percepts.end(), is_it)) {
            continue;
        }
        focus.is_in_view = false;
        focus.awareness = awareness_ ? focus.awareness - seconds / awareness_->fade_time : 0;
        if (!awareness_ || focus.alertness == Alertness::unaware) {
            continue;
        }
        if (focus.awareness <= 0) {
            events.push_back({events::calm, focus.id});
        } else if (focus.alertness == Alertness::alert &&
                   focus.awareness < awareness_->suspicious_at) {
            focus.alertness = Alertness::suspicious;
        }
    }
    // One that is in view again keeps its place, even if it has gained nothing yet.
    std::erase_if(foci_, [&](const Focus& focus) {
        const auto is_it = [&](const Percept& percept) { return percept.sighting.id == focus.id; };
        return focus.awareness <= 0 && std::none_of(percepts.begin(), percepts.end(), is_it);
    });
}

float Attention::salience_of(const Percept& percept, glm::vec3 eye) const {
    const Entity& entity = *percept.sighting.entity;
    const glm::vec3 outward = math::direction_of(entity.position - eye);
    const float closing = -math::dot(entity.velocity, outward);
    const float crossing = math::length(math::advance(entity.velocity, outward, closing));
    const auto share_of = [&](float speed) {
        const float covered = 2 * speed;
        return covered > 0 ? covered / std::max(covered, percept.sighting.distance) : 0;
    };
    const float warmth =
        static_cast<float>(std::max(entity.color.red - entity.color.blue, 0)) / 255;
    return 1 + awareness_->motion * share_of(crossing) + awareness_->looming * share_of(closing) +
           awareness_->warmth * warmth +
           (percept.emotion == Emotion::negative ? awareness_->threat : 0);
}

void Attention::raise(Focus& focus, float gain, const Percept& percept, EventList& events) const {
    focus.awareness = std::min(focus.awareness + gain, 1.0F);
    if (focus.alertness == Alertness::unaware && focus.awareness >= awareness_->suspicious_at) {
        focus.alertness = Alertness::suspicious;
        events.push_back({events::suspicious, focus.id, percept.position});
    }
    if (focus.alertness == Alertness::suspicious && focus.awareness == 1) {
        focus.alertness = Alertness::alert;
        events.push_back({events::alert, focus.id, percept.position});
    }
}

/// When it is full, the least of those that are out of view makes room.
Focus* Attention::find_or_add(EntityId id) {
    Focus* weakest = nullptr;
    for (Focus& focus : foci_) {
        if (focus.id == id) {
            return &focus;
        }
        if (!focus.is_in_view && (weakest == nullptr || focus.awareness < weakest->awareness)) {
            weakest = &focus;
        }
    }
    if (foci_.size() < capacity_) {
        weakest = &foci_.emplace_back();
    }
    if (weakest != nullptr) {
        *weakest = {id};
    }
    return weakest;
}

void Attention::alert_to(EntityId id) {
    if (Focus* focus = find_or_add(id)) {
        focus->awareness = 1;
        focus->alertness = Alertness::alert;
    }
}

const Focus* Attention::find(EntityId id) const {
    const auto found = std::find_if(foci_.begin(), foci_.end(),
                                    [&](const Focus& focus) { return focus.id == id; });
    return found != foci_.end() ? &*found : nullptr;
}

void Attention::fields(Archive& archive) {
    archive(foci_, last_look_);
    if (foci_.size() > capacity_) {
        foci_.resize(capacity_); // What a larger one wrote is cut to fit.
        detail::inside(archive).note_cut();
    }
}

} // namespace wits
