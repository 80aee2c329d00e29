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
    const ClaimTicket* find(Claim wanted) const;
    void release(Claim held);
    void release_all() { tickets_.clear(); }
    std::span<ClaimTicket> tickets() { return tickets_; }

    /// Returns how many messages it dropped to stay within its room.
    std::size_t receive(const Event& event, double now, const Concerns& concerns);
    std::optional<Event> take(Tag kind);
    void forget(double now);
    std::span<const Message> messages() const { return messages_; }

    void fields(Archive& archive);

private:
    std::size_t cut_messages(const Concerns& concerns);

    Coordination settings_;
    std::pmr::vector<ClaimTicket> tickets_;
    std::pmr::vector<Message> messages_; ///< In the order in which each first came.
};

} // namespace wits::detail
