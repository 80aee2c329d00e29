#include "core/block_heap.hpp"

#include <algorithm>
#include <bit>
#include <new>

namespace wits::detail {

/// It starts each block, and an empty one that is never free ends each piece of memory.
struct alignas(BlockHeap::alignment) BlockHeap::Header {
    std::size_t size = 0;        ///< With this header.
    std::size_t size_before = 0; ///< Of the neighbor at the lower address, or 0 for none.
    Header* next_free = nullptr;
    Header** link_to_it = nullptr; ///< In its free list. It is null while the block is in use.

    std::byte* bytes() { return reinterpret_cast<std::byte*>(this); }
    static Header& at(std::byte* place) { return *std::launder(reinterpret_cast<Header*>(place)); }
};

namespace {

constexpr std::size_t smallest_block = 64;

/// No block in this list is smaller than the sizes that belong in the one before.
std::size_t list_for(std::size_t size) {
    const auto bits = static_cast<std::size_t>(std::bit_width(size));
    return 4 * (bits - 7) + (size >> (bits - 3) & 3U);
}

} // namespace

void BlockHeap::add_memory(std::span<std::byte> memory) {
    const std::size_t size = memory.size() / alignment * alignment - sizeof(Header);
    ::new (memory.data() + size) Header{};
    list_as_free(memory.data(), size, 0);
}

void* BlockHeap::take(std::size_t size) {
    size =
        std::max((size + sizeof(Header) + alignment - 1) / alignment * alignment, smallest_block);
    std::size_t list = list_for(size);
    while (list < list_count_ && (free_lists_[list] == nullptr || free_lists_[list]->size < size)) {
        ++list;
    }
    if (list >= list_count_) {
        return nullptr;
    }
    Header& block = *free_lists_[list];
    unlist(block);
    if (const std::size_t spare = block.size - size; spare >= smallest_block) {
        block.size = size;
        list_as_free(block.bytes() + size, spare, /*size_before=*/block.size);
    }
    used_bytes_ += block.size;
    return block.bytes() + sizeof(Header);
}

void BlockHeap::put_back(void* block) {
    Header* first = &Header::at(static_cast<std::byte*>(block) - sizeof(Header));
    std::size_t size = first->size;
    used_bytes_ -= size;
    if (Header& after = Header::at(first->bytes() + size); after.link_to_it != nullptr) {
        unlist(after);
        size += after.size;
    }
    if (Header& before = Header::at(first->bytes() - first->size_before);
        before.link_to_it != nullptr) {
        unlist(before);
        size += before.size;
        first = &before;
    }
    list_as_free(first->bytes(), size, first->size_before);
}

void BlockHeap::list_as_free(std::byte* place, std::size_t size, std::size_t size_before) {
    const std::size_t list = list_for(size);
    list_count_ = std::max(list_count_, list + 1);
    auto* block = ::new (place) Header{size, size_before, free_lists_[list], &free_lists_[list]};
    if (block->next_free != nullptr) {
        block->next_free->link_to_it = &block->next_free;
    }
    free_lists_[list] = block;
    Header::at(place + size).size_before = size;
    free_bytes_ += size;
}

void BlockHeap::unlist(Header& block) {
    *block.link_to_it = block.next_free;
    if (block.next_free != nullptr) {
        block.next_free->link_to_it = block.link_to_it;
    }
    block.link_to_it = nullptr;
    free_bytes_ -= block.size;
}

} // namespace wits::detail
