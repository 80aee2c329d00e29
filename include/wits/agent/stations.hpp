#pragma once

// Using the stations of World::set_stations. An archetype needs sight, movement and coordination.
//
// Each of these takes what the agent is after. That is a behavior, or a motive that a behavior
// lowers. Left out, it matches every offer.

#include <wits/agent/archetype.hpp>
#include <wits/agent/inputs.hpp>
#include <wits/world/station.hpp>

#include <string>
#include <string_view>

namespace wits {

namespace events {

// Their subject is the station. The use began with an event of the behavior's name.
inline constexpr Tag used = "used";           ///< It has used a station for the whole time.
inline constexpr Tag abandoned = "abandoned"; ///< It has left one early.

} // namespace events

namespace detail {

/// The target list behind inputs::each_station().
struct ListsStations {
    std::string wanted;
    Tag tag = wanted;

    Result<void> setup(TaskSetup& setup) const;
    void operator()(const AgentContext& self, TargetList& targets) const;
};

} // namespace detail

namespace tasks {

/// Walks to the station that is the Target, waits in line, takes a free place, and does the best
/// matching behavior for its time. Its mind learns from that. It fails if the station is gone or
/// none of its places can be reached.
AgentTask use_station(std::string_view wanted = {}, float pace = 1);

} // namespace tasks

namespace inputs {

/// For `for_each`: the stations that the agent knows of, and that have a matching offer. In a plan,
/// the wait and the behavior's seconds count toward the cost.
inline auto each_station(std::string_view wanted = {}) {
    return detail::ListsStations{std::string(wanted)};
}

/// The reward that its mind expects from the Target's best matching offer.
AgentInput station_appeal(std::string_view wanted = {});

/// Seconds until it could begin at the Target: the straight walk, and the wait for those ahead.
AgentInput time_to_station();

} // namespace inputs
} // namespace wits
