#pragma once

#include <wits/agent/coordination.hpp>

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// One agent's claims and messages. It allocates only when it is made.
class Coordinator {
public:
    Coordinator(const Coordination& settings, std::pmr::memory_resource* memory);

    ClaimStatus claim(Claim wanted);
    const ClaimTicket* find(Claim wanted) const;
    void release(Claim held);
    void release_all() { tickets_.clear(); }
    std::span<ClaimTicket> tickets() { return tickets_; }

    /// False if it keeps no messages.
    bool receive(const Event& event, double now);
    std::optional<Event> take(Tag kind);
    void forget(double now);
    std::span<const Message> messages() const { return messages_; }

    void fields(Archive& archive);

private:
    Coordination settings_;
    std::pmr::vector<ClaimTicket> tickets_;
    std::pmr::vector<Message> messages_; ///< Oldest first.
};

} // namespace wits::detail
