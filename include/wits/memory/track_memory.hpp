#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/percept.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {

namespace detail {
class InsideTrackMemory;
}

/// Tracks that outlive the sighting. It allocates only when it is made.
///
/// A track's strength is `importance * relevance * ((1 + recalls) * duration / age)^decay`, where
/// its age is the time since it was last seen or recalled. It is forgotten below 1. It belongs to
/// one thread at a time.
class TrackMemory {
public:
    /// Without `decay`, every track lasts for `duration` seconds after it was last seen.
    TrackMemory(std::size_t capacity, float duration, std::optional<float> decay = {},
                std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Takes in what one look noticed, as far as it has room, and appends `seen`, `lost` and
    /// `forgotten` events. When it is full, the weakest track that is out of sight makes room,
    /// unless it is stronger than the new one would be.
    void observe(std::span<const Percept> percepts, double now, EventList& events,
                 std::uint64_t stamp = 0);
    void observe(std::span<const Sighting> sightings, double now, EventList& events,
                 std::uint64_t stamp = 0);

    /// Takes word of an entity, unless it is in sight or what it knows is newer. Of `word` it uses
    /// the id, entity, last_seen, searched, emotion, source, importance and stamp. It appends a
    /// `learned` event, unless this only renews what its own senses had told it.
    void learn(const Track& word, double now, EventList& events);

    /// Drops the tracks whose time is up, and appends a `forgotten` event for each.
    void forget(double now, EventList& events);

    void mark_searched(EntityId id);

    /// With decay, this renews a track. It also counts as a recall if a tenth of the duration has
    /// passed, as seeing it again does.
    void recall(EntityId id, double now);

    /// `relevance` is above zero.
    void set_relevance(EntityId id, float relevance);

    /// Oldest first. Pointers are valid until the next observe(), learn() or forget().
    std::span<const Track> tracks() const { return tracks_; }
    const Track* find(EntityId id) const;
    std::size_t capacity() const { return capacity_; }

    void fields(Archive& archive);

private:
    friend class detail::InsideTrackMemory;

    /// Before this time, forget() has nothing to do.
    double next_due() const;

    template <class Item>
    void observe_all(std::span<const Item> items, double now, EventList& events,
                     std::uint64_t stamp);
    Track* find_track(EntityId id);
    void renew(Track& track, double time) const;
    void weigh(Track& track) const;
    bool is_over(const Track& track, double now) const;
    Track* weakest_out_of_sight(double now);
    double rank_of(const Track& track, double now) const;
    bool add(const Track& track, double now, EventList& events);

    std::pmr::vector<Track> tracks_;
    std::size_t capacity_;
    float duration_;
    std::optional<float> decay_;
};

} // namespace wits
