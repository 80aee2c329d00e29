#pragma once

#include <wits/steer/crowd.hpp>
#include <wits/world/world.hpp>

#include "agent/walker.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// Keeps one agent's velocity clear of walls and, with Avoidance, of other bodies.
class Avoider {
public:
    Avoider(const Movement& movement, const std::optional<Avoidance>& settings, UpAxis up,
            std::pmr::memory_resource* memory)
        : movement_(movement), settings_(settings), up_(up), host_edges_(memory) {}

    bool avoids_bodies() const { return settings_.has_value(); }

    /// For the publish, since a Pathfinder cannot be asked in an update.
    void fetch_edges(const World& world, const Entity& body, bool are_needed);
    void join(Crowd& crowd, const Entity& body, glm::vec3 velocity, glm::vec3 wish,
              std::optional<glm::vec3> resting_at);

    /// The heading's velocity, turned away from the walls ahead.
    glm::vec3 turn_from_walls(const World& world, const Walker& walker,
                              const MoveOrder::Heading& heading, float dt) const;

    /// What would happen after `seconds_left` is no concern, as it will have stopped by then.
    glm::vec3 keep_clear(const World& world, const Crowd& crowd, const Walker& walker,
                         glm::vec3 preferred, float top_speed, float dt,
                         float seconds_left = math::largest_input) const;

    bool has_company_at(const Crowd& crowd, glm::vec3 goal) const {
        return crowd.has_company_at(place_in_crowd_, goal);
    }

    void fields(Archive& archive) {
        archive(place_in_crowd_, host_edges_, fetched_at_, fetched_revision_);
    }

private:
    using EdgeList = std::array<Edge, Crowd::max_walls>;

    std::span<const Edge> edges_near(const World& world, const Walker& walker, float way,
                                     EdgeList& scratch) const;

    // In the archetype, which the agent keeps alive.
    const Movement& movement_;
    const std::optional<Avoidance>& settings_;

    UpAxis up_;
    std::uint32_t place_in_crowd_ = 0;
    std::pmr::vector<Edge> host_edges_;
    std::optional<glm::vec3> fetched_at_;
    std::uint64_t fetched_revision_ = 0;
};

} // namespace wits::detail
