#include "agent/faculties/coordination/coordinator.hpp"

#include <wits/core/detail/time.hpp>

#include <algorithm>

namespace wits {

Result<void> Coordination::validate() const {
    if (claims > 256 || messages > 256) {
        return detail::invalid("claims and messages must each be at most 256");
    }
    if (!math::is_non_negative(message_duration)) {
        return detail::invalid("message_duration must be from 0 to 1e12 seconds");
    }
    return {};
}

namespace detail {

Coordinator::Coordinator(const Coordination& settings, std::pmr::memory_resource* memory)
    : settings_(settings), tickets_(memory), messages_(memory) {
    tickets_.reserve(settings.claims);
    messages_.reserve(settings.messages);
}

ClaimStatus Coordinator::claim(Claim wanted) {
    if (const ClaimTicket* ticket = find(wanted)) {
        return ticket->status();
    }
    if (wanted == Claim{} || tickets_.size() >= settings_.claims) {
        return ClaimStatus::refused;
    }
    tickets_.push_back({wanted});
    return ClaimStatus::asked;
}

const ClaimTicket* Coordinator::find(Claim wanted) const {
    const auto found = std::find_if(tickets_.begin(), tickets_.end(),
                                    [&](const ClaimTicket& each) { return each.claim == wanted; });
    return found != tickets_.end() ? &*found : nullptr;
}

void Coordinator::release(Claim held) {
    std::erase_if(tickets_, [&](const ClaimTicket& each) { return each.claim == held; });
}

bool Coordinator::receive(const Event& event, double now) {
    if (settings_.messages == 0) {
        return false;
    }
    if (messages_.size() >= settings_.messages) {
        messages_.erase(messages_.begin());
    }
    messages_.push_back({event, now});
    return true;
}

std::optional<Event> Coordinator::take(Tag kind) {
    const auto found = std::find_if(messages_.begin(), messages_.end(), [&](const Message& each) {
        return kind.empty() || each.event.kind == kind;
    });
    if (found == messages_.end()) {
        return std::nullopt;
    }
    const Event event = found->event;
    messages_.erase(found);
    return event;
}

void Coordinator::forget(double now) {
    std::erase_if(messages_, [&](const Message& each) {
        return has_elapsed(each.time, now, settings_.message_duration);
    });
}

void Coordinator::fields(Archive& archive) {
    archive(tickets_, messages_);
    // What a larger one wrote is cut to fit.
    if (tickets_.size() > settings_.claims || messages_.size() > settings_.messages) {
        inside(archive).note_cut();
    }
    if (tickets_.size() > settings_.claims) {
        tickets_.resize(settings_.claims);
    }
    if (messages_.size() > settings_.messages) {
        messages_.erase(messages_.begin(), messages_.end() - settings_.messages);
    }
}

} // namespace detail
} // namespace wits
