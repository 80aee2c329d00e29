// How a scan records where the observer looked from, and what the place sounds like.

#include <wits/sense/detail/noise_errors.hpp>

#include "memory/probe_scan.hpp"
#include "sense/ears.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace wits::detail {
namespace {

/// A level that differs by less than this factor is the same.
constexpr float sound_step = 1.5F;

/// About 1 for a radius apart, or for a right angle between their facings.
float difference(const View& a, const View& b, float radius) {
    return math::distance(a.position, b.position) / radius + 1 - math::dot(a.facing, b.facing) +
           std::abs(a.light - b.light);
}

float least_difference(const View& view, std::span<const View> others, float radius) {
    float least = std::numeric_limits<float>::max();
    for (const View& other : others) {
        least = std::min(least, difference(view, other, radius));
    }
    return least;
}

float level_in(const HeardHums& hums, EntityId id) {
    for (const HeardHum& hum : hums) {
        if (hum.id == id) {
            return hum.level;
        }
    }
    return 0;
}

/// The hum that accounts for the most of a step from quiet to loud. With none that accounts for a
/// third of it, it is the place itself.
HeardHum culprit_of(const HeardHums& quiet, const HeardHums& loud, float step, glm::vec3 center) {
    HeardHum culprit{.position = center, .level = step / 3};
    for (const HeardHum& hum : loud) {
        if (const float gain = hum.level - level_in(quiet, hum.id); gain > culprit.level) {
            culprit = {hum.id, hum.position, gain};
        }
    }
    return culprit;
}

} // namespace

/// It keeps the views that differ most, and of two alike the older, which vouches for longer.
void ProbeScan::note_view(std::size_t probe) {
    const View view{body_.position, eye_.gaze(), store_.probes[probe].light, view_.ticks()};
    const std::span<View> room = store_.room_for_views(probe);
    std::uint16_t& count = store_.notes[probe].view_count;
    float novelty = least_difference(view, room.first(count), settings_.radius);
    if (novelty < 0.05F) {
        return;
    }
    if (count < room.size()) {
        room[count++] = view;
        return;
    }
    std::size_t dullest = 0;
    for (std::size_t i = 1; i < room.size(); ++i) {
        if (const float own = least_difference(room[i], room.first(i), settings_.radius);
            own < novelty) {
            novelty = own;
            dullest = i;
        }
    }
    if (dullest > 0) {
        std::move(room.begin() + static_cast<std::ptrdiff_t>(dullest) + 1, room.end(),
                  room.begin() + static_cast<std::ptrdiff_t>(dullest));
        room.back() = view;
    }
}

/// At the center, so that it does not depend on where in the probe one stands. A hum that is on the
/// move counts only if it belonged to the place.
float ProbeScan::measure_sound(std::size_t probe, HeardHums& hums) const {
    const SoundNotes& notes = store_.sounds[probe];
    const Ears ears(observer_.world, body_, *observer_.hearing, store_.probes[probe].center);
    float level = observer_.world.ambience_at(ears.feet()).sound;
    for (const EntityId id : inside(view_).humming()) {
        const EntitySlot& source = inside(view_).slots()[id.index];
        const bool is_moving = source.entity.holder ||
                               math::length(source.entity.velocity) > tolerance_ ||
                               (source.moved_at == view_.ticks() && notes.has_heard);
        if (id == observer_.id || (is_moving && level_in(notes.hums, id) == 0)) {
            continue;
        }
        HeardHum hum{id, source.entity.position, ears.hum_level(source.entity)};
        level += hum.level;
        for (HeardHum& place : hums) {
            if (hum.level > place.level) {
                std::swap(hum, place);
            }
        }
    }
    return level;
}

void ProbeScan::note_sound(std::size_t probe) {
    if (observer_.hearing == nullptr || !settings_.compares_sound) {
        return;
    }
    MemoryProbe& place = store_.probes[probe];
    SoundNotes& notes = store_.sounds[probe];
    eye_.count_rays(1);
    if (observer_.world.is_blocked(
            {eye_.position(), place.center + (eye_.position() - body_.position), body_.host_id})) {
        return;
    }
    HeardHums hums{};
    const float level = measure_sound(probe, hums);
    const bool has_risen = level >= 1 && level > sound_step * place.sound;
    const bool has_fallen = place.sound >= 1 && place.sound > sound_step * level;
    if (notes.has_heard && !has_risen && !has_fallen) {
        return;
    }
    if (std::exchange(notes.has_heard, true)) {
        const HeardHum culprit =
            has_risen ? culprit_of(notes.hums, hums, level - place.sound, place.center)
                      : culprit_of(hums, notes.hums, place.sound - level, place.center);
        notes.reported_hum = has_risen ? culprit.id : EntityId{};
        glm::vec3 position = culprit.position;
        if (observer_.noise != nullptr) {
            position += position_error(*observer_.noise, observer_.seed, observer_.now,
                                       math::distance(position, body_.position), store_.up);
        }
        if (settle_with_other_probes(probe, culprit, has_risen) && !is_own_doing(culprit.id)) {
            report({.kind = ChangeKind::sound_changed,
                    .position = position,
                    .from = position,
                    .time = observer_.now});
        }
    }
    place.sound = level;
    notes.hums = hums;
}

/// Keeps the other probes that hear the same thing from reporting it too. Returns false if one has.
bool ProbeScan::settle_with_other_probes(std::size_t probe, const HeardHum& culprit,
                                         bool has_risen) {
    bool is_news = true;
    for (std::size_t i = 0; i < store_.probes.size(); ++i) {
        SoundNotes& other = store_.sounds[i];
        if (i == probe) {
            continue;
        }
        if (culprit.id && has_risen) {
            is_news = is_news && other.reported_hum != culprit.id;
        } else if (culprit.id ? level_in(other.hums, culprit.id) > 0
                              : store_.probes[i].sound == store_.probes[probe].sound) {
            other.has_heard = false;
            other.reported_hum = {};
        }
    }
    return is_news;
}

} // namespace wits::detail
