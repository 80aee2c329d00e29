#pragma once

#include <wits/agent/budgets.hpp>
#include <wits/memory/belief.hpp>
#include <wits/memory/probe_memory.hpp>
#include <wits/memory/sound_memory.hpp>
#include <wits/memory/sounds.hpp>
#include <wits/memory/track_memory.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/attention.hpp>
#include <wits/sense/awareness.hpp>
#include <wits/sense/detail/budgeted_sight.hpp>
#include <wits/sense/detail/spread_learner.hpp>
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
    Perception(const ArchetypeData& data, EntityId id, std::uint64_t seed,
               std::pmr::memory_resource* memory);

    /// Completes it. Probes are seldom read, so they come last in an agent's memory.
    void make_probes(UpAxis up, std::pmr::memory_resource* memory);

    /// The most events that one update, or else one tell() or listen(), can append.
    std::size_t most_events() const;
    std::size_t most_news() const;

    /// Brings its next look forward as it grows alert.
    void keep_up_with_alertness(double now) {
        if (data_.sight && data_.sight->alert_interval) {
            sight_cadence_.hurry(sight_interval(), now);
        }
    }

    /// Whether a look, a scan or a further sense has a turn.
    bool is_due(double when) const {
        return (data_.sight && sight_cadence_.is_due(sight_interval(), when)) ||
               is_scan_due(when) || (!data_.senses.empty() && senses->is_due(when));
    }

    bool is_scan_due(double when) const {
        return data_.probes && scan_cadence_.is_due(data_.probes->interval, when);
    }

    /// Uses the senses that have a turn, and does the chores. Returns how many rays it cast.
    std::size_t sense(const World& world, const Entity& body, double now, Random& random,
                      EventList& events, Counters& counters);

    // The chores are to forget what is over, and to notice sounds. So that most updates need not
    // read the stores, whoever changes one calls plan_chores() or expect_chores().
    void do_chores(const World& world, double now, EventList& events);
    bool has_chores(double now) const { return now >= chores_due_; }
    void plan_chores();
    void expect_chores() { chores_due_ = probe_chores_due_ = 0; }

    // These are called between updates. Those that bring news are in perception_news.cpp.

    /// With `may_cast` off, a sound that needs a ray waits for hear_waiting().
    void hear(const World& world, const Entity& body, const Sound& sound, double now, bool may_cast,
              Counters& counters);
    std::size_t waiting_sounds() const { return extras_ ? extras_->waiting.size() : 0; }
    void hear_waiting(const World& world, double now, Counters& counters);

    void expect_change(EntityId object, double now);
    void tell(const World& world, EntityId about, const Entity& entity, double now,
              EventList& events);
    void listen(const World& world, const Perception& speaker, TalkTransfer transfer, double now,
                EventList& events);

    Result<void> set_feeling(const Feeling& feeling);
    Forecast predict(const Track& track, double when) const;

    /// From 0 to 1.
    float alertness() const;

    void list_parts(PartVisitor& parts);

private:
    // What every update reads comes first.
    const ArchetypeData& data_;
    Cadence sight_cadence_;
    Cadence scan_cadence_;
    double chores_due_ = 0; ///< It follows from the stores.

public:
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

    /// A sound that waits for a ray, with what matters of the listener as it then was.
    struct WaitingSound {
        Sound sound{};
        glm::vec3 listener{0};
        std::uint64_t host_id = 0;

        void fields(Archive& archive) {
            archive(sound, listener);
            archive.host_id(host_id);
            archive.expect([&] { return validate(sound) && math::is_valid(listener); });
        }
    };

    /// The lists that few archetypes need.
    struct Extras {
        explicit Extras(std::pmr::memory_resource* memory)
            : feelings(memory), spreads(memory), waiting(memory) {}

        std::pmr::vector<Feeling> feelings; ///< Those that have changed at run time.
        std::pmr::vector<Spread> spreads;
        std::pmr::vector<WaitingSound> waiting;
        Owned<BudgetedSight> budgeted_sight;
    };

    float sight_interval() const {
        return data_.sight->alert_interval ? alert_sight_interval() : data_.sight->interval;
    }

    float alert_sight_interval() const;
    Observer observer(const World& world, double now) const;
    float importance_of(Emotion emotion, const TagSet& tags) const;
    Track word_of(const Observer& self, EntityId about, const Entity& entity, Source source) const;
    std::size_t see(const Observer& self, const Entity& body, EventList& events);
    void weigh(const Observer& self, const Entity& body, std::span<const Sighting> seen,
               EventList& events);
    void hear_at_last(const World& world, const WaitingSound& waiting, double now,
                      Counters& counters);
    void learn_spreads();
    const Track* lost_target() const;

    double probe_chores_due_ = 0;
    EntityId id_;
    std::uint64_t seed_;
    Owned<Extras> extras_;
};

} // namespace wits::detail
