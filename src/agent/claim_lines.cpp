#include "agent/claim_lines.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace wits::detail {

void ClaimLines::serve(std::span<const Owned<AgentState>> agents, std::uint64_t tick) {
    entries_.clear();
    std::size_t most = 0;
    bool has_news = false;
    for (const Owned<AgentState>& agent : agents) {
        if (!agent || !agent->coordinator) {
            continue;
        }
        most += agent->data().coordination->claims;
        if (most > entries_.capacity()) {
            entries_.reserve(2 * most);
        }
        for (ClaimTicket& ticket : agent->coordinator->tickets()) {
            if (ticket.since == 0) {
                ticket.since = tick;
                has_news = true;
                agent->pace.wake();
            }
            entries_.push_back({&ticket, agent->id});
        }
    }
    if (std::exchange(last_count_, entries_.size()) == entries_.size() && !has_news) {
        return;
    }

    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.ticket->claim, a.ticket->since, a.agent) <
               std::tie(b.ticket->claim, b.ticket->since, b.agent);
    });
    const ClaimTicket* previous = nullptr;
    for (const Entry& entry : entries_) {
        const bool follows = previous != nullptr && previous->claim == entry.ticket->claim;
        const std::uint32_t ahead = follows ? previous->ahead + 1 : 0;
        if (std::exchange(entry.ticket->ahead, ahead) != ahead) {
            agents[entry.agent.index]->pace.wake();
        }
        previous = entry.ticket;
    }
}

} // namespace wits::detail
