#include <wits/memory/track_memory.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>
#include <wits/core/functions.hpp>

#include <algorithm>
#include <tuple>

namespace wits {
namespace {

Event event_for(Tag kind, const Track& track) { return {kind, track.id, track.entity.position}; }

EntityId id_of(const Sighting& sighting) { return sighting.id; }
EntityId id_of(const Percept& percept) { return percept.sighting.id; }

inline void take_in(Track& track, const Percept& percept, double now, std::uint64_t stamp) {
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
    // A bit for each of the first 64 items that had a track. If a newcomer pushes that track out
    // below, the item must not come back in the same look and push out another.
    std::uint64_t had_track = 0;
    for (Track& track : tracks_) {
        const auto item = std::find_if(items.begin(), items.end(),
                                       [&](const Item& each) { return id_of(each) == track.id; });
        const bool was_visible = std::exchange(track.visible, false);
        if (item != items.end()) {
            had_track |= item - items.begin() < 64 ? std::uint64_t{1} << (item - items.begin()) : 0;
            take_in(track, *item, now, stamp);
            track.last_recalled = was_visible ? now : track.last_recalled;
            renew(track, now);
        }
        if (track.visible != was_visible) {
            events.push_back(event_for(track.visible ? events::seen : events::lost, track));
        }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = items[i];
        if ((i < 64 && (had_track >> i & 1U) != 0) || find(id_of(item)) != nullptr) {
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

void TrackMemory::observe(std::span<const Sighting> sightings, double now, EventList& events,
                          std::uint64_t stamp) {
    observe_all(sightings, now, events, stamp);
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

/// This rises and falls with strength, which is capped for what is fresh.
double TrackMemory::rank_of(const Track& track, double now) const {
    const double least_age = std::max(static_cast<double>(duration_) / 4, 1e-9);
    return static_cast<double>(track.persistence) / std::max(now - track.last_recalled, least_age);
}

Track* TrackMemory::weakest_out_of_sight(double now) {
    Track* weakest = nullptr;
    std::pair least(detail::never, detail::never);
    for (Track& track : tracks_) {
        if (track.visible) {
            continue;
        }
        // Without decay, the rank only falls with age.
        const std::pair rank(decay_ ? rank_of(track, now) : 0, track.last_recalled);
        if (weakest == nullptr || rank < least) {
            weakest = &track;
            least = rank;
        }
    }
    return weakest;
}

bool TrackMemory::add(const Track& track, double now, EventList& events) {
    if (tracks_.size() >= capacity_) {
        const Track* weakest = weakest_out_of_sight(now);
        if (weakest == nullptr) {
            return false;
        }
        // Half of the room is always there for what is in sight, or strong memories would blind it.
        const auto has_claim = [&] {
            const auto is_visible = [](const Track& each) { return each.visible; };
            const auto in_sight = std::count_if(tracks_.begin(), tracks_.end(), is_visible);
            return track.visible && 2 * static_cast<std::size_t>(in_sight) < capacity_;
        };
        const bool is_weaker = std::tuple(rank_of(track, now), track.visible, track.last_recalled) <
                               std::tuple(rank_of(*weakest, now), false, weakest->last_recalled);
        if (is_weaker && !has_claim()) {
            return false;
        }
        events.push_back(event_for(events::forgotten, *weakest));
        tracks_.erase(tracks_.begin() + (weakest - tracks_.data()));
    }
    tracks_.push_back(track);
    return true;
}

double TrackMemory::next_due() const {
    double due = detail::never;
    for (const Track& track : tracks_) {
        due =
            std::min(due, detail::earliest_end(track.last_recalled, duration_ * track.persistence));
    }
    return due;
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
    detail::inside(archive).plain(tracks_);
    // The cut takes quadratic time, and an agent has at most 256.
    if (!archive.expect([&] { return tracks_.size() <= std::max<std::size_t>(capacity_, 1024); })) {
        tracks_.clear();
    }
    // What a larger memory wrote is cut to fit.
    while (tracks_.size() > capacity_) {
        detail::inside(archive).note_cut();
        const auto is_staler = [](const Track& a, const Track& b) {
            return a.last_seen < b.last_seen;
        };
        tracks_.erase(std::min_element(tracks_.begin(), tracks_.end(), is_staler));
    }
}

} // namespace wits
