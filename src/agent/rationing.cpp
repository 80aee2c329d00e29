// How a publish shares out the budgets for rays and for planning.

#include "agent/simulation_state.hpp"

#include <algorithm>

namespace wits::detail {

void SimulationState::serve_rays(Counters& counted) {
    line_.clear();
    std::int64_t overdraft = 0;
    for_each_needing(Need::rays, [&](AgentState& agent) {
        RayTurn& turn = agent.rays;
        overdraft += std::exchange(turn.overdraft, 0);
        if (turn.is_asked || agent.perception.waiting_sounds() > 0) {
            turn.waiting_since = turn.waiting_since == 0 ? ticks() : turn.waiting_since;
            line_.add({turn.waiting_since, agent.id.index});
        } else {
            turn.waiting_since = 0;
        }
    });
    const std::uint64_t refund = overdraft < 0 ? static_cast<std::uint64_t>(-overdraft) : 0;
    ray_debt_ += overdraft > 0 ? static_cast<std::uint64_t>(overdraft) : 0;
    ray_debt_ -= std::min(ray_debt_, refund);

    const std::uint64_t repaid = std::min<std::uint64_t>(ray_debt_, settings_.budgets.rays);
    ray_debt_ -= repaid;
    std::uint64_t left = settings_.budgets.rays - repaid;
    for (bool is_first = true; !line_.empty() && left > 0; is_first = false) {
        AgentState& agent = *agents_[line_.first()];
        const std::size_t sounds = agent.perception.waiting_sounds();
        const std::uint64_t price = sounds + (agent.rays.is_asked ? agent.rays.price : 0);
        // The first is served on credit if need be, or one that is dear would block the line.
        if (price > left && !is_first) {
            break;
        }
        line_.take_first();
        ray_debt_ += price - std::min(price, left);
        left -= std::min(price, left);
        if (sounds > 0) {
            agent.perception.hear_waiting(world_, agent.now, counted);
        }
        agent.rays.is_granted = std::exchange(agent.rays.is_asked, false) || agent.rays.is_granted;
        agent.rays.waiting_since = 0;
    }
    counted.waits_for_rays += line_.size();
}

void SimulationState::serve_planning(Counters& counted) {
    line_.clear();
    for_each_needing(Need::planning, [&](AgentState& agent) {
        PlanningTurn& turn = agent.planning;
        turn.waiting_since = turn.waiting_since == 0 ? ticks() : turn.waiting_since;
        line_.add({turn.waiting_since, agent.id.index});
    });
    // Most searches are short, and what they leave is lost. So in a long line a search gets little
    // at first, and then twice what it last used.
    constexpr std::size_t first_share = 4;
    const std::size_t even_share =
        settings_.budgets.planning / std::max<std::size_t>(line_.size(), 1);
    for (std::size_t left = settings_.budgets.planning; !line_.empty() && left > 0;) {
        PlanningTurn& turn = agents_[line_.take_first()]->planning;
        const std::size_t share =
            std::max({even_share, first_share * turn.searches, 2 * std::size_t{turn.last_used}});
        turn.granted =
            static_cast<std::uint32_t>(std::min({std::size_t{turn.wanted}, share, left}));
        turn.waiting_since = 0;
        turn.wanted = 0;
        left -= turn.granted;
    }
    counted.waits_for_planning += line_.size();
}

} // namespace wits::detail
