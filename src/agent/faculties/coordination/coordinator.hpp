#pragma once

#include <wits/agent/coordination.hpp>
#include <wits/sense/detail/concerns.hpp>

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// One agent's claims and messages.
class Coordinator {
public:
    /// The claims take their room from `memory` at once, and the messages grow from `pool`.
    Coordinator(const Coordination& settings, std::pmr::memory_resource* memory,
                std::pmr::memory_resource* pool);

    ClaimStatus claim(Claim wanted);

    /// Joins the line, and leaves it again unless a task claims it by the end of the next decision.
    void claim_for_now(Claim wanted, bool is_free);

    const ClaimTicket* find(Claim wanted) const;
    void release(Claim held);
    void release_all();

    /// From here on, a ticket that is released lasts through one more decision. So the tasks that
    /// enter again after a reload find their claims still held.
    void begin_reload() { is_reloading_ = true; }

    std::span<ClaimTicket> tickets() { return tickets_; }

    /// Returns how many messages it dropped to stay within its room.
    std::size_t receive(const Event& event, double now, const Concerns& concerns);
    std::optional<Event> take(Tag kind);

    /// After each decision: drops old messages, and tickets that no task has taken up.
    void forget(double now);
    std::span<const Message> messages() const { return messages_; }

    void fields(Archive& archive);

private:
    std::size_t cut_messages(const Concerns& concerns);

    Coordination settings_;
    bool is_reloading_ = false; ///< It is not state, since a reload replaces the agent.
    std::pmr::vector<ClaimTicket> tickets_;
    std::pmr::vector<Message> messages_; ///< In the order in which each first came.
};

} // namespace wits::detail
