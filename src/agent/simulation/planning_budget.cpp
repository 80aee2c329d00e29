#include "agent/simulation/planning_budget.hpp"

#include "agent/faculties/faculty_service.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {

void PlanningBudget::begin_publish(const Publish& publish) {
    askers_.make_room(publish.agents);
    line_.reserve(publish.budgets.planning != unlimited ? publish.agents.capacity() : 0);
}

void PlanningBudget::serve(Publish& publish) {
    line_.clear();
    askers_.take_each(publish.agents, [&](AgentState& agent) {
        PlanningTurn& turn = agent.planning;
        debt_ += std::exchange(turn.overdraft, 0);
        if (turn.wanted > 0) {
            turn.waiting_since =
                turn.waiting_since == 0 ? publish.world.view().ticks() : turn.waiting_since;
            line_.add({turn.waiting_since, agent.id.index});
        }
    });
    const std::uint64_t repaid = std::min<std::uint64_t>(debt_, publish.budgets.planning);
    debt_ -= repaid;
    std::size_t left = publish.budgets.planning - static_cast<std::size_t>(repaid);
    // Most searches are short, and what they leave is lost. So in a long line a search gets little
    // at first, and then twice what it last used.
    constexpr std::size_t first_share = 4;
    const std::size_t even_share = left / std::max<std::size_t>(line_.size(), 1);
    while (!line_.empty() && left > 0) {
        PlanningTurn& turn = publish.agents.at(line_.take_first())->planning;
        const std::size_t share =
            std::max({even_share, first_share * turn.searches, 2 * std::size_t{turn.last_used},
                      std::size_t{turn.least}});
        turn.granted =
            static_cast<std::uint32_t>(std::min({std::size_t{turn.wanted}, share, left}));
        turn.waiting_since = 0;
        turn.wanted = 0;
        left -= turn.granted;
    }
    publish.counters.waits_for_planning += line_.size();
}

} // namespace wits::detail
