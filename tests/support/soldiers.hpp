#pragma once

#include "support/floors.hpp"

namespace testing {

inline constexpr std::uint32_t blue_team = 1;
inline constexpr std::uint32_t red_team = 2;

/// The body of a grown person, in metres.
inline wits::Entity person(glm::vec3 position, std::uint32_t team = 0,
                           const wits::TagSet& tags = {"soldier"}) {
    return {.position = position, .radius = 0.3F, .tags = tags, .team = team, .height = 1.8F};
}

inline void declare_war(wits::World& world) {
    world.set_attitude(blue_team, red_team, wits::Attitude::hostile).value();
}

/// Null unless the agent tracks it.
inline const wits::Track* find_track(const wits::Agent& agent, wits::EntityId id) {
    const std::span<const wits::Track> tracks = agent.tracks();
    const auto found = std::find_if(tracks.begin(), tracks.end(),
                                    [&](const wits::Track& track) { return track.id == id; });
    return found != tracks.end() ? &*found : nullptr;
}

inline bool has_in_sight(const wits::Agent& agent, wits::EntityId id) {
    const wits::Track* track = find_track(agent, id);
    return track != nullptr && track->visible;
}

/// Three rooms in a row. The first has a second door, to a store room that leads nowhere.
inline wits::Grid three_rooms() {
    return grid_from({".......@......@.......", //
                      ".......@..............", //
                      ".......@......@.......", //
                      ".......@......@.......", //
                      ".......@......@.......", //
                      "..............@.......", //
                      ".......@......@.......", //
                      "@@.@@@@@@@@@@@@@@@@@@@", //
                      ".......@@@@@@@@@@@@@@@"});
}

inline const glm::vec3 first_doorway{7.5F, 5.5F, 0};
inline const glm::vec3 second_doorway{14.5F, 1.5F, 0};

} // namespace testing
