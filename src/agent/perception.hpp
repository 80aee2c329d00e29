#pragma once

#include <wits/memory/belief.hpp>
#include <wits/memory/probe_memory.hpp>
#include <wits/memory/sounds.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/awareness.hpp>
#include <wits/sense/look.hpp>

#include "agent/archetype_data.hpp"
#include "agent/cadence.hpp"
#include "agent/extra_senses.hpp"
#include "agent/owned.hpp"
#include "agent/parts.hpp"

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// All that one agent senses and remembers. It keeps no pointer to the world.
class Perception {
public:
    /// The archetype's data must outlive it.
    Perception(const ArchetypeData& data, EntityId id, std::uint64_t seed, UpAxis up,
               std::pmr::memory_resource* memory);

    /// The most events that one update, or else one tell() or listen(), can append.
    std::size_t most_events() const;
    std::size_t most_news() const;

    void update(const World& world, const Entity& body, double now, Random& random,
                EventList& events);

    // These three are called between updates.
    void hear(const World& world, const Entity& body, const Sound& sound, double now);
    void tell(const World& world, EntityId about, const Entity& entity, double now,
              EventList& events);
    void listen(const World& world, const Perception& speaker, Hearsay hearsay, double now,
                EventList& events);

    Result<void> set_feeling(const Feeling& feeling);
    Forecast predict(const Track& track, double when) const;

    /// From 0 to 1.
    float alertness() const;

    void list_parts(PartVisitor& parts);

    // Null unless the archetype has the faculty.
    Owned<TrackMemory> tracks;
    Owned<SoundMemory> sounds;
    Owned<Attention> attention;
    Owned<ProbeMemory> probes;
    Owned<BeliefMap> belief;
    Owned<ExtraSenses> senses;

private:
    class Detections;

    struct Spread {
        EntityId id;
        SpreadLearner learner;
        void fields(Archive& archive) { archive(id, learner); }
    };

    Observer observer(const World& world, double now) const;
    float importance_of(Emotion emotion, const TagSet& tags) const;
    Track word_of(const Observer& self, EntityId about, const Entity& entity, Source source) const;
    bool is_time_to_look(double now);
    void see(const Observer& self, const Entity& body, EventList& events);
    void learn_spreads();
    const Track* lost_target() const;

    const ArchetypeData& data_;
    EntityId id_;
    std::uint64_t seed_;
    Cadence sight_cadence_;
    Cadence scan_cadence_;
    Owned<ThriftyEye> thrifty_eye_;
    std::pmr::vector<Feeling> feelings_; ///< Those that have changed at run time.
    std::pmr::vector<Spread> spreads_;
};

} // namespace wits::detail
