#pragma once

#include <wits/agent/tactics.hpp>
#include <wits/decide/step.hpp>

#include <cstdint>
#include <optional>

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
    bool moves_up = false; ///< Whether it leaves a spot from which `lean_out` finds nobody.
};

/// A walk toward the target, from cover that gave no shot. It ends when a threat comes into sight,
/// and the agent then stays for one lean before it takes cover again.
struct Advance {
    enum class Stage : std::uint8_t { over, walking, in_sight };
    friend constexpr Stage last_enumerator(Stage /*any*/) { return Stage::in_sight; }

    Stage stage = Stage::over;
    double time = -1; ///< When it chose its target, and then when it saw a threat.
    Threat target{};

    /// It is empty once the advance is over.
    std::optional<TaskStatus> tick(AgentContext& self, Step& step, const PositionGoal& goal);

    void fields(Archive& archive) {
        archive.field("stage", stage);
        archive.field("time", time);
        archive.field("target", target);
    }

private:
    bool walk(AgentContext& self, Step& step, const PositionGoal& goal);
};

/// What such a task keeps between its runs.
struct Positioning {
    double failed_at = -1; ///< When its latest query found nothing. It is negative after a success.
    double yielded_at = -1; ///< When it last made way for a fallback's spot, if it ever did.
    Advance advance{};
    EntityId target{}; ///< The threat that its latest spot was chosen for.

    /// Chooses a spot if it has no good one, and walks there.
    TaskStatus tick(AgentContext& self, Step& step, const PositionGoal& goal);

    void fields(Archive& archive) {
        archive(failed_at);
        archive.field("yielded_at", yielded_at);
        archive.field("advance", advance);
        archive.field("target", target);
    }

private:
    bool keeps_target(const AgentContext& self, const Step& step, const PositionGoal& goal) const;
    std::optional<TaskStatus> make_way(AgentContext& self, Step& step, const PositionGoal& goal);
    TaskStatus keep_post(AgentContext& self, Step& step, const PositionGoal& goal);
    const char* choose(AgentContext& self, Step& step, const PositionGoal& goal, bool& is_waiting);
};

/// Turns an agent that stands toward a threat, and has any look at it.
void face_threat(AgentContext& self, const Threat& threat, bool is_standing);

} // namespace wits::detail
