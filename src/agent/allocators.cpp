#include "agent/allocators.hpp"

#include <wits/core/assert.hpp>
#include <wits/core/detail/platform.hpp>

#include <algorithm>
#include <functional>
#include <new>

namespace wits::detail {
namespace {

constexpr std::size_t block_alignment = max_state_alignment;

/// They start small, for a simulation of a few agents.
std::size_t blocks_in_chunk(std::size_t chunk) {
    return std::size_t{1} << std::min<std::size_t>(chunk, 7);
}

} // namespace

void* Slab::do_allocate(std::size_t size, std::size_t alignment) {
    block_size_ = in_use_ == 0 ? size : block_size_;
    WITS_ASSERT(size == block_size_ && alignment <= block_alignment, "a slab holds one type");
    if (free_ == nullptr) {
        const std::size_t count = blocks_in_chunk(chunks_.size());
        void* chunk =
            chunks_.get_allocator().resource()->allocate(count * block_size_, block_alignment);
        chunks_.push_back(chunk);
        for (std::size_t i = count; i-- > 0;) {
            free_ = ::new (static_cast<std::byte*>(chunk) + i * block_size_) FreeBlock{free_};
        }
    }
    FreeBlock* block = free_;
    free_ = block->next;
    ++in_use_;
    return block;
}

void Slab::do_deallocate(void* block, std::size_t /*size*/, std::size_t /*alignment*/) {
    free_ = ::new (block) FreeBlock{free_};
    if (--in_use_ > 0) {
        return;
    }
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
        chunks_.get_allocator().resource()->deallocate(chunks_[i], blocks_in_chunk(i) * block_size_,
                                                       block_alignment);
    }
    chunks_.clear();
    free_ = nullptr;
}

Arena::Arena(std::size_t size, std::pmr::memory_resource* upstream)
    : upstream_(upstream),
      block_(size > 0 ? static_cast<std::byte*>(upstream->allocate(size, block_alignment))
                      : nullptr),
      size_(size) {}

Arena::~Arena() {
    if (block_ != nullptr) {
        upstream_->deallocate(block_, size_, block_alignment);
    }
}

void* Arena::do_allocate(std::size_t size, std::size_t alignment) {
    if (alignment > block_alignment || size == 0) {
        return upstream_->allocate(size, alignment);
    }
    const std::size_t start = (wanted_ + alignment - 1) / alignment * alignment;
    wanted_ = start + size;
    return wanted_ <= size_ ? block_ + start : upstream_->allocate(size, alignment);
}

void Arena::do_deallocate(void* part, std::size_t size, std::size_t alignment) {
    const std::less<const void*> precedes;
    if (precedes(part, block_) || !precedes(part, block_ + size_)) {
        upstream_->deallocate(part, size, alignment);
    }
}

} // namespace wits::detail
