#pragma once

#include "agent/request.hpp"
#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/agent_table.hpp"

#include <algorithm>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Gathers the requests from the agents' outboxes for a publish, and delivers the messages among
/// them. The requests of an agent that is removed are still carried out.
class Mail {
public:
    Mail(const AgentTable& agents, std::pmr::memory_resource* memory);

    /// After agents have come or gone, so that a usual tick allocates nothing.
    void make_room();

    /// From any thread, for an agent that it has just updated or stopped.
    void note_outbox(const AgentState& agent) {
        if (agent.hot->is_published && !agent.outbox.empty() && !agents_.has_changed()) {
            senders_.mark(agent);
        }
    }

    /// For an agent that is about to be destroyed.
    void keep_requests_of(const AgentState& agent);

    // A publish calls these in this order.
    void collect();
    std::span<const PendingRequest> pending() const { return pending_; }
    void deliver_messages(const World& world) const;
    void finish();

    /// Calls `visit(Request&)` for each one that waits for the next publish, in a fixed order.
    template <class Visit>
    void for_each_waiting(Visit visit) {
        for (SignedRequest& each : left_behind_) {
            visit(each.request);
        }
        agents_.for_each([&](AgentState& agent) {
            std::for_each(agent.outbox.begin(), agent.outbox.end(), visit);
        });
    }

    void list_parts(PartVisitor& parts) { parts.add({"requests"}, left_behind_); }

private:
    /// A request outside its sender's outbox.
    struct SignedRequest {
        EntityId sender;
        Request request;
        void fields(Archive& archive) { archive(sender, request); }
    };

    void take_out_of_outboxes();
    void clear_outboxes();

    const AgentTable& agents_;
    std::pmr::vector<SignedRequest> left_behind_; ///< By agents that were removed.
    AgentMarks senders_; ///< Unused while the agents have changed, since all are then visited.

    // For one publish. The pending requests are all in outboxes, or else all in `taken_`.
    std::pmr::vector<PendingRequest> pending_;
    std::pmr::vector<SignedRequest> taken_;
};

} // namespace wits::detail
