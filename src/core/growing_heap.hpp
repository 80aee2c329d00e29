#pragma once

#include "core/block_heap.hpp"

#include <algorithm>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Memory for caches that are filled on demand. It takes a few large chunks from upstream and keeps
/// them, so that filling or mending an entry seldom allocates. It belongs to one thread at a time.
class GrowingHeap final : public std::pmr::memory_resource {
public:
    explicit GrowingHeap(std::pmr::memory_resource* upstream) : chunks_(upstream) {}
    GrowingHeap(const GrowingHeap&) = delete;
    GrowingHeap& operator=(const GrowingHeap&) = delete;

    ~GrowingHeap() override {
        for (const std::span<std::byte> chunk : chunks_) {
            upstream()->deallocate(chunk.data(), chunk.size(), BlockHeap::alignment);
        }
    }

    /// Makes it hold at least this many bytes in all.
    void reserve(std::size_t bytes) {
        if (bytes > size_) {
            add_chunk(bytes - size_);
        }
    }

private:
    std::pmr::memory_resource* upstream() const { return chunks_.get_allocator().resource(); }

    void add_chunk(std::size_t least) {
        constexpr std::size_t page = 4096;
        const std::size_t size = (least + page - 1) / page * page;
        void* memory = upstream()->allocate(size, BlockHeap::alignment);
        heap_.add_memory(chunks_.emplace_back(static_cast<std::byte*>(memory), size));
        size_ += size;
    }

    void* do_allocate(std::size_t size, std::size_t /*alignment*/) override {
        if (void* block = heap_.take(size)) {
            return block;
        }
        add_chunk(std::max(BlockHeap::memory_for(size), size_ / 4));
        return heap_.take(size);
    }

    void do_deallocate(void* block, std::size_t /*size*/, std::size_t /*alignment*/) override {
        heap_.put_back(block);
    }

    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    BlockHeap heap_;
    std::pmr::vector<std::span<std::byte>> chunks_;
    std::size_t size_ = 0;
};

} // namespace wits::detail
