#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

inline Result<void> validate(const Event& event) {
    if (!math::is_valid(event.position) || !math::is_valid(event.value)) {
        return invalid("an event's position and value cannot be NaN, infinite or beyond 1e12");
    }
    return {};
}

/// The queue of events of each owner of one decider. It takes no room unless some task listens.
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

    /// For a decider whose tasks may be paused. See hold().
    void allow_holding() { can_hold_ = true; }

    /// Takes its place at the end of a block of `size` bytes, and returns the new size.
    std::size_t lay_out(std::size_t size, std::size_t capacity) {
        capacity_ = capacity;
        offset_ = size;
        return exists() ? offset_ + sizeof(void*) : size;
    }

    /// With a `pool`, the queue grows from that as it fills. Otherwise it takes all its room now.
    void initialize(std::byte* block, std::pmr::memory_resource& memory,
                    std::pmr::memory_resource* pool) const {
        if (!exists()) {
            return;
        }
        auto* queue = std::pmr::polymorphic_allocator<>(&memory).new_object<Queue>(
            pool != nullptr ? pool : &memory);
        if (pool == nullptr) {
            queue->offered.reserve(room());
            queue->waiting.reserve(room());
            if (can_hold_) {
                queue->held.reserve(room());
            }
        }
        void* address = queue;
        std::memcpy(block + offset_, static_cast<void*>(&address), sizeof address);
    }

    void release(std::byte* block, std::pmr::memory_resource& memory) const {
        if (exists()) {
            std::pmr::polymorphic_allocator<>(&memory).delete_object(&queue_in(block));
        }
    }

    Result<void> post(std::byte* block, const Event& event) const {
        if (!listens_for(event.kind)) {
            return Error::literal(ErrorCode::not_found, "no task listens for events of this kind");
        }
        if (auto valid = validate(event); !valid) {
            return valid;
        }
        EventList& waiting = queue_in(block).waiting;
        const std::size_t held = queue_in(block).offered.size() + waiting.size();
        const auto is_alike = [&](const Event& other) { return other.kind == event.kind; };
        if (held >= room() ||
            (held >= capacity_ && std::any_of(waiting.begin(), waiting.end(), is_alike))) {
            return Error::literal(ErrorCode::over_limit,
                                  "too many events are waiting; raise `queued_events`");
        }
        waiting.push_back(event);
        return {};
    }

    void begin_tick(std::byte* block) const {
        Queue& queue = queue_in(block);
        if (!queue.waiting.empty()) {
            queue.offered.swap(queue.waiting);
        }
    }

    std::span<const Event> offered(std::byte* block) const {
        return exists() ? queue_in(block).offered : std::span<const Event>();
    }

    std::span<const Event> waiting(std::byte* block) const {
        return exists() ? queue_in(block).waiting : std::span<const Event>();
    }

    void end_tick(std::byte* block) const { queue_in(block).offered.clear(); }

    /// Keeps events for a task that is paused. As in the queue, the first of each kind always fits.
    void hold(std::byte* block, std::span<const Event> events) const {
        for (const Event& event : events) {
            EventList& held = queue_in(block).held;
            const auto is_alike = [&](const Event& other) { return other.kind == event.kind; };
            if (held.size() < capacity_ || std::none_of(held.begin(), held.end(), is_alike)) {
                held.push_back(event);
            }
        }
    }

    bool holds_any(std::byte* block) const { return exists() && !queue_in(block).held.empty(); }

    /// Puts the held events on offer, until the next call.
    void swap_held(std::byte* block) const {
        if (exists()) {
            queue_in(block).offered.swap(queue_in(block).held);
        }
    }

    void drop_held(std::byte* block) const {
        if (exists()) {
            queue_in(block).held.clear();
        }
    }

    void archive(Archive& archive, std::byte* block) const {
        if (exists()) {
            archive_list(archive, queue_in(block).waiting);
        }
        if (exists() && can_hold_) {
            archive_list(archive, queue_in(block).held);
        }
    }

private:
    /// There are two lists, so that a task can send events while it loops over the offered ones.
    struct Queue {
        explicit Queue(std::pmr::memory_resource* memory)
            : offered(memory), waiting(memory), held(memory) {}

        EventList offered; ///< It is empty between ticks.
        EventList waiting;
        EventList held;
    };

    void archive_list(Archive& archive, EventList& events) const {
        auto count = static_cast<std::uint32_t>(events.size());
        archive(count);
        if (count > room()) {
            count = 0;
            archive.reject();
        }
        events.resize(count);
        for (Event& event : events) {
            archive(event);
        }
    }

    /// The first of each kind always fits, both among the offered ones and among the waiting.
    std::size_t room() const { return capacity_ + 2 * kinds_.size(); }

    /// The block holds its address.
    Queue& queue_in(std::byte* block) const {
        void* address = nullptr;
        std::memcpy(static_cast<void*>(&address), block + offset_, sizeof address);
        return *static_cast<Queue*>(address);
    }

    std::vector<Tag> kinds_;
    std::size_t capacity_ = 0;
    std::size_t offset_ = 0;
    bool can_hold_ = false;
};

} // namespace wits::detail
