#pragma once

#include <wits/agent/context.hpp>
#include <wits/sense/sight.hpp>

#include "agent/cadence.hpp"
#include "agent/faculties/faculty.hpp"
#include "agent/owned.hpp"
#include "sense/budgeted_sight.hpp"

namespace wits::detail {

/// Looks at intervals, and turns what is in view into tracks.
class SightFaculty final : public FacultyWith<Sight> {
public:
    static constexpr std::size_t slot = faculty_slot("sight");

    struct State {
        Cadence cadence;
        Owned<BudgetedSight> lines{}; ///< Null unless Sight::rays or Sight::reuse saves rays.
        std::size_t refused = 0;      ///< What its latest look had no room for. It is not state.
    };

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    bool can_idle(const AgentState& /*agent*/) const override { return !settings().alert_interval; }
    void begin_update(Updates updates, const Tick& tick) const override;
    double next_sense_time(const AgentState& agent) const override;
    void sense(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;

private:
    /// Seconds between looks, which shrink toward Sight::alert_interval as the agent grows alert.
    float interval_of(const AgentState& agent) const;

    /// Returns how many things it saw.
    std::size_t look_around(AgentUpdate& update, const World& world) const;
};

/// For the checks of the faculties that build on sight.
Result<void> require_sight(const ArchetypeDescription& archetype);

/// The reason for a task that finds nothing in sight. While the agent is traced, it points out a
/// filter that Sight::notices does not list, which is the usual cause if nothing is ever found.
const char* why_none_is_seen(const AgentContext& self, std::string_view filter, const char* usual);

} // namespace wits::detail
