#pragma once

#include <cstdint>

namespace wits {

/// How many items were dropped because a store was at its ceiling. Each comment names the setting
/// to raise. Things that stay in view with no room for them count once, and not at each look. The
/// counts are not state, so a restore does not undo them.
struct Overflows {
    std::uint64_t tracks = 0;        ///< Memory::tracks.
    std::uint64_t sounds = 0;        ///< Memory::sounds.
    std::uint64_t sound_ways = 0;    ///< Budgets::sound. These were heard only through the walls.
    std::uint64_t stimuli = 0;       ///< Stimuli::stimuli.
    std::uint64_t messages = 0;      ///< Coordination::messages.
    std::uint64_t probes = 0;        ///< Probes::probes.
    std::uint64_t objects = 0;       ///< Probes::objects.
    std::uint64_t changes = 0;       ///< Probes::changes.
    std::uint64_t events = 0;        ///< Capacities::events.
    std::uint64_t sensed_events = 0; ///< Capacities::sensed_events.
    std::uint64_t queued_events = 0; ///< Capacities::queued_events.
    std::uint64_t requests = 0;      ///< Capacities::requests.
    std::uint64_t scents = 0;        ///< WorldSettings::max_scents. Only a Simulation counts these.
    std::uint64_t candidates = 0;    ///< PositionQuery::most_candidates.

    friend bool operator==(const Overflows&, const Overflows&) = default;
};

} // namespace wits
