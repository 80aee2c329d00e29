#include <wits/memory/tracks.hpp>

#include <wits/core/time.hpp>

#include <algorithm>

namespace wits {
namespace {

Event event_for(Tag kind, const Track& track) { return {kind, track.id, track.entity.position}; }

} // namespace

TrackMemory::TrackMemory(std::size_t capacity, float duration, std::pmr::memory_resource* memory)
    : tracks_(memory), capacity_(capacity), duration_(duration) {
    tracks_.reserve(capacity);
}

void TrackMemory::observe(std::span<const Sighting> sightings, double now, EventList& events) {
    sightings = sightings.first(std::min(sightings.size(), capacity_));
    for (Track& track : tracks_) {
        const auto is_it = [&](const Sighting& sighting) { return sighting.id == track.id; };
        const auto sighting = std::find_if(sightings.begin(), sightings.end(), is_it);
        const bool was_visible = track.visible;
        track.visible = sighting != sightings.end();
        if (track.visible) {
            track.entity = *sighting->entity;
            track.last_seen = now;
            track.searched = false;
        }
        if (track.visible != was_visible) {
            events.push_back(event_for(track.visible ? events::seen : events::lost, track));
        }
    }
    for (const Sighting& sighting : sightings) {
        if (find(sighting.id) == nullptr) {
            make_room(events);
            tracks_.push_back({sighting.id, *sighting.entity, now, now, true});
            events.push_back(event_for(events::seen, tracks_.back()));
        }
    }
}

void TrackMemory::make_room(EventList& events) {
    if (tracks_.size() < capacity_) {
        return;
    }
    // One is out of sight for certain, as there are never more sightings than places.
    const auto is_staler = [](const Track& a, const Track& b) {
        return a.visible != b.visible ? b.visible : a.last_seen < b.last_seen;
    };
    const auto stalest = std::min_element(tracks_.begin(), tracks_.end(), is_staler);
    events.push_back(event_for(events::forgotten, *stalest));
    tracks_.erase(stalest);
}

void TrackMemory::forget(double now, EventList& events) {
    for (auto track = tracks_.begin(); track != tracks_.end();) {
        if (!track->visible && detail::has_elapsed(track->last_seen, now, duration_)) {
            events.push_back(event_for(events::forgotten, *track));
            track = tracks_.erase(track);
        } else {
            ++track;
        }
    }
}

void TrackMemory::mark_searched(EntityId id) {
    for (Track& track : tracks_) {
        if (track.id == id) {
            track.searched = true;
        }
    }
}

const Track* TrackMemory::find(EntityId id) const {
    const auto is_it = [&](const Track& track) { return track.id == id; };
    const auto track = std::find_if(tracks_.begin(), tracks_.end(), is_it);
    return track != tracks_.end() ? &*track : nullptr;
}

void TrackMemory::fields(Archive& archive) {
    archive(tracks_);
    if (tracks_.size() > capacity_) {
        tracks_.clear();
        archive.reject();
    }
}

} // namespace wits
