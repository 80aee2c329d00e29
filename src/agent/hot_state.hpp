#pragma once

#include <wits/agent/movement.hpp>
#include <wits/nav/detail/place.hpp>

#include "agent/cadence.hpp"
#include "agent/detail_schedule.hpp"
#include "agent/glide.hpp"

#include <algorithm>
#include <cstdint>

namespace wits::detail {

struct AgentState;
struct ArchetypeData;

/// When an agent's stores next need tending: forgetting what is over, and noticing sounds. It
/// follows from the stores, and lets most updates leave them unread.
class ChoreTimer {
public:
    bool is_due(double now) const { return has_news_ || now >= due_; }

    /// Whoever changes a store between updates calls this.
    void note_news() { has_news_ = true; }
    bool has_news() const { return has_news_; }
    void note_chores_done() { has_news_ = false; }

    /// Before the steps `sense` and `after_decision`, in which each store then calls need_by().
    void plan_afresh() { due_ = never; }
    void need_by(double time) { due_ = std::min(due_, time); }

private:
    double due_ = 0;
    bool has_news_ = true;
};

/// The part of an agent that every tick touches. Those of all agents lie side by side. In most
/// ticks an agent neither senses, decides nor steers, and then nothing else of it is loaded.
struct HotState {
    static constexpr std::uint32_t no_place = UINT32_MAX;

    HotState(AgentState& owner, const ArchetypeData& kind, EntityId entity, float decision_interval)
        : agent(owner), data(kind), id(entity), decision_cadence(decision_interval, entity) {}

    /// Whether it is at so low a level of detail that it avoids nobody, and glides for long.
    bool is_far() const { return schedule.interval() >= 0.5F; }

    /// At each publish.
    void note_team(std::uint32_t team) {
        if (team != reviewed_team) {
            reviewed_team = team;
            reviewed_attitudes = 0;
        }
    }

    AgentState& agent;
    const ArchetypeData& data;
    const EntityId id;
    Intent intent;
    bool is_published = false;

    // These are not state. They only spare work that would change nothing.
    bool can_idle =
        false; ///< Whether each faculty can do without an update in which nothing is due.
    bool has_events = false;      ///< Whether its latest update has reported any.
    bool has_budget_turns = true; ///< Whether it may be in a line for rays or planning.
    std::uint32_t place_in_crowd = no_place;
    std::uint32_t reviewed_team = 0;
    std::uint32_t reviewed_attitudes = 0; ///< The revision of the world's table, or 0 for none.

    Glide glide;
    Place foothold; ///< Where move_bodies() last put it on a floor that has heights.

    double now = 0;
    double next_sense = 0; ///< No sense is due before this. It is not state.
    Cadence decision_cadence;
    DetailSchedule schedule;
    ChoreTimer chores;
};

} // namespace wits::detail
