#pragma once

#include <wits/steer/crowd.hpp>
#include <wits/world/world.hpp>

#include "agent/faculties/avoidance/refuge.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

struct AgentState;
class Navigator;

/// Settles jams, which avoidance alone cannot: it is symmetric, and never backs away.
///
/// At each publish the jammed agents are ranked by priority, and then by who set out first. Each in
/// turn claims the bodies in its way. Those that are going its way go first with it, and all others
/// are sent to a refuge, which may mean claiming further bodies. This is priority inheritance, as
/// in Okumura and others, "Priority Inheritance with Backtracking for Iterative Multi-agent Path
/// Finding" (2019). In place of backtracking, an agent for which nobody can move drops to the last
/// rank, so that it is the one to back out of a dead end.
///
/// It holds only scratch. What lasts is in each agent's RightOfWay.
class Traffic {
public:
    static constexpr double interval = 0.1; ///< Seconds between the calls of settle().

    Traffic(const Crowd& crowd, std::pmr::memory_resource* memory)
        : crowd_(crowd), jammed_(memory), claimed_(memory), movers_(memory) {}

    /// `members` are the agents with avoidance, by their places in the crowd.
    void begin(std::span<AgentState* const> members, const World& world);
    void add_jammed(const AgentState& agent);
    void settle();

private:
    /// What this publish has made of a body.
    enum class Claim : std::uint8_t {
        none,
        parked, ///< It stands at its refuge, and only another that makes way may move it on.
        moving,
    };

    /// A body for which the way is being cleared, or one that is parked, whose lane is one point.
    struct Mover {
        std::uint32_t place = 0;
        std::uint32_t leader = 0; ///< Into movers_: itself, or the one that it makes way for.
        Lane lane{};
    };

    /// What came of clearing the way for one agent and all that it claimed.
    struct Outcome {
        bool is_advancing = false;                  ///< Whether it or one ahead in its queue moves.
        bool is_clearing = false;                   ///< Whether one that makes way moves.
        std::optional<std::uint32_t> obstruction{}; ///< A body in its way that cannot be asked.
    };

    Navigator& navigator_at(std::uint32_t place) const;
    bool outranks(std::uint32_t a, std::uint32_t b) const;
    Lane lane_of(std::uint32_t place) const;
    float stride_of(std::uint32_t place) const;
    std::size_t find_near(std::uint32_t place, float radii, std::span<std::uint32_t> places) const;
    bool is_in_way(const Mover& mover, std::uint32_t other, bool is_making_way) const;
    bool shares_goal(std::uint32_t place, std::uint32_t other) const;

    bool is_in_throng(std::uint32_t place) const;
    bool is_paused(std::uint32_t place) const;
    bool may_stay(const Mover& other, const Mover& mover, bool leads) const;
    void note_company(std::uint32_t place);
    void clear_way_for(std::uint32_t place);
    void give_up_lead(Navigator& navigator, const Outcome& outcome);
    void claim_blockers(std::uint32_t index, Outcome& outcome);
    void join_queue(const Mover& mover, Outcome& outcome);
    void send_to_refuge(std::uint32_t place, std::uint32_t pusher, Outcome& outcome);

    const Crowd& crowd_;
    std::span<AgentState* const> members_;
    const World* world_ = nullptr;
    std::pmr::vector<std::uint32_t> jammed_;
    std::pmr::vector<Claim> claimed_; ///< By place.
    std::pmr::vector<Mover> movers_;
    bool leads_in_throng_ = false; ///< Whether the first of the movers is in a throng.
};

} // namespace wits::detail
