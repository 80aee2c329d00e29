#pragma once

#include "agent/agent_state.hpp"
#include "agent/agent_update.hpp"
#include "world/inside_world.hpp"

namespace wits::detail {

/// Updates agents that have nothing due, from their HotState alone. It gives the bits that
/// update_agents() would.
class IdleUpdate {
public:
    explicit IdleUpdate(const Tick& tick)
        : slots_(inside(tick.world.view()).slots()), revision_(inside(tick.world).revision()),
          attitudes_(inside(tick.world).attitudes_revision()), up_(tick.world.settings().up),
          dt_(tick.dt), counts_rays_(tick.budgets.rays != unlimited) {}

    /// Returns false, and changes nothing, if the agent needs a full update.
    bool try_on(HotState& hot) const {
        const double then = hot.now + static_cast<double>(dt_);
        if (!hot.can_idle || hot.chores.is_due(then) || hot.reviewed_attitudes != attitudes_) {
            return false;
        }
        DetailSchedule schedule = hot.schedule;
        Cadence decisions = hot.decision_cadence;
        schedule.advance(then);

        // Under a budget of rays, an agent asks for them a tick ahead.
        const double senses_by = counts_rays_ ? then + static_cast<double>(dt_) : then;
        const Entity& body = slots_[hot.id.index].entity;
        if ((schedule.may_sense() && senses_by >= hot.next_sense) ||
            (decisions.take_turn(hot.data.decision_interval, then) && schedule.may_decide(then)) ||
            (counts_rays_ && hot.agent.rays.is_asked) ||
            (hot.glide.is_on && !hot.glide.holds(body, hot.intent, dt_, revision_, up_))) {
            return false;
        }

        hot.now = then;
        hot.schedule = schedule;
        hot.decision_cadence = decisions;
        hot.intent.duration = dt_;
        if (hot.glide.is_on) {
            hot.glide.advance(body, hot.intent, dt_, up_);
            hot.intent.gaze = hot.intent.facing;
        }
        if (hot.has_events) {
            hot.agent.drop_reported_events();
        }
        return true;
    }

private:
    std::span<const EntitySlot> slots_;
    std::uint64_t revision_;
    std::uint32_t attitudes_;
    UpAxis up_;
    float dt_;
    bool counts_rays_;
};

} // namespace wits::detail
