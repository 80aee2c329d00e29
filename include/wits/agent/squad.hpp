#pragma once

// Lets agents act as a group: the faculty's settings, and its stock tasks.

#include <wits/agent/agent.hpp>
#include <wits/agent/inputs.hpp>
#include <wits/tactics/formation.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wits {

/// A job that a squad hands to some of its members. No member has two.
struct Role {
    std::string name{};
    std::uint32_t count = 1; ///< How many may have it, from 1 to 256.
    /// How well an agent suits it, which is 1 if this is empty. With 0 or less it cannot have it.
    std::optional<AgentInput> suitability{};
};

/// Makes an agent a member of a squad. A squad is all such agents that have one team and one name.
struct Squad {
    Tag name{}; ///< Of the squad that it starts in. Agent::join_squad gives another.
    /// The highest leads. Among equals the leader stays, and is followed by the lowest id.
    std::int32_t rank = 0;
    /// The names of the blackboard values that it shares with the members who list them too.
    std::vector<std::string> shares{};
    std::vector<Role> roles{}; ///< Those that it can take, at most 32.

    Result<void> validate() const;
};

/// One member of a squad, as of the last publish.
struct SquadMember {
    EntityId id{};
    glm::vec3 position{0};
    Tag role{}; ///< Empty if it has none.

    void fields(Archive& archive) { archive(id, position, role); }
};

/// A squad as of the last publish. It is valid until the next, and empty for an agent in none.
struct SquadView {
    Tag name{};
    EntityId leader{};
    std::span<const SquadMember> members{}; ///< By the index of their ids.
    Tag role{};                             ///< The agent's own.
};

namespace inputs {

AgentInput is_leader();
AgentInput has_role(std::string_view role);

/// With itself. It is 0 for an agent in no squad.
AgentInput squad_size();

} // namespace inputs

namespace tasks {

AgentTask is_leader();
AgentTask has_role(std::string_view role);

/// Keeps its place behind its squad's leader, without end. It falls into single file where its
/// place is blocked, as at a door. `pace` is for catching up. Fails for the leader, and in no
/// squad.
AgentTask follow_leader(const Formation& formation, float pace = 1.5F);

} // namespace tasks
} // namespace wits
