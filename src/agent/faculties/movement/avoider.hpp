#pragma once

#include <wits/steer/avoidance.hpp>
#include <wits/steer/crowd.hpp>
#include <wits/world/world.hpp>

#include "agent/faculties/movement/walker.hpp"
#include "core/prefetch.hpp"
#include "sense/nearest.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// Keeps one agent's velocity clear of walls and, with Avoidance, of other bodies.
class Avoider {
public:
    /// `avoidance` is the archetype's, and may be null. `speed` is Movement::speed.
    Avoider(const Avoidance* avoidance, float speed, std::pmr::memory_resource* memory)
        : avoidance_(avoidance), speed_(speed), host_edges_(memory) {}

    bool avoids_bodies() const { return avoidance_ != nullptr; }

    /// For the publish, since a Pathfinder cannot be asked in an update.
    void fetch_edges(const World& world, const Entity& body, bool are_needed);
    void set_place(std::uint32_t place) { place_in_crowd_ = place; }

    void join(Crowd& crowd, const Entity& body, glm::vec3 velocity, glm::vec3 wish,
              const glm::vec3* resting_at) const {
        // Rounding can take a velocity just beyond what is valid.
        const auto bounded = [](glm::vec3 given) {
            return math::is_valid(given) ? given : glm::vec3(0);
        };
        CrowdBody& own = crowd.body_at(place_in_crowd_);
        own = {body.position,        bounded(velocity), body.radius,
               avoidance_->priority, body.height,       bounded(wish)};
        if (resting_at != nullptr) {
            own.resting_at = *resting_at;
        }
    }

    void prefetch_own_body(const Crowd& crowd) const {
        if (place_in_crowd_ < crowd.bodies_.size()) {
            prefetch(&crowd.bodies_[place_in_crowd_], sizeof(CrowdBody) + cache_line / 2);
        }
    }

    /// The heading's velocity, turned away from the walls ahead.
    glm::vec3 turn_from_walls(const World& world, const Walker& walker,
                              const MoveOrder::Heading& heading, float dt) const;

    /// What would happen after `seconds_left` is no concern, as it will have stopped by then.
    glm::vec3 keep_clear(const World& world, const Crowd& crowd, const Walker& walker,
                         glm::vec3 preferred, float top_speed, float dt,
                         float seconds_left = math::largest_input) const;

    bool touches_body_resting_at(const Crowd& crowd, glm::vec3 goal) const {
        return crowd.touches_body_resting_at(place_in_crowd_, goal);
    }

    void fields(Archive& archive) {
        inside(archive).plain(place_in_crowd_, host_edges_, fetched_at_, fetched_revision_);
    }

private:
    using EdgeList = Scratch<Edge, Crowd::max_walls>;

    std::span<const Edge> edges_near(const World& world, const Walker& walker, float way,
                                     EdgeList& scratch) const;

    const Avoidance* avoidance_;
    float speed_;
    std::uint32_t place_in_crowd_ = 0;
    std::optional<glm::vec3> fetched_at_;
    std::pmr::vector<Edge> host_edges_;
    std::uint64_t fetched_revision_ = 0;
};

} // namespace wits::detail
