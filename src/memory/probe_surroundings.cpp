// How a scan records where the observer looked from, and what the place sounds like.

#include <wits/sense/listen.hpp>

#include "memory/probe_scan.hpp"

#include <algorithm>
#include <limits>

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

} // namespace

/// It keeps the views that differ most, and of two alike the older, which vouches for longer.
void ProbeScan::note_view(std::size_t probe) {
    const View view{body_.position, body_.facing, store_.probes[probe].light, view_.ticks()};
    const std::span<View> room = store_.room_for_views(probe);
    std::uint32_t& count = store_.notes[probe].view_count;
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

/// The level is taken at the center, so that it does not depend on where in the probe one stands.
void ProbeScan::note_sound(std::size_t probe) {
    MemoryProbe& place = store_.probes[probe];
    const World& world = observer_.world;
    if (observer_.hearing == nullptr ||
        world.is_blocked({body_.position, place.center, body_.host_id})) {
        return;
    }
    const Entity listener{.position = place.center, .host_id = body_.host_id};
    float level = world.ambience_at(place.center).sound;
    float loudest = level;
    ProbeNotes heard = store_.notes[probe];
    heard.hum = {};
    heard.hum_position = place.center;
    for (const EntityId id : view_.humming()) {
        const EntitySlot& source = view_.slots()[id.index];
        const bool is_passing = source.entity.holder ||
                                (source.moved_at == view_.ticks() && heard.has_heard) ||
                                math::length(source.entity.velocity) > tolerance_;
        const float own = id == observer_.id || is_passing
                              ? 0
                              : hum_level(world, listener, *observer_.hearing, source.entity);
        level += own;
        if (own > loudest) {
            loudest = own;
            heard.hum = id;
            heard.hum_position = source.entity.position;
        }
    }

    const ProbeNotes before = store_.notes[probe];
    const float old_level = place.sound;
    const bool has_risen = level >= 1 && level > sound_step * old_level;
    const bool has_fallen = old_level >= 1 && old_level > sound_step * level;
    if (before.has_heard && !has_risen && !has_fallen) {
        return;
    }
    heard.has_heard = true;
    heard.has_reported_hum = before.has_heard && has_risen;
    const ProbeNotes& culprit = has_risen ? heard : before;
    bool is_news = before.has_heard && !take_expectation(culprit.hum, 0);

    // The other probes that hear the same thing must not report it again.
    for (std::size_t i = 0; before.has_heard && i < store_.probes.size(); ++i) {
        ProbeNotes& other = store_.notes[i];
        if (i == probe || other.hum != culprit.hum) {
            continue;
        }
        if (culprit.hum && has_risen) {
            is_news = is_news && !other.has_reported_hum;
        } else if (culprit.hum || store_.probes[i].sound == old_level) {
            other.has_heard = false;
            other.has_reported_hum = false;
        }
    }
    place.sound = level;
    store_.notes[probe] = heard;
    if (is_news) {
        report({.kind = ChangeKind::sound_changed,
                .position = culprit.hum_position,
                .from = culprit.hum_position,
                .time = observer_.now});
    }
}

} // namespace wits::detail
