#include "agent/store_pool.hpp"

#include <wits/core/assert.hpp>

#include <algorithm>
#include <new>

namespace wits::detail {
namespace {

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t least_reserve = 64 * kibibyte;
constexpr std::size_t reserve_for_new_agent = 2 * kibibyte;

} // namespace

/// It lies at the start of its own bytes.
struct alignas(BlockHeap::alignment) StorePool::Chunk {
    std::pmr::memory_resource* source;
    std::size_t size;
    Chunk* next;
};

struct StorePool::RetiredBlock {
    void* block;
    RetiredBlock* next;
};

StorePool::~StorePool() { free_chunks(); }

void StorePool::free_chunks() {
    while (chunks_ != nullptr) {
        Chunk* chunk = std::exchange(chunks_, chunks_->next);
        chunk->source->deallocate(chunk, chunk->size, BlockHeap::alignment);
    }
    heap_ = {};
    used_at_top_up_ = 0;
    known_agents_ = 0;
}

void* StorePool::do_allocate(std::size_t size, std::size_t alignment) {
    WITS_ASSERT(alignment <= BlockHeap::alignment, "a store's items are over-aligned");
    const std::lock_guard lock(mutex_);
    return take(size);
}

void StorePool::do_deallocate(void* block, std::size_t /*size*/, std::size_t /*alignment*/) {
    const std::lock_guard lock(mutex_);
    if (has_sole_thread_ || !callbacks_.is_idle()) {
        heap_.put_back(block);
    } else {
        retired_ = ::new (take(sizeof(RetiredBlock))) RetiredBlock{block, retired_};
    }
}

void StorePool::free_retired_blocks() {
    const std::lock_guard lock(mutex_);
    while (retired_ != nullptr) {
        RetiredBlock* note = std::exchange(retired_, retired_->next);
        heap_.put_back(note->block);
        heap_.put_back(note);
    }
}

void StorePool::top_up(std::size_t agents) {
    const std::lock_guard lock(mutex_);
    const std::size_t used = heap_.used_bytes();
    if (agents == 0) {
        if (used == 0 && chunks_ != nullptr) {
            free_chunks();
        }
        return;
    }
    const std::size_t growth = used - std::min(used, std::exchange(used_at_top_up_, used));
    const std::size_t new_agents = agents - std::min(agents, known_agents_);
    known_agents_ += new_agents;
    // Some of what is free lies in pieces that are too small to use.
    const std::size_t wanted =
        std::max({least_reserve, growth, new_agents * reserve_for_new_agent}) + used / 16;
    if (heap_.free_bytes() < wanted) {
        add_chunk(wanted - heap_.free_bytes());
    }
}

void* StorePool::take(std::size_t size) {
    if (void* block = heap_.take(size)) {
        return block;
    }
    add_chunk(BlockHeap::memory_for(size));
    return heap_.take(size);
}

/// A small pool triples, so that it soon settles, with room for the second copy that a reload
/// makes. A large one grows by a small share.
void StorePool::add_chunk(std::size_t size) {
    std::pmr::memory_resource* source =
        has_sole_thread_ || callbacks_.is_idle() ? host_memory_ : std::pmr::new_delete_resource();
    const std::size_t held = heap_.used_bytes() + heap_.free_bytes();
    size += std::max(std::clamp(2 * held, 256 * kibibyte, 4096 * kibibyte), held / 32);
    void* bytes = source->allocate(sizeof(Chunk) + size, BlockHeap::alignment);
    chunks_ = ::new (bytes) Chunk{source, sizeof(Chunk) + size, chunks_};
    heap_.add_memory({static_cast<std::byte*>(bytes) + sizeof(Chunk), size});
}

} // namespace wits::detail
