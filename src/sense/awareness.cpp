#include <wits/sense/attention.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>

#include "core/id_lookup.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wits {
namespace {

void report_rise(const Focus& focus, Alertness before, glm::vec3 position, EventList& events) {
    if (focus.is_harmless || focus.alertness == before) {
        return;
    }
    if (before == Alertness::unaware) {
        events.push_back({events::suspicious, focus.id, position});
    }
    if (focus.alertness == Alertness::alert) {
        events.push_back({events::alert, focus.id, position});
    }
}

} // namespace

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
                     float reaction_time, std::pmr::memory_resource* memory, detail::Growth growth)
    : foci_(memory), capacity_(capacity), awareness_(awareness), reaction_time_(reaction_time),
      growth_(growth) {
    foci_.reserve(growth == detail::Growth::at_once ? capacity : 0);
}

std::span<Percept> Attention::filter(std::span<Percept> percepts, glm::vec3 eye, double now,
                                     EventList& events) {
    const auto seconds = static_cast<float>(now - std::exchange(last_look_, now).value_or(now));
    fade(percepts, seconds, events);
    // A focus keeps its place until the next fade(), unless it is out of view.
    const detail::IdLookup places(
        foci_, [](const Focus& focus) { return focus.id; }, detail::memory_of(foci_));
    const auto known_focus = [&](const Percept& percept) {
        const std::size_t place = places.find(percept.sighting.id);
        return place != detail::IdLookup::absent ? &foci_[place] : nullptr;
    };
    bool is_narrowed = false;
    for (const Percept& percept : percepts) {
        if (Focus* focus = known_focus(percept)) {
            focus->in_view_since =
                std::exchange(focus->is_in_view, true) ? focus->in_view_since : now;
            is_narrowed = is_narrowed || (percept.emotion == Emotion::negative &&
                                          focus->alertness == Alertness::alert);
        }
    }

    std::size_t noticed = 0;
    for (Percept& percept : percepts) {
        Focus* focus = known_focus(percept);
        if (focus == nullptr) {
            if (focus = add(percept.sighting.id); focus == nullptr) {
                continue;
            }
            focus->is_in_view = true;
            focus->in_view_since = now;
        }
        const bool is_ignored = is_narrowed && percept.emotion != Emotion::negative;
        const float rate = awareness_ ? percept.sighting.clarity * salience_of(percept, eye) *
                                            (is_ignored ? 1 - awareness_->narrowing : 1)
                                      : 0;
        if (notices(*focus, percept, rate, seconds, now, events)) {
            percepts[noticed++] = percept;
        }
    }
    return percepts.first(noticed);
}

/// For a thing in view. `rate` is its gain in one rise time, and `seconds` have passed since the
/// last look.
bool Attention::notices(Focus& focus, Percept& percept, float rate, float seconds, double now,
                        EventList& events) const {
    const bool was_noticed = focus.alertness != Alertness::unaware;
    if (!was_noticed && !detail::has_elapsed(focus.in_view_since, now, reaction_time_)) {
        return false;
    }
    const bool is_ally = detail::is_reassuring(percept.attitude, percept.emotion);
    const bool was_ally = std::exchange(focus.is_known_ally, is_ally);
    set_harmless(focus, is_ally || percept.is_harmless, percept.position, events);
    if (is_ally) {
        focus.awareness = 0;
        focus.alertness = Alertness::unaware;
        return true;
    }
    if (awareness_) {
        const float watched = std::min(seconds, static_cast<float>(now - focus.in_view_since));
        raise(focus, was_ally ? 1 : rate * watched / awareness_->rise_time, percept, events);
    } else {
        focus.awareness = 1;
        focus.alertness = Alertness::alert;
    }
    percept.identified = focus.alertness == Alertness::alert;
    return focus.alertness != Alertness::unaware;
}

void Attention::set_harmless(Focus& focus, bool is_harmless, glm::vec3 position,
                             EventList& events) const {
    if (std::exchange(focus.is_harmless, is_harmless) == is_harmless || !awareness_) {
        return;
    }
    if (!is_harmless) {
        report_rise(focus, Alertness::unaware, position, events);
    } else if (focus.alertness != Alertness::unaware) {
        events.push_back({events::calm, focus.id, position});
    }
}

/// One that is in view keeps its place, even if it has gained nothing yet.
void Attention::fade(std::span<const Percept> percepts, float seconds, EventList& events) {
    const detail::IdLookup in_view(
        percepts, [](const Percept& percept) { return percept.sighting.id; },
        detail::memory_of(foci_));
    const auto is_out_of_view = [&](const Focus& focus) {
        return in_view.find(focus.id) == detail::IdLookup::absent;
    };
    for (Focus& focus : foci_) {
        if (!is_out_of_view(focus)) {
            continue;
        }
        focus.is_in_view = false;
        focus.awareness = awareness_ ? focus.awareness - seconds / awareness_->fade_time : 0;
        if (!awareness_ || focus.alertness == Alertness::unaware) {
            continue;
        }
        if (focus.awareness <= 0 && !focus.is_harmless) {
            events.push_back({events::calm, focus.id});
        } else if (focus.alertness == Alertness::alert &&
                   focus.awareness < awareness_->suspicious_at) {
            focus.alertness = Alertness::suspicious;
        }
    }
    std::erase_if(
        foci_, [&](const Focus& focus) { return focus.awareness <= 0 && is_out_of_view(focus); });
    if (growth_ == detail::Growth::on_demand) {
        detail::shrink_if_sparse(foci_);
    }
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
    const Alertness before = focus.alertness;
    focus.awareness = std::min(focus.awareness + gain, 1.0F);
    if (focus.alertness == Alertness::unaware && focus.awareness >= awareness_->suspicious_at) {
        focus.alertness = Alertness::suspicious;
    }
    if (focus.alertness == Alertness::suspicious && focus.awareness == 1) {
        focus.alertness = Alertness::alert;
    }
    report_rise(focus, before, percept.position, events);
}

Focus* Attention::find_or_add(EntityId id) {
    const Focus* known = find(id);
    return known != nullptr ? &foci_[static_cast<std::size_t>(known - foci_.data())] : add(id);
}

/// When it is full, the least of those that are out of view makes room.
Focus* Attention::add(EntityId id) {
    if (foci_.size() < capacity_) {
        return &foci_.emplace_back(Focus{id});
    }
    Focus* weakest = nullptr;
    for (Focus& focus : foci_) {
        if (!focus.is_in_view && (weakest == nullptr || focus.awareness < weakest->awareness)) {
            weakest = &focus;
        }
    }
    if (weakest != nullptr) {
        *weakest = {id};
    }
    return weakest;
}

bool Attention::take_word(const Focus& told, glm::vec3 position, EventList& events) {
    const bool is_notable = awareness_ && told.awareness >= awareness_->suspicious_at;
    Focus* focus = is_notable ? find_or_add(told.id) : nullptr;
    if (focus == nullptr) {
        return false;
    }
    set_harmless(*focus, told.is_harmless, position, events);
    const Alertness before = focus->alertness;
    focus->awareness = std::max(focus->awareness, told.awareness);
    focus->alertness = std::max({before, told.alertness, Alertness::suspicious});
    report_rise(*focus, before, position, events);
    return focus->alertness != before && !told.is_harmless;
}

void Attention::alert_to(EntityId id) {
    if (Focus* focus = find_or_add(id)) {
        focus->awareness = 1;
        focus->alertness = Alertness::alert;
        focus->is_harmless = false;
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
