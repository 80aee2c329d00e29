#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

namespace wits::detail {

inline Result<void> validate(const Event& event) {
    if (!math::is_valid(event.position) || !math::is_valid(event.value)) {
        return invalid("an event's position and value cannot be NaN, infinite or beyond 1e12");
    }
    return {};
}

/// The queue of events in an owner's block. It takes no room unless some task listens.
/// Those that are waiting when a tick begins are offered for that tick, and then dropped.
class Mailbox {
public:
    void listen(Tag kind) {
        if (!listens_for(kind)) {
            kinds_.push_back(kind);
        }
    }

    bool listens_for(Tag kind) const {
        return std::find(kinds_.begin(), kinds_.end(), kind) != kinds_.end();
    }

    bool exists() const { return !kinds_.empty(); }

    /// Takes its place at the end of a block of `size` bytes, and returns the new size.
    std::size_t lay_out(std::size_t size, std::size_t capacity) {
        capacity_ = capacity;
        offset_ = (size + alignof(Event) - 1) / alignof(Event) * alignof(Event);
        return exists() ? offset_ + sizeof(Counts) + room() * sizeof(Event) : size;
    }

    void initialize(std::byte* block) const {
        if (exists()) {
            ::new (block + offset_) Counts{};
            std::uninitialized_value_construct_n(slots(block), room());
        }
    }

    Result<void> post(std::byte* block, const Event& event) const {
        if (!listens_for(event.kind)) {
            return Error::literal(ErrorCode::not_found, "no task listens for events of this kind");
        }
        if (auto valid = validate(event); !valid) {
            return valid;
        }
        Counts& counts = counts_in(block);
        const auto is_alike = [&](const Event& other) { return other.kind == event.kind; };
        Event* end = slots(block) + counts.held;
        const bool is_repeat = std::any_of(slots(block) + counts.offered, end, is_alike);
        if (counts.held == room() || (counts.held >= capacity_ && is_repeat)) {
            return Error::literal(ErrorCode::over_limit,
                                  "too many events are waiting; raise `queued_events`");
        }
        *end = event;
        ++counts.held;
        return {};
    }

    void begin_tick(std::byte* block) const { counts_in(block).offered = counts_in(block).held; }

    std::span<const Event> offered(std::byte* block) const {
        return exists() ? std::span<const Event>(slots(block), counts_in(block).offered)
                        : std::span<const Event>();
    }

    std::span<const Event> held(std::byte* block) const {
        return exists() ? std::span<const Event>(slots(block), counts_in(block).held)
                        : std::span<const Event>();
    }

    void end_tick(std::byte* block) const {
        Counts& counts = counts_in(block);
        if (counts.offered > 0) {
            std::copy(slots(block) + counts.offered, slots(block) + counts.held, slots(block));
            counts = {counts.held - counts.offered, 0};
        }
    }

    void archive(Archive& archive, std::byte* block) const {
        if (!exists()) {
            return;
        }
        std::uint32_t& held = counts_in(block).held;
        archive(held);
        if (held > room()) {
            held = 0;
            archive.reject();
        }
        for (std::uint32_t i = 0; i < held; ++i) {
            archive(slots(block)[i]);
        }
    }

private:
    /// The events follow it. With GLM's aligned vectors they need 16 bytes.
    struct alignas(Event) Counts {
        std::uint32_t held = 0;
        std::uint32_t offered = 0; ///< The first ones. It is zero between ticks.
    };

    /// The first of each kind always fits, both among the offered ones and among the waiting.
    std::size_t room() const { return capacity_ + 2 * kinds_.size(); }

    Counts& counts_in(std::byte* block) const {
        return *std::launder(reinterpret_cast<Counts*>(block + offset_));
    }
    Event* slots(std::byte* block) const {
        return reinterpret_cast<Event*>(block + offset_ + sizeof(Counts));
    }

    std::vector<Tag> kinds_;
    std::size_t capacity_ = 0;
    std::size_t offset_ = 0;
};

} // namespace wits::detail
