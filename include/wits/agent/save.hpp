#pragma once

#include <wits/agent/agent.hpp>
#include <wits/agent/archetype.hpp>
#include <wits/world/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace wits {

/// The newest version of the save format.
inline constexpr std::uint32_t save_version = 2;

/// The bytes of a save. They are the same on every platform.
using SaveData = std::vector<std::byte>;

/// What a load needs from the game. It is read only during that call.
struct LoadSettings {
    /// A saved agent gets the one that has its archetype's name. Failing that, it gets that of a
    /// living agent, or of a reload. After a load(), tasks spawn these in place of their namesakes.
    /// In load_agent(), the archetype of the latest reload or load comes first.
    std::span<const Archetype> archetypes{};
    /// From a `host_id` other than 0, as it was saved, to what the host now calls that thing.
    std::function<std::uint64_t(std::uint64_t)> map_host_id{};
    /// The host's pointer for an agent with this body. A save of agents that had one needs it.
    std::function<void*(const Entity&)> host_of{};
    /// For load(): keeps the grid, the walls, the zones, the marked spots, the kinds of station and
    /// the ambience that the world has now, in place of the saved ones. Agents whose way the level
    /// now blocks plan again.
    bool keep_level = false;
};

/// Saved state that did not carry over whole, since an archetype or a type of the game has changed.
struct LostState {
    EntityId agent{};     ///< The default id, for the part "host".
    std::string part{};   ///< Such as "decider", "tracks" or "blackboard/health".
    bool is_reset = true; ///< Otherwise it was cut or converted to fit.
    /// The named field that was dropped, after those that hold it, as in "boss.armor". It is empty
    /// if the loss is not of one field.
    std::string field{};

    friend bool operator==(const LostState&, const LostState&) = default;
};

/// What a load or a reload did.
struct LoadReport {
    std::vector<Agent> agents{}; ///< Those that were loaded or reloaded, by the index of their ids.
    std::vector<LostState> losses{};
};

/// What inspect_save() finds.
struct SaveInfo {
    bool is_one_agent = false; ///< Whether it is from Simulation::save_agent.
    std::size_t agents = 0;
    std::vector<std::string> archetypes{}; ///< The names of those that a load needs, in order.
};

/// Checks a save's header, checksum and sections. Only a load can tell whether it fits the game.
Result<SaveInfo> inspect_save(std::span<const std::byte> save);

} // namespace wits
