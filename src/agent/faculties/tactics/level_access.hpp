#pragma once

#include "agent/faculties/movement/walker.hpp"
#include "agent/faculties/tactics/tactics_faculty.hpp"

#include <optional>

namespace wits::detail {

/// A task's way to the level, for the length of one call. It charges the work that was done to the
/// agent's share of Budgets::queries when it ends.
class LevelAccess {
public:
    explicit LevelAccess(const AgentContext& self);
    LevelAccess(const LevelAccess&) = delete;
    LevelAccess& operator=(const LevelAccess&) = delete;
    ~LevelAccess();

    /// False if the agent has no tactics, if the level has gone, or while its tasks exit between
    /// updates. Nothing else may then be called.
    explicit operator bool() const { return ground_.has_value(); }

    const QueryGround& ground() const { return *ground_; }
    Tactician& tactician() const { return *tactician_; }

    /// Whether it may begin something that takes about this much work. If not, it joins the line.
    bool can_afford(std::size_t work);

    /// For a search that has run out of budget.
    void ask_for_more() const { tactician_->turn.wants_more = true; }

private:
    const AgentContext& self_;
    Tactician* tactician_;
    Level level_;
    WorkMeter work_;
    std::optional<QueryGround> ground_;
};

/// What AgentContext::find_position gives, with all that is known of the best spot.
struct QueryOutcome {
    PositionAnswer answer{};
    Generated spot{};
};

QueryOutcome run_agents_query(const AgentContext& self, const PositionQuery& query,
                              const QueryFocus& focus);

} // namespace wits::detail
