#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <compare>
#include <cstdint>

namespace wits {

/// Lets an agent hold claims and keep messages. It can have up to 256 and 4,096.
struct Coordination {
    std::uint32_t claims = 4;     ///< Held or awaited at once.
    std::uint32_t messages = 256; ///< Beyond this, the least important goes.
    float message_duration = 10;  ///< Seconds after it came, unless it is taken sooner.

    Result<void> validate() const;
};

/// Something that only so many agents at a time may have: an entity, a named role, or a named part
/// of an entity. The entity need not exist.
struct Claim {
    EntityId thing{};
    Tag name{};
    /// How many may hold it at once. Two claims that differ only in this are the same claim.
    std::uint32_t count = 1;

    friend bool operator==(const Claim& a, const Claim& b) { return (a <=> b) == 0; }
    friend std::strong_ordering operator<=>(const Claim& a, const Claim& b) {
        return a.thing != b.thing ? a.thing <=> b.thing : a.name <=> b.name;
    }

    void fields(Archive& archive) {
        archive(thing, name);
        archive.field("count", count);
    }
};

/// Where an agent stands with a Claim.
enum class ClaimStatus : std::uint8_t {
    none,    ///< It is not asked for.
    asked,   ///< The next publish will answer.
    waiting, ///< Others hold it. It passes on by longest wait, and then by id.
    held,
    refused, ///< The claim is empty, or there is no room for it. Raise Coordination::claims.
};

/// An agent's place in the line for a claim.
struct ClaimTicket {
    Claim claim{};
    std::uint64_t since = 0; ///< The publish that first saw it, or 0 until then.
    std::uint32_t ahead = 0; ///< How many agents hold it or will get it first.
    /// For a ticket that no running task answers for: the decisions that it may still outlast.
    std::uint8_t decisions_left = 0;

    ClaimStatus status() const {
        if (since == 0) {
            return ClaimStatus::asked;
        }
        return ahead < claim.count ? ClaimStatus::held : ClaimStatus::waiting;
    }

    void fields(Archive& archive) {
        archive(claim, since, ahead);
        archive.field("decisions_left", decisions_left);
    }
};

/// An event that an agent was sent, and keeps.
struct Message {
    Event event{};
    double time = 0; ///< When it came, on the receiver's clock.
    /// How many it has replaced: those of its kind and subject from the same agent, with no value.
    std::uint32_t repeats = 0;

    void fields(Archive& archive) {
        archive(event, time);
        archive.field("repeats", repeats);
    }
};

} // namespace wits
