#include "agent/simulation/mail.hpp"

#include <algorithm>

namespace wits::detail {

Mail::Mail(const AgentTable& agents, std::pmr::memory_resource* memory)
    : agents_(agents), left_behind_(memory), senders_(memory), pending_(memory), taken_(memory) {
    constexpr std::size_t usual_requests_left = 8; // So that removing a few allocates nothing.
    left_behind_.reserve(usual_requests_left);
    taken_.reserve(usual_requests_left);
}

void Mail::make_room() {
    senders_.make_room(agents_);
    pending_.reserve(256 + 2 * agents_.capacity());
}

void Mail::keep_requests_of(const AgentState& agent) {
    for (const Request& request : agent.outbox) {
        left_behind_.push_back({agent.id, request});
    }
}

/// Requests stay in their outboxes unless an agent goes. Then all are taken out first, so that two
/// agents who remove each other both succeed.
void Mail::collect() {
    bool removes_an_agent = false;
    const auto add_outbox = [&](AgentState& agent) {
        for (Request& request : agent.outbox) {
            pending_.push_back({agent.id, &request});
            removes_an_agent = removes_an_agent || (request.kind == Request::Kind::removal &&
                                                    agents_.find(request.target) != nullptr);
        }
    };
    if (agents_.has_changed()) {
        agents_.for_each(add_outbox);
    } else {
        senders_.take_each(agents_, add_outbox);
    }
    if (removes_an_agent || !left_behind_.empty()) {
        take_out_of_outboxes();
    }
}

void Mail::take_out_of_outboxes() {
    taken_.swap(left_behind_);
    for (const PendingRequest& each : pending_) {
        taken_.push_back({each.sender, *each.request});
    }
    clear_outboxes();
    pending_.clear();
    for (SignedRequest& each : taken_) {
        pending_.push_back({each.sender, &each.request});
    }
}

void Mail::clear_outboxes() {
    for (const PendingRequest& each : pending_) {
        agents_.at(each.sender.index)->outbox.clear();
    }
}

void Mail::deliver_messages(const World& world) const {
    for (const PendingRequest& each : pending_) {
        Request& request = *each.request;
        request.message.sender = each.sender;
        const auto deliver = [&](EntityId id) {
            if (AgentState* agent = agents_.find(id)) {
                agent->receive(request.message);
            }
        };
        const auto deliver_to_team = [&](EntityId id, const Entity& entity) {
            if (id != each.sender && entity.team == request.entity.team) {
                deliver(id);
            }
        };
        if (request.kind == Request::Kind::message) {
            deliver(request.target);
        } else if (request.kind == Request::Kind::broadcast) {
            world.view().for_each_within(request.entity.position, request.amount, deliver_to_team);
        }
    }
}

void Mail::finish() {
    if (taken_.empty()) {
        clear_outboxes();
    }
    pending_.clear();
    taken_.clear();
}

} // namespace wits::detail
