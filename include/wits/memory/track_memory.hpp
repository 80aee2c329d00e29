#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/detail/concerns.hpp>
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
struct Contender;
} // namespace detail

/// Tracks that outlive the sighting. It takes its room when it is made.
///
/// A track's strength is `importance * relevance * ((1 + recalls) * duration / age)^decay`, where
/// its age is the time since it was last seen or recalled. It is forgotten below 1. It belongs to
/// one thread at a time.
class TrackMemory {
public:
    /// Without `decay`, every track lasts for `duration` seconds after it was last seen.
    TrackMemory(std::size_t capacity, float duration, std::optional<float> decay = {},
                std::pmr::memory_resource* memory = std::pmr::get_default_resource(),
                detail::Growth growth = detail::Growth::at_once);

    /// Takes in what one look noticed, as far as it has room, and appends `seen`, `lost` and
    /// `forgotten` events. When it is full, the least important goes: what is hostile or stirs a
    /// feeling stays longest, and then the strongest. What is in sight can always take half the
    /// room.
    void observe(std::span<const Percept> percepts, double now, EventList& events,
                 std::uint64_t stamp = 0);
    void observe(std::span<const Sighting> sightings, double now, EventList& events,
                 std::uint64_t stamp = 0);

    /// Takes word of an entity, unless it is in sight or what it knows is newer. Of `word` it uses
    /// all but what concerns this memory alone, such as `first_seen` and `recalls`. It appends a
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

    /// How many tracks it has dropped or refused for lack of room.
    std::uint64_t overflow() const { return overflow_; }

    void fields(Archive& archive);

private:
    friend class detail::InsideTrackMemory;

    /// The call that is under way.
    struct Moment {
        double now;
        EventList& events;
        const detail::Concerns& concerns;
    };

    /// Returns how many of the percepts it has no room for.
    std::size_t take_look(std::span<const Percept> percepts, std::uint64_t stamp,
                          const Moment& moment);
    void take_word(const Track& word, const Moment& moment);
    void forget_all_but(EntityId spared, double now, EventList& events);
    Track* find_track(EntityId id);
    void renew(Track& track, double time);
    void weigh(Track& track);
    double end_of(const Track& track) const;
    bool is_over(const Track& track, double now) const;
    Track track_of(const Percept& percept, double now, std::uint64_t stamp);
    detail::Contender contender_for(const Track& track, double now) const;
    /// Sets those of the newcomers that get no room to null.
    void make_room_for(std::span<const Percept*> newcomers, std::span<const Percept> percepts,
                       const Moment& moment);
    void make_room(std::span<detail::Contender> contenders, const Moment& moment);
    bool add(const Track& track, const Moment& moment);

    /// What a look needs to know of a track that it does not see.
    struct Brief {
        std::uint32_t index : 31; ///< Of its id.
        std::uint32_t is_visible : 1;
    };

    static Brief brief_of(const Track& track) {
        return {track.id.index & 0x7FFFFFFFU, track.visible ? 1U : 0U};
    }
    void renew_briefs();

    std::pmr::vector<Track> tracks_;
    std::pmr::vector<Brief> briefs_; ///< One for each track, so that most need not be loaded.
    std::size_t capacity_;
    float duration_;
    std::optional<float> decay_;
    detail::Growth growth_;
    std::uint64_t overflow_ = 0;
    /// Before this time, forget() has nothing to do. It is not state, and may be too early.
    double next_due_ = 0;
};

} // namespace wits
