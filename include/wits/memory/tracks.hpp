#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/core/id.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/entity.hpp>

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits {

/// What an observer remembers of one entity. Times are on the observer's clock.
struct Track {
    EntityId id{};
    Entity entity{}; ///< As it was when last seen.
    double first_seen = 0;
    double last_seen = 0;
    bool visible = false;  ///< Whether the latest look saw it.
    bool searched = false; ///< Whether it was looked for since it was lost.

    void fields(Archive& archive) { archive(id, entity, first_seen, last_seen, visible, searched); }
};

/// Tracks that outlive the sighting. It allocates only when it is made.
class TrackMemory {
public:
    /// A track is forgotten `duration` seconds after it was last seen.
    TrackMemory(std::size_t capacity, float duration,
                std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Takes in everything that one look saw, and appends `seen`, `lost` and `forgotten` events.
    /// When it is full, the track that has been out of sight longest makes room.
    void observe(std::span<const Sighting> sightings, double now, EventList& events);

    /// Drops the tracks whose time is up, and appends a `forgotten` event for each.
    void forget(double now, EventList& events);

    void mark_searched(EntityId id);

    /// Oldest first. Pointers are valid until the next observe() or forget().
    std::span<const Track> tracks() const { return tracks_; }
    const Track* find(EntityId id) const;
    std::size_t capacity() const { return capacity_; }

    void fields(Archive& archive);

private:
    void make_room(EventList& events);

    std::pmr::vector<Track> tracks_;
    std::size_t capacity_;
    float duration_;
};

} // namespace wits
