#pragma once

#include <wits/agent/squad.hpp>
#include <wits/core/detail/time.hpp>

#include <compare>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// Tells one squad from another.
struct SquadKey {
    std::uint32_t team = 0;
    Tag name{};

    friend auto operator<=>(const SquadKey&, const SquadKey&) = default;
    void fields(Archive& archive) { archive(team, name); }
};

/// Where the last publish wants a follower to be.
struct FormationPlace {
    glm::vec3 goal{0};
    glm::vec3 velocity{0}; ///< Of the goal. It is zero while the leader stands.
    glm::vec3 heading{1, 0, 0};
    bool is_in_straight_line = false; ///< Otherwise the follower needs a path.

    void fields(Archive& archive) { archive(goal, velocity, heading, is_in_straight_line); }
};

/// A follower's side of its squad's formation.
struct Following {
    std::optional<Formation> formation{}; ///< That which a task asked for in the latest decision.
    std::optional<std::uint32_t> index{}; ///< Of its place in that.
    std::optional<FormationPlace> place{};
    double narrow_until = 0; ///< On the world's clock: how long it stays in single file.

    void fields(Archive& archive) { archive(formation, index, place, narrow_until); }
};

/// What one agent keeps of its squad. It writes its wishes here, and the publish its answers.
struct Membership {
    explicit Membership(std::pmr::memory_resource* memory) : bids(memory), shared_hashes(memory) {}

    // What the host has said.
    std::optional<Tag> chosen_name{}; ///< In place of Squad::name.
    bool has_left = false;
    bool wants_to_lead = false;

    std::optional<SquadKey> joined{}; ///< As of the last publish.
    Tag role{};
    std::pmr::vector<float> bids; ///< How well it suits each of its archetype's roles.
    bool has_new_bids =
        false; ///< Whether it can now take a role that it could not, or the reverse.
    Following following{};

    /// By Squad::shares: the hash of each value after the last publish. One that differs is a
    /// write.
    std::pmr::vector<std::uint64_t> shared_hashes;

    // For the shared search.
    bool shares_belief = false;
    std::optional<glm::vec3> search_goal{};
    bool is_searching = false; ///< Whether its latest decision asked where to search.
};

} // namespace wits::detail
