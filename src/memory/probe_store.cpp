#include <wits/memory/detail/probe_store.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>

#include "memory/ranking.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

std::size_t most_expectations(const Probes& settings) { return std::max(settings.objects, 2U); }

template <class Vector>
void erase_at(Vector& items, std::size_t first, std::size_t count = 1) {
    const auto start = items.begin() + static_cast<std::ptrdiff_t>(first);
    items.erase(start, start + static_cast<std::ptrdiff_t>(count));
}

Contender contender_for(const RememberedObject& object) {
    return {.subject = object.id,
            .tags = all_of(object.tags),
            .stirs_feeling = object.emotion != Emotion::neutral};
}

/// Of equals, the one that is there stays, since only that can be found changed.
std::optional<std::size_t> object_to_drop(const ProbeStore& store, const RememberedObject& newcomer,
                                          const Concerns& concerns) {
    const auto is_needed = [&](std::size_t i) {
        return store.anchors[i].settling_since ||
               store.objects[i].whereabouts == Whereabouts::in_place;
    };
    const int own_priority = priority_of(contender_for(newcomer), concerns);
    std::pair least(true, own_priority);
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < store.objects.size(); ++i) {
        const std::pair rank(is_needed(i), priority_of(contender_for(store.objects[i]), concerns));
        if (rank < least && rank.second <= own_priority) {
            least = rank;
            found = i;
        }
    }
    return found;
}

} // namespace

ProbeStore::ProbeStore(const Probes& probe_settings, UpAxis up_axis,
                       std::pmr::memory_resource* memory, Growth store_growth)
    : settings(probe_settings), up(up_axis), growth(store_growth), probes(memory), notes(memory),
      sounds(memory), views(memory), objects(memory), anchors(memory), changes(memory),
      expectations(memory) {
    if (growth == Growth::on_demand) {
        return;
    }
    probes.reserve(settings.probes);
    notes.reserve(settings.probes);
    sounds.reserve(settings.compares_sound ? settings.probes : 0);
    views.reserve(std::size_t{settings.probes} * settings.views);
    objects.reserve(settings.objects);
    anchors.reserve(settings.objects);
    changes.reserve(settings.changes + 1);
    expectations.reserve(most_expectations(settings));
}

bool ProbeStore::covers(glm::vec3 point) const {
    return std::any_of(probes.begin(), probes.end(),
                       [&](const MemoryProbe& probe) { return contains(probe, point); });
}

std::span<View> ProbeStore::room_for_views(std::size_t probe) {
    return std::span(views).subspan(probe * settings.views, settings.views);
}

double ProbeStore::lifetime_of(Emotion mood) const {
    const std::array factors{1.0F, settings.positive, settings.negative};
    return static_cast<double>(settings.duration * factors[static_cast<std::size_t>(mood)]);
}

void ProbeStore::add_probe(const MemoryProbe& probe) {
    if (probes.size() == settings.probes) {
        ++overflows.probes;
        const auto rank_of = [&](const MemoryProbe& each) {
            const auto is_inside = [&](const ProbeAnchor& anchor) {
                return contains(each, anchor.position);
            };
            return std::tuple(each.mood, std::any_of(anchors.begin(), anchors.end(), is_inside),
                              -each.last_visit);
        };
        const auto least =
            std::min_element(probes.begin(), probes.end(),
                             [&](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); });
        remove_probe(static_cast<std::size_t>(least - probes.begin()));
    }
    probes.push_back(probe);
    notes.emplace_back();
    sounds.resize(settings.compares_sound ? probes.size() : 0);
    grow_to_hold(views, views.size() + settings.views);
    views.resize(views.size() + settings.views);
}

void ProbeStore::remove_probe(std::size_t index) {
    erase_at(probes, index);
    erase_at(notes, index);
    if (settings.compares_sound) {
        erase_at(sounds, index);
    }
    erase_at(views, index * settings.views, settings.views);
}

