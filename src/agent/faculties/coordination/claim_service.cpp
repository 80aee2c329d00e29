#include "agent/faculties/coordination/claim_service.hpp"

#include "agent/simulation/agent_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace wits::detail {

bool ClaimService::has_room(Claim claim, EntityId asker) const {
    auto place = std::partition_point(lines_.begin(), lines_.end(),
                                      [&](const PlaceInLine& each) { return each.claim < claim; });
    std::uint32_t others = 0;
    for (; place != lines_.end() && place->claim == claim && others < claim.count; ++place) {
        others += place->agent != asker ? 1U : 0U;
    }
    return others < claim.count;
}

std::uint32_t ClaimService::others_in_line(Claim claim, EntityId asker) const {
    const auto first = std::partition_point(
        lines_.begin(), lines_.end(), [&](const PlaceInLine& each) { return each.claim < claim; });
    const auto end = std::partition_point(
        first, lines_.end(), [&](const PlaceInLine& each) { return each.claim == claim; });
    return static_cast<std::uint32_t>(
        std::count_if(first, end, [&](const PlaceInLine& each) { return each.agent != asker; }));
}

void ClaimService::begin_publish(Publish& publish) {
    if (!publish.have_agents_changed) {
        return;
    }
    most_tickets_ = 0;
    publish.agents.for_each([&](const AgentState& agent) {
        if (const Coordination* settings = agent.data().settings_of<CoordinationFaculty>()) {
            most_tickets_ += settings->claims;
        }
    });
    if (most_tickets_ > entries_.capacity()) {
        entries_.reserve(2 * most_tickets_);
    }
    lines_.clear();
    lines_.reserve(entries_.capacity());
    last_count_.reset();
}

/// The lines stand as they are unless a ticket has come or gone.
void ClaimService::deliver(Publish& publish) {
    if (most_tickets_ == 0) {
        return;
    }
    const bool has_new_tickets = collect_tickets(publish);
    if (std::exchange(last_count_, entries_.size()) != entries_.size() || has_new_tickets) {
        line_up(publish.agents);
    }
}

void ClaimService::list_parts(PartVisitor& parts) {
    parts.add({.name = "claim lines", .is_minor = true}, lines_);
}

/// Returns whether any is new.
bool ClaimService::collect_tickets(const Publish& publish) {
    entries_.clear();
    bool has_new_tickets = false;
    publish.agents.for_each([&](AgentState& agent) {
        Coordinator* coordinator = agent.states.find<CoordinationFaculty>();
        if (coordinator == nullptr) {
            return;
        }
        for (ClaimTicket& ticket : coordinator->tickets()) {
            if (ticket.since == 0) {
                ticket.since = publish.world.view().ticks();
                has_new_tickets = true;
                agent.schedule.wake();
            }
            entries_.push_back({&ticket, agent.id});
        }
    });
    return has_new_tickets;
}

/// By longest wait, and then by id. An agent that moves up gets to decide.
void ClaimService::line_up(const AgentTable& agents) {
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.ticket->claim, a.ticket->since, a.agent) <
               std::tie(b.ticket->claim, b.ticket->since, b.agent);
    });
    lines_.clear();
    const ClaimTicket* previous = nullptr;
    for (const Entry& entry : entries_) {
        const bool follows = previous != nullptr && previous->claim == entry.ticket->claim;
        const std::uint32_t ahead = follows ? previous->ahead + 1 : 0;
        if (std::exchange(entry.ticket->ahead, ahead) != ahead) {
            agents.at(entry.agent.index)->schedule.wake();
        }
        lines_.push_back({entry.ticket->claim, entry.agent});
        previous = entry.ticket;
    }
}

std::shared_ptr<FacultyService> make_coordination_service(const SimulationSettings& settings) {
    return make_service<ClaimService>(settings, settings.host.memory);
}

} // namespace wits::detail
