#pragma once

#include <wits/core/budget.hpp>
#include <wits/core/result.hpp>

#include <cstddef>
#include <cstdint>

namespace wits {

/// The work that all agents together may do in one tick. Those who must wait are served by the
/// longest wait, and then by id. Each number is at least 1.
struct Budgets {
    /// For `paths`: 1 for each agent, and at least 8,192.
    static constexpr std::size_t automatic = unlimited - 1;

    std::size_t paths = automatic; ///< Over all searches and fields. A cell is 1, and a polygon 4.

    /// For looks, scans, muffled sounds and custom senses. What a tick overspends is taken from the
    /// next.
    std::size_t rays = unlimited;

    /// Steps of the searches in deciders: planners, A* tasks and minimax tasks. In a mind's
    /// choice, each behavior that it weighs on each thing is a step.
    std::size_t planning = unlimited;

    /// For the ways of sounds round corners. A cell is 1, and a polygon 4. What a tick overspends
    /// is taken from the next.
    std::size_t sound = 8192;

    /// For position queries, and the lines of sight and path lengths that tasks ask for. A
    /// candidate or a cell is 1, and a ray or a polygon 4. What a tick overspends is taken from the
    /// next.
    std::size_t queries = 16'384;

    Result<void> validate() const {
        if (paths == 0 || rays == 0 || planning == 0 || sound == 0 || queries == 0) {
            return detail::invalid("each budget must be at least 1");
        }
        return {};
    }
};

/// How much attention one agent gets.
struct DetailLevel {
    /// It senses and decides only once in this many seconds, if its archetype's intervals are
    /// shorter. A sound, a message, the end of a walk or a timer still gets a decision on time.
    /// From half a second on, it also walks in long steps, and gives way to no other body.
    float interval = 0;
};

/// The work of a Simulation since it was made. It is not state, so a restore does not undo it.
struct Counters {
    std::uint64_t updates = 0;
    std::uint64_t looks = 0;
    std::uint64_t sightings = 0;
    std::uint64_t scans = 0; ///< Of Memory Probes.
    std::uint64_t rays = 0;  ///< As Budgets::rays counts them.
    std::uint64_t sounds_heard = 0;
    std::uint64_t decisions = 0;
    std::uint64_t planning = 0;  ///< As Budgets::planning counts it.
    std::uint64_t paths = 0;     ///< Requests that were answered. A straight walk needs none.
    std::uint64_t path_work = 0; ///< As Budgets::paths counts it.
    std::uint64_t arrivals = 0;
    std::uint64_t dropped_events = 0; ///< Overflows::sensed_events. Simulation::overflows has all.

    // Each publish adds the number of agents that it left waiting.
    std::uint64_t waits_for_paths = 0;
    std::uint64_t waits_for_rays = 0;
    std::uint64_t waits_for_planning = 0;
    std::uint64_t waits_for_sound = 0; ///< An agent counts once for each sound.

    std::uint64_t sound_work = 0; ///< As Budgets::sound counts it.

    std::uint64_t queries = 0;    ///< Position queries that have ended.
    std::uint64_t query_work = 0; ///< As Budgets::queries counts it.
    std::uint64_t waits_for_queries = 0;
};

} // namespace wits
