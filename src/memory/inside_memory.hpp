#pragma once

// What an agent needs of its memories beyond their public interface: when each has work next, so
// that most updates can skip it, and the transfer of probes by talk.

#include <wits/memory/probe_memory.hpp>
#include <wits/memory/sound_memory.hpp>
#include <wits/memory/track_memory.hpp>

#include "core/merge_alike.hpp"

namespace wits::detail {

/// The private schedule of a TrackMemory, and its part in streaming.
class InsideTrackMemory {
public:
    explicit InsideTrackMemory(const TrackMemory& memory) : memory_(memory) {}

    double next_due() const { return memory_.next_due(); }

    /// Of two tracks with one id, the newer stays, in the place and with the start of the older.
    static void merge_duplicates(TrackMemory& memory) {
        const auto have_same_id = [](const Track& a, const Track& b) { return a.id == b.id; };
        merge_alike(memory.tracks_, have_same_id, [](Track& kept, const Track& other) {
            const double first_seen = std::min(kept.first_seen, other.first_seen);
            kept = other.last_seen >= kept.last_seen ? other : kept;
            kept.first_seen = first_seen;
        });
    }

private:
    const TrackMemory& memory_;
};

/// The private schedule of a SoundMemory.
class InsideSoundMemory {
public:
    explicit InsideSoundMemory(const SoundMemory& memory) : memory_(memory) {}

    /// Whether it has received sounds that notice() has yet to take.
    bool has_unnoticed() const { return memory_.noticed_ < memory_.sounds_.size(); }

private:
    const SoundMemory& memory_;
};

/// The private schedule of a ProbeMemory, and its part in talk.
class InsideProbeMemory {
public:
    explicit InsideProbeMemory(ProbeMemory& memory) : memory_(memory) {}

    /// Whether something may be settling, so that the next scan should come after
    /// Probes::settle_time.
    bool is_watching() const { return memory_.is_watching_; }

    double next_due() const { return memory_.next_due(); }

    void close_expectations(const WorldView& view, double now) {
        memory_.close_expectations(view, now);
    }

    void learn_from(const ProbeMemory& speaker, TalkTransfer& transfer, const Observer& listener,
                    EventList& events) {
        memory_.learn_from(speaker, transfer, listener, events);
    }

private:
    ProbeMemory& memory_;
};

inline InsideTrackMemory inside(const TrackMemory& memory) { return InsideTrackMemory(memory); }
inline InsideSoundMemory inside(const SoundMemory& memory) { return InsideSoundMemory(memory); }
inline InsideProbeMemory inside(ProbeMemory& memory) { return InsideProbeMemory(memory); }

} // namespace wits::detail
