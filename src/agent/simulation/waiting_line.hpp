#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <tuple>
#include <vector>

namespace wits::detail {

/// The agents that want a share of one budget. The longest wait is first, and then the lowest id.
/// It is filled anew at each publish, and sorts only as far as it is served.
class WaitingLine {
public:
    struct Waiter {
        std::uint64_t since;     ///< A count of publishes.
        std::uint32_t index;     ///< Of its id.
        std::uint32_t group = 0; ///< Among equal waits, those of one group follow each other.

        friend auto operator<=>(const Waiter& a, const Waiter& b) {
            return std::tie(a.since, a.group, a.index) <=> std::tie(b.since, b.group, b.index);
        }
    };

    explicit WaitingLine(std::pmr::memory_resource* memory) : waiters_(memory) {}

    void reserve(std::size_t count) { waiters_.reserve(count); }
    void clear() { waiters_.clear(); }
    bool empty() const { return waiters_.empty(); }
    std::size_t size() const { return waiters_.size(); }

    void add(Waiter waiter) {
        waiters_.push_back(waiter);
        std::push_heap(waiters_.begin(), waiters_.end(), std::greater<>());
    }

    std::uint32_t first() const { return waiters_.front().index; }

    std::uint32_t take_first() {
        std::pop_heap(waiters_.begin(), waiters_.end(), std::greater<>());
        const std::uint32_t index = waiters_.back().index;
        waiters_.pop_back();
        return index;
    }

    /// Goes through all in order, and drops those for which `serve(index)` returns true.
    template <class Serve>
    void sift(Serve serve) {
        std::sort(waiters_.begin(), waiters_.end()); // A sorted list is a heap too.
        std::size_t kept = 0;
        for (const Waiter waiter : waiters_) {
            if (!serve(waiter.index)) {
                waiters_[kept++] = waiter;
            }
        }
        waiters_.resize(kept);
    }

private:
    std::pmr::vector<Waiter> waiters_;
};

} // namespace wits::detail
