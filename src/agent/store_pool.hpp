#pragma once

#include "agent/simulation/callback_depth.hpp"
#include "core/block_heap.hpp"

#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <utility>

namespace wits::detail {

/// The memory that all of a simulation's growing stores share. Any thread may use it, and no result
/// depends on its state, since it never refuses.
///
/// It takes large chunks from the host, and each publish keeps a reserve of them free. The host's
/// allocator need not be safe on other threads, so if the reserve runs out on one, the chunk comes
/// from the global heap.
class StorePool final : public std::pmr::memory_resource {
public:
    /// Marks the time in which the simulation works, and on the calling thread alone.
    class SoleThread {
    public:
        explicit SoleThread(StorePool& pool) : pool_(pool) { pool_.has_sole_thread_ = true; }
        SoleThread(const SoleThread&) = delete;
        SoleThread& operator=(const SoleThread&) = delete;
        ~SoleThread() { pool_.has_sole_thread_ = false; }

    private:
        StorePool& pool_;
    };

    StorePool(std::pmr::memory_resource* host_memory, const CallbackDepth& callbacks)
        : host_memory_(host_memory), callbacks_(callbacks) {}
    StorePool(const StorePool&) = delete;
    StorePool& operator=(const StorePool&) = delete;
    ~StorePool() override;

    /// A store that grows through a call of the host's leaves its old block as it was, since the
    /// host may be looping over it. This frees those blocks, when spans are no longer valid.
    void free_retired_blocks();

    /// At the end of a publish: makes the reserve fit what the next updates are likely to take.
    /// With no agents left, it gives all its memory back.
    void top_up(std::size_t agents);

private:
    struct Chunk;
    struct RetiredBlock;

    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    void* take(std::size_t size);
    void add_chunk(std::size_t size);
    void free_chunks();

    std::pmr::memory_resource* host_memory_;
    const CallbackDepth& callbacks_;
    bool has_sole_thread_ = false;

    std::mutex mutex_; ///< For all that follows.
    BlockHeap heap_;
    Chunk* chunks_ = nullptr;
    RetiredBlock* retired_ = nullptr;
    std::size_t used_at_top_up_ = 0; ///< Bytes.
    std::size_t known_agents_ = 0;
};

} // namespace wits::detail
