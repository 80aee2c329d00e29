#include "agent/simulation/ray_budget.hpp"

#include "agent/faculties/faculty_service.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

std::size_t deferred_rays_of(const AgentState& agent) {
    std::size_t rays = 0;
    for (const Faculty* faculty : agent.data().faculties) {
        rays += faculty->deferred_rays(agent);
    }
    return rays;
}

} // namespace

void RayBudget::begin_publish(const Publish& publish) {
    askers_.make_room(publish.agents);
    line_.reserve(publish.budgets.rays != unlimited ? publish.agents.capacity() : 0);
}

/// It also settles what the last turns took beyond their price, or short of it.
void RayBudget::line_up(const Publish& publish) {
    line_.clear();
    std::int64_t overdraft = 0;
    askers_.take_each(publish.agents, [&](AgentState& agent) {
        RayTurn& turn = agent.rays;
        overdraft += std::exchange(turn.overdraft, 0);
        if (turn.is_asked || deferred_rays_of(agent) > 0) {
            turn.waiting_since =
                turn.waiting_since == 0 ? publish.world.view().ticks() : turn.waiting_since;
            line_.add({turn.waiting_since, agent.id.index});
        } else {
            turn.waiting_since = 0;
        }
    });
    const std::uint64_t refund = overdraft < 0 ? static_cast<std::uint64_t>(-overdraft) : 0;
    debt_ += overdraft > 0 ? static_cast<std::uint64_t>(overdraft) : 0;
    debt_ -= std::min(debt_, refund);
}

void RayBudget::serve(Publish& publish) {
    line_up(publish);
    const std::uint64_t repaid = std::min<std::uint64_t>(debt_, publish.budgets.rays);
    debt_ -= repaid;
    std::uint64_t left = publish.budgets.rays - repaid;
    for (bool is_first = true; !line_.empty() && left > 0; is_first = false) {
        AgentState& agent = *publish.agents.at(line_.first());
        const std::uint64_t price =
            deferred_rays_of(agent) + (agent.rays.is_asked ? agent.rays.price : 0);
        // The first is served on credit if need be, or a costly one would block the line.
        if (price > left && !is_first) {
            break;
        }
        line_.take_first();
        debt_ += price - std::min(price, left);
        left -= std::min(price, left);
        for (const Faculty* faculty : agent.data().faculties) {
            faculty->cast_deferred_rays(agent, publish);
        }
        agent.rays.is_granted = std::exchange(agent.rays.is_asked, false) || agent.rays.is_granted;
        agent.rays.waiting_since = 0;
    }
    publish.counters.waits_for_rays += line_.size();
}

} // namespace wits::detail
