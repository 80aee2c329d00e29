#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// A search's frontier: a binary heap that gives the lowest priority first and, among equals, the
/// node that was found last. The order is total, so it does not depend on the heap's history.
template <class Cost>
class OpenList {
public:
    struct Entry {
        Cost priority{};
        std::uint32_t record = 0;
    };

    explicit OpenList(std::pmr::memory_resource* memory) : heap_(memory) {}

    void reserve(std::size_t capacity) { heap_.reserve(capacity); }
    bool is_full() const { return heap_.size() == heap_.capacity(); }
    bool empty() const { return heap_.empty() && !has_front_; }

    void clear() {
        heap_.clear();
        has_front_ = false;
    }

    void push(Entry entry) {
        if (!has_front_) {
            front_ = entry;
            has_front_ = true;
            return;
        }
        if (precedes(entry, front_)) {
            std::swap(entry, front_);
        }
        heap_.emplace_back();
        sift_up(heap_.size() - 1, entry);
    }

    Entry pop() {
        if (has_front_ && (heap_.empty() || precedes(front_, heap_.front()))) {
            has_front_ = false;
            return front_;
        }
        const Entry first = heap_.front();
        if (has_front_) {
            has_front_ = false;
            replace_first(front_);
        } else {
            const Entry last = heap_.back();
            heap_.pop_back();
            if (!heap_.empty()) {
                replace_first(last);
            }
        }
        return first;
    }

private:
    static bool precedes(const Entry& a, const Entry& b) {
        // Written without && and ||, whose branches would be mispredicted half of the time.
        const auto lower = static_cast<int>(a.priority < b.priority);
        const auto tied = static_cast<int>(a.priority == b.priority);
        const auto newer = static_cast<int>(a.record > b.record);
        return (lower | (tied & newer)) != 0;
    }

    void sift_up(std::size_t hole, Entry entry) {
        while (hole > 0 && precedes(entry, heap_[(hole - 1) / 2])) {
            heap_[hole] = heap_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        heap_[hole] = entry;
    }

    /// Sinks the hole to the bottom first, which takes one comparison a level instead of two.
    void replace_first(Entry entry) {
        const std::size_t size = heap_.size();
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size) {
                child += static_cast<std::size_t>(precedes(heap_[child + 1], heap_[child]));
            }
            heap_[hole] = heap_[child];
            hole = child;
        }
        sift_up(hole, entry);
    }

    std::pmr::vector<Entry> heap_;
    /// The best entry since the last pop. It is often the next one out, and then skips the heap.
    Entry front_{};
    bool has_front_ = false;
};

} // namespace wits::detail
