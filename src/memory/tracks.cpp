#include <wits/memory/tracks.hpp>

#include <wits/core/functions.hpp>
#include <wits/core/time.hpp>

#include <algorithm>
#include <tuple>

namespace wits {
namespace {

Event event_for(Tag kind, const Track& track) { return {kind, track.id, track.entity.position}; }

EntityId id_of(const Sighting& sighting) { return sighting.id; }
EntityId id_of(const Percept& percept) { return percept.sighting.id; }

void take_in(Track& track, const Percept& percept, double now, std::uint64_t stamp) {
    track.entity = *percept.sighting.entity;
    track.entity.position = percept.position;
    track.entity.velocity = percept.velocity;
    track.last_seen = now;
    track.visible = percept.identified;
    track.searched = false;
    track.emotion = percept.emotion;
    track.source = Source::own_senses;
    track.importance = percept.importance;
    track.stamp = stamp;
}

} // namespace

TrackMemory::TrackMemory(std::size_t capacity, float duration, std::optional<float> decay,
                         std::pmr::memory_resource* memory)
    : tracks_(memory), capacity_(capacity), duration_(duration), decay_(decay) {
    tracks_.reserve(capacity);
}

template <class Item>
void TrackMemory::observe_all(std::span<const Item> items, double now, EventList& events,
                              std::uint64_t stamp) {
    items = items.first(std::min(items.size(), capacity_));
    for (Track& track : tracks_) {
        const auto is_it = [&](const Item& item) { return id_of(item) == track.id; };
        const auto item = std::find_if(items.begin(), items.end(), is_it);
        const bool was_visible = std::exchange(track.visible, false);
        if (item != items.end()) {
            take_in(track, *item, now, stamp);
            track.last_recalled = was_visible ? now : track.last_recalled;
            renew(track, now);
        }
        if (track.visible != was_visible) {
            events.push_back(event_for(track.visible ? events::seen : events::lost, track));
        }
    }
    for (const Item& item : items) {
        if (find(id_of(item)) != nullptr) {
            continue;
        }
        Track track{.id = id_of(item), .first_seen = now, .last_recalled = now};
        take_in(track, item, now, stamp);
        weigh(track);
        if (add(track, now, events) && track.visible) {
            events.push_back(event_for(events::seen, track));
        }
    }
}

void TrackMemory::observe(std::span<const Percept> percepts, double now, EventList& events,
                          std::uint64_t stamp) {
    observe_all(percepts, now, events, stamp);
}

void TrackMemory::observe(std::span<const Sighting> sightings, double now, EventList& events) {
    observe_all(sightings, now, events, 0);
}

void TrackMemory::learn(const Track& word, double now, EventList& events) {
    Track* known = find_track(word.id);
    // Hearsay must be strictly newer, so that a rumor that comes round again renews nothing.
    if (known != nullptr && (known->visible || word.stamp < known->stamp ||
                             (word.stamp == known->stamp && word.source == Source::hearsay))) {
        return;
    }
    Track track = known != nullptr
                      ? *known
                      : Track{.id = word.id, .first_seen = now, .last_recalled = word.last_seen};
    const bool is_news = known == nullptr || word.source != Source::own_senses ||
                         known->source != Source::own_senses;
    if (known != nullptr && word.source == Source::own_senses) {
        // A cruder sense says where it is now, and does not undo what sight knew of it.
        track.entity.position = word.entity.position;
        track.entity.velocity = word.entity.velocity;
        for (const Tag tag : word.entity.tags) {
            track.entity.tags.insert(tag);
        }
    } else {
        track.entity = word.entity;
        track.emotion = word.emotion;
        track.importance = word.importance;
    }
    track.last_seen = word.last_seen;
    track.searched = word.searched;
    track.source = word.source;
    track.stamp = word.stamp;
    renew(track, std::max(word.last_seen, track.last_recalled));
    if (word.source == Source::hearsay && is_over(track, now)) {
        return;
    }
    if (known != nullptr) {
        *known = track;
    }
    if ((known != nullptr || add(track, now, events)) && is_news) {
        events.push_back(event_for(events::learned, track));
    }
}

void TrackMemory::renew(Track& track, double time) const {
    if (decay_ && time > track.last_recalled &&
        detail::has_elapsed(track.last_recalled, time, duration_ / 10)) {
        track.recalls += track.recalls < UINT32_MAX ? 1 : 0;
    }
    track.last_recalled = time;
    weigh(track);
}

void TrackMemory::weigh(Track& track) const {
    if (decay_) {
        const float weight = track.importance * track.relevance;
        const float power = weight == 1 ? 1 : math::exp(math::log(weight) / *decay_);
        track.persistence = std::min(power * (1 + static_cast<float>(track.recalls)), 1e12F);
    }
}

bool TrackMemory::is_over(const Track& track, double now) const {
    return !track.visible &&
           detail::has_elapsed(track.last_recalled, now, duration_ * track.persistence);
}

bool TrackMemory::add(const Track& track, double now, EventList& events) {
    // This rises and falls with strength, which is capped for what is fresh.
    const auto rank_of = [&](const Track& each) {
        const double age =
            std::max({now - each.last_recalled, static_cast<double>(duration_) / 4, 1e-9});
        return std::tuple(static_cast<double>(each.persistence) / age, each.visible,
                          each.last_recalled);
    };
    if (tracks_.size() >= capacity_) {
        const auto weakest =
            std::min_element(tracks_.begin(), tracks_.end(), [&](const Track& a, const Track& b) {
                return std::tuple(a.visible, rank_of(a)) < std::tuple(b.visible, rank_of(b));
            });
        // Half of the room is always there for what is in sight, or strong memories would blind it.
        const auto in_sight = static_cast<std::size_t>(std::count_if(
            tracks_.begin(), tracks_.end(), [](const Track& each) { return each.visible; }));
        const bool has_claim = track.visible && 2 * in_sight < capacity_;
        if (weakest == tracks_.end() || weakest->visible ||
            (!has_claim && rank_of(track) < rank_of(*weakest))) {
            return false;
        }
        events.push_back(event_for(events::forgotten, *weakest));
        tracks_.erase(weakest);
    }
    tracks_.push_back(track);
    return true;
}

void TrackMemory::forget(double now, EventList& events) {
    for (auto track = tracks_.begin(); track != tracks_.end();) {
        if (is_over(*track, now)) {
            events.push_back(event_for(events::forgotten, *track));
            track = tracks_.erase(track);
        } else {
            ++track;
        }
    }
}

void TrackMemory::mark_searched(EntityId id) {
    if (Track* track = find_track(id)) {
        track->searched = true;
    }
}

void TrackMemory::recall(EntityId id, double now) {
    if (Track* track = find_track(id); track != nullptr && decay_) {
        renew(*track, now);
    }
}

void TrackMemory::set_relevance(EntityId id, float relevance) {
    if (Track* track = find_track(id); track != nullptr && math::is_positive(relevance)) {
        track->relevance = relevance;
        weigh(*track);
    }
}

Track* TrackMemory::find_track(EntityId id) {
    const Track* found = find(id);
    return found != nullptr ? &tracks_[static_cast<std::size_t>(found - tracks_.data())] : nullptr;
}

const Track* TrackMemory::find(EntityId id) const {
    const auto is_it = [&](const Track& track) { return track.id == id; };
    const auto track = std::find_if(tracks_.begin(), tracks_.end(), is_it);
    return track != tracks_.end() ? &*track : nullptr;
}

void TrackMemory::fields(Archive& archive) {
    archive(tracks_);
    // The cut takes quadratic time, and an agent has at most 256.
    if (!archive.expect([&] { return tracks_.size() <= std::max<std::size_t>(capacity_, 1024); })) {
        tracks_.clear();
    }
    // What a larger memory wrote is cut to fit.
    while (tracks_.size() > capacity_) {
        const auto is_staler = [](const Track& a, const Track& b) {
            return a.last_seen < b.last_seen;
        };
        tracks_.erase(std::min_element(tracks_.begin(), tracks_.end(), is_staler));
    }
}

} // namespace wits
