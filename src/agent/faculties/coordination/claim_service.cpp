#include "agent/faculties/coordination/coordination_faculty.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/simulation/agent_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

namespace wits::detail {
namespace {

/// Lines up the agents that want each claim. The tickets live in the agents, so a claim is gone
/// when its holder is, and there is nothing here to snapshot.
class ClaimService final : public FacultyService {
public:
    explicit ClaimService(std::pmr::memory_resource* memory) : entries_(memory) {}

private:
    struct Entry {
        ClaimTicket* ticket;
        EntityId agent;
    };

    void begin_publish(Publish& publish) override {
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
        last_count_.reset();
    }

    /// The lines stand as they are unless a ticket has come or gone.
    void deliver(Publish& publish) override {
        if (most_tickets_ == 0) {
            return;
        }
        const bool has_new_tickets = collect_tickets(publish);
        if (std::exchange(last_count_, entries_.size()) != entries_.size() || has_new_tickets) {
            line_up(publish.agents);
        }
    }

    /// Returns whether any is new.
    bool collect_tickets(const Publish& publish) {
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
    void line_up(const AgentTable& agents) {
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
            return std::tie(a.ticket->claim, a.ticket->since, a.agent) <
                   std::tie(b.ticket->claim, b.ticket->since, b.agent);
        });
        const ClaimTicket* previous = nullptr;
        for (const Entry& entry : entries_) {
            const bool follows = previous != nullptr && previous->claim == entry.ticket->claim;
            const std::uint32_t ahead = follows ? previous->ahead + 1 : 0;
            if (std::exchange(entry.ticket->ahead, ahead) != ahead) {
                agents.at(entry.agent.index)->schedule.wake();
            }
            previous = entry.ticket;
        }
    }

    std::pmr::vector<Entry> entries_;
    std::size_t most_tickets_ = 0;
    std::optional<std::size_t> last_count_; ///< Empty if the tickets may have been replaced.
};

} // namespace

std::shared_ptr<FacultyService> make_coordination_service(const SimulationSettings& settings) {
    return make_service<ClaimService>(settings, settings.host.memory);
}

} // namespace wits::detail
