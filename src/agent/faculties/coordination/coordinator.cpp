#include "agent/faculties/coordination/coordinator.hpp"

#include <wits/core/detail/time.hpp>

#include "memory/ranking.hpp"

#include <algorithm>
#include <utility>

namespace wits {

Result<void> Coordination::validate() const {
    if (claims > 256 || messages > 4096) {
        return detail::invalid("claims must be at most 256, and messages at most 4096");
    }
    if (!math::is_non_negative(message_duration)) {
        return detail::invalid("message_duration must be from 0 to 1e12 seconds");
    }
    return {};
}

namespace detail {

Coordinator::Coordinator(const Coordination& settings, std::pmr::memory_resource* memory,
                         std::pmr::memory_resource* pool)
    : settings_(settings), tickets_(memory), messages_(pool) {
    tickets_.reserve(settings.claims);
}

ClaimStatus Coordinator::claim(Claim wanted) {
    for (ClaimTicket& ticket : tickets_) {
        if (ticket.claim == wanted) {
            // One that takes up a place takes its count too, which a reload may have changed.
            ticket.claim = std::exchange(ticket.decisions_left, 0) > 0 ? wanted : ticket.claim;
            return ticket.status();
        }
    }
    if (wanted == Claim{} || wanted.count == 0) {
        return ClaimStatus::refused;
    }
    if (tickets_.size() >= settings_.claims) {
        // A place in line that no running task waits for makes room.
        const auto spare = std::find_if(tickets_.begin(), tickets_.end(), [](const auto& each) {
            return each.decisions_left > 0 && each.status() == ClaimStatus::waiting;
        });
        if (spare == tickets_.end()) {
            return ClaimStatus::refused;
        }
        tickets_.erase(spare);
    }
    tickets_.push_back({wanted});
    return ClaimStatus::asked;
}

void Coordinator::claim_for_now(Claim wanted, bool is_free) {
    const ClaimTicket* earlier = find(wanted);
    const bool may_join = is_free || tickets_.size() < settings_.claims;
    if ((earlier != nullptr ? earlier->decisions_left > 0 : may_join) &&
        claim(wanted) != ClaimStatus::refused) {
        tickets_[static_cast<std::size_t>(find(wanted) - tickets_.data())].decisions_left = 2;
    }
}

const ClaimTicket* Coordinator::find(Claim wanted) const {
    const auto found = std::find_if(tickets_.begin(), tickets_.end(),
                                    [&](const ClaimTicket& each) { return each.claim == wanted; });
    return found != tickets_.end() ? &*found : nullptr;
}

void Coordinator::release(Claim held) {
    if (!is_reloading_) {
        std::erase_if(tickets_, [&](const ClaimTicket& each) { return each.claim == held; });
    }
}

void Coordinator::release_all() {
    for (ClaimTicket& ticket : tickets_) {
        ticket.decisions_left = 1;
    }
    if (!is_reloading_) {
        tickets_.clear();
    }
}

/// A message with a value may be an amount that adds up, and the host's may be a list of orders, so
/// neither is ever a repeat. One about no subject repeats another only at the same position.
std::size_t Coordinator::receive(const Event& event, double now, const Concerns& concerns) {
    const auto is_repeated = [&](const Message& earlier) {
        const Event& other = earlier.event;
        return other.sender == event.sender && other.kind == event.kind && other.value == 0 &&
               other.subject == event.subject &&
               (event.subject || other.position == event.position);
    };
    const auto earlier = event.sender && event.value == 0
                             ? std::find_if(messages_.begin(), messages_.end(), is_repeated)
                             : messages_.end();
    if (earlier != messages_.end()) {
        *earlier = {event, now, earlier->repeats + (earlier->repeats < UINT32_MAX ? 1 : 0)};
        return 0;
    }
    messages_.push_back({event, now});
    return cut_messages(concerns);
}

/// A kind that is rare among the messages is stronger than a common one, even if no task has asked
/// for it yet.
std::size_t Coordinator::cut_messages(const Concerns& concerns) {
    if (messages_.size() <= settings_.messages) {
        return 0;
    }
    ScratchList<Tag, 512> kinds(memory_of(messages_));
    for (const Message& message : messages_) {
        kinds.push_back(message.event.kind);
    }
    std::sort(kinds.begin(), kinds.end());
    return cut_to_room(messages_, settings_.messages, concerns, [&](const Message& message) {
        const auto [first, end] = std::equal_range(kinds.begin(), kinds.end(), message.event.kind);
        return Contender{.subject = message.event.subject,
                         .tags = {&message.event.kind, 1},
                         .is_current = true,
                         .aptness = message.time,
                         .strength = -static_cast<double>(end - first),
                         .tie_break = message.time};
    });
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
    std::erase_if(tickets_, [](const ClaimTicket& each) { return each.decisions_left == 1; });
    for (ClaimTicket& ticket : tickets_) {
        ticket.decisions_left = ticket.decisions_left > 0 ? 1 : 0;
    }
    std::erase_if(messages_, [&](const Message& each) {
        return has_elapsed(each.time, now, settings_.message_duration);
    });
    shrink_if_sparse(messages_);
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
        cut_messages({});
    }
}

} // namespace detail
} // namespace wits
