#pragma once

#include <wits/agent/tactics.hpp>
#include <wits/decide/step.hpp>

#include <cstdint>

namespace wits::detail {

/// What sets one of the tasks that go to a spot apart from the others.
struct PositionGoal {
    const PositionQuery& query;
    QueryFocus focus;
    float pace = 1;
    bool needs_threat = true;
    bool crouches = false;
    bool stays_if_good = false; ///< Whether it keeps the place where it stands, if that will do.
    EntityId surrounds{};
};

/// What such a task keeps between its runs.
struct Positioning {
    double failed_at = -1; ///< When its latest query found nothing. It is negative after a success.

    /// Chooses a spot if it has no good one, and walks there.
    TaskStatus tick(AgentContext& self, Step& step, const PositionGoal& goal);

    void fields(Archive& archive) { archive(failed_at); }

private:
    const char* choose(AgentContext& self, Step& step, const PositionGoal& goal, bool& is_waiting);
};

/// Turns an agent that stands toward a threat, and has any look at it.
void face_threat(AgentContext& self, const Threat& threat, bool is_standing);

} // namespace wits::detail
