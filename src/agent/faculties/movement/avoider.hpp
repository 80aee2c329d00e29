#pragma once

#include <wits/steer/avoidance.hpp>
#include <wits/steer/crowd.hpp>
#include <wits/world/world.hpp>

#include "agent/faculties/movement/walker.hpp"
#include "agent/hot_state.hpp"
#include "core/scratch.hpp"
#include "steer/crowd_manner.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// An agent at full detail looks round at least this often, in seconds.
inline constexpr float longest_glide = 0.2F;

/// The same, while something keeps it from the velocity that it wants.
inline constexpr float longest_swerve = 0.1F;

/// What a body would do in the next step if nothing were in its way.
struct Wish {
    glm::vec3 velocity{0};
    float top_speed = 0;
    /// What would happen after this many seconds is no concern, as it will have stopped or turned.
    float seconds_left = math::largest_input;
    bool is_on_path = false;  ///< Whether it is known to lead into no wall.
    bool is_pressing = false; ///< Whether it keeps straight on at those who are making way for it.
};

/// Keeps one agent's velocity clear of walls and, with Avoidance, of other bodies.
class Avoider {
public:
    /// What it keeps clear of.
    struct Surroundings {
        const World& world;
        const Level& level;
        const Crowd& crowd;
        const Walker& walker;
    };

    /// `avoidance` is the archetype's, and may be null. `speed` is Movement::speed.
    Avoider(const Avoidance* avoidance, float speed, std::pmr::memory_resource* memory)
        : avoidance_(avoidance), speed_(speed), host_edges_(memory) {}

    bool avoids_bodies() const { return avoidance_ != nullptr; }

    /// For the publish, since the host's Pathfinder cannot be asked in an update.
    void fetch_edges(const World& world, const Entity& body, bool are_needed);
    void set_place(std::uint32_t place) { place_in_crowd_ = place; }
    std::uint32_t place() const { return place_in_crowd_; }

    /// Whether it gives way to other bodies now, which it does not while it is far.
    bool is_in_crowd() const { return avoids_bodies() && place_in_crowd_ != HotState::no_place; }

    /// The heading's velocity, turned away from the walls ahead.
    glm::vec3 turn_from_walls(const Surroundings& around, const MoveOrder::Heading& heading,
                              float dt) const;

    /// The velocity nearest to the wish that stays on the floor and clear of all else.
    /// `elapsed` is the seconds since the last call.
    CrowdAnswer keep_clear(const Surroundings& around, const Wish& wish, float dt, float elapsed);

    bool touches_body_resting_at(const Crowd& crowd, glm::vec3 goal) const {
        return crowd.touches_body_resting_at(place_in_crowd_, goal);
    }

    void fields(Archive& archive);

private:
    using EdgeList = Scratch<Edge, Crowd::max_walls>;

    std::span<const Edge> edges_near(const Surroundings& around, float way,
                                     EdgeList& scratch) const;
    CrowdAnswer solve(const Surroundings& around, const Wish& wish, float dt,
                      bool minds_walls) const;
    CrowdAnswer give_way(const Surroundings& around, const CrowdQuery& query, const Wish& wish,
                         float dt) const;

    const Avoidance* avoidance_;
    float speed_;
    std::uint32_t place_in_crowd_ = 0;
    float free_seconds_ = 0; ///< For which a wish that is on its path needs no look round.
    std::optional<glm::vec3> fetched_at_;
    std::pmr::vector<Edge> host_edges_;
    std::uint64_t fetched_revision_ = 0;
};

/// Whether a body could walk straight to another, so that no wall and no floor is between them.
bool is_on_same_side(const World& world, const Level& level, const Walker& walker, glm::vec3 other);

} // namespace wits::detail