std::optional<std::size_t> ProbeStore::find_object(EntityId id) const {
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (objects[i].id == id) {
            return i;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> ProbeStore::add_object(const RememberedObject& newcomer,
                                                  const Concerns& concerns) {
    if (objects.size() == settings.objects) {
        const std::optional<std::size_t> dropped = object_to_drop(*this, newcomer, concerns);
        if (!dropped) {
            return std::nullopt;
        }
        ++overflows.objects;
        remove_object(*dropped);
    }
    grow_to_hold(objects, objects.size() + 1);
    grow_to_hold(anchors, objects.size() + 1);
    objects.push_back({newcomer.id});
    anchors.emplace_back();
    return objects.size() - 1;
}

void ProbeStore::remove_object(std::size_t index) {
    erase_at(objects, index);
    erase_at(anchors, index);
}

void ProbeStore::add_change(const Change& change, const Concerns& concerns) {
    if (changes.size() == settings.changes) {
        ++overflows.changes;
        const auto done = std::find_if(changes.begin(), changes.end(),
                                       [](const Change& each) { return each.explained; });
        if (done != changes.end()) {
            changes.erase(done);
        }
    }
    changes.push_back(change);
    cut_to_room(changes, settings.changes, concerns, [](const Change& each) {
        return Contender{.subject = each.object,
                         .tags = all_of(each.tags),
                         .stirs_feeling = each.response() == Response::alarmed,
                         .is_current = true,
                         .strength = static_cast<double>(each.response())};
    });
    for (std::size_t i = 0; i < probes.size(); ++i) {
        notes[i].had_alarm |=
            change.response() == Response::alarmed && contains(probes[i], change.position);
    }
}

void ProbeStore::add_expectation(const Expectation& expected) {
    std::erase_if(expectations,
                  [&](const Expectation& each) { return each.object == expected.object; });
    if (expectations.size() == most_expectations(settings)) {
        ++overflows.objects;
        erase_at(expectations, 0);
    }
    expectations.push_back(expected);
}

void ProbeStore::tidy(double now) {
    for (std::size_t i = probes.size(); i-- > 0;) {
        MemoryProbe& probe = probes[i];
        probe.mood = notes[i].had_alarm ? Emotion::negative : Emotion::neutral;
        for (std::size_t k = 0; k < objects.size(); ++k) {
            if (objects[k].whereabouts == Whereabouts::in_place &&
                objects[k].emotion > probe.mood && contains(probe, anchors[k].position)) {
                probe.mood = objects[k].emotion;
            }
        }
        probe.expires = probe.last_visit + lifetime_of(probe.mood);
        if (probe.expires < now) {
            remove_probe(i);
        }
    }
    for (std::size_t i = objects.size(); i-- > 0;) {
        const bool has_passed = objects[i].whereabouts == Whereabouts::passing &&
                                has_elapsed(objects[i].last_seen, now, settings.duration);
        // An object in no probe lasts as long as a probe of its own would.
        const bool has_expired = objects[i].last_seen + lifetime_of(objects[i].emotion) < now &&
                                 !covers(anchors[i].position);
        if (has_passed || has_expired) {
            remove_object(i);
        }
    }
    std::erase_if(changes, [&](const Change& change) {
        return change.time < now && has_elapsed(change.time, now, settings.change_duration);
    });
    if (growth == Growth::on_demand) {
        shrink_if_sparse(objects);
        shrink_if_sparse(anchors);
        shrink_if_sparse(changes);
    }
}

void ProbeStore::fields(Archive& archive) {
    inside(archive).plain(probes, notes, sounds, views, objects, anchors, changes, expectations);
    const auto has_room = [&](const ProbeNotes& each) { return each.view_count <= settings.views; };
    if (probes.size() > settings.probes || notes.size() != probes.size() ||
        views.size() != probes.size() * settings.views || objects.size() > settings.objects ||
        anchors.size() != objects.size() || changes.size() > settings.changes ||
        !std::all_of(notes.begin(), notes.end(), has_room)) {
        probes.clear();
        notes.clear();
        views.clear();
        objects.clear();
        anchors.clear();
        changes.clear();
        archive.reject();
    }
    if (archive.is_reading()) { // They may have been written under other settings.
        const std::size_t sound_count = settings.compares_sound ? probes.size() : 0;
        std::erase_if(expectations, [](const Expectation& each) { return !each.object; });
        if (sounds.size() > sound_count || expectations.size() > most_expectations(settings)) {
            inside(archive).note_cut();
        }
        sounds.resize(sound_count);
        expectations.resize(std::min(expectations.size(), most_expectations(settings)));
    }
}

} // namespace wits::detail
