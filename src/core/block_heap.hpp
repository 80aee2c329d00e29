#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace wits::detail {

/// Divides the memory that it is given into blocks of any size, and joins neighbors that come back.
/// The standard pools keep each freed block for its own size, and so would strand all that a
/// crowd's stores have grown out of. It belongs to one thread at a time.
class BlockHeap {
public:
    static constexpr std::size_t alignment = 16;

    /// Memory of this size, once added, is sure to serve a block of that size.
    static std::size_t memory_for(std::size_t size) { return size + size / 2 + 256; }

    /// It is aligned, and stays the caller's to free.
    void add_memory(std::span<std::byte> memory);

    /// Null if no free block is large enough.
    void* take(std::size_t size);
    void put_back(void* block);

    std::size_t free_bytes() const { return free_bytes_; }
    std::size_t used_bytes() const { return used_bytes_; }

private:
    struct Header;

    void list_as_free(std::byte* place, std::size_t size, std::size_t size_before);
    void unlist(Header& block);

    /// The free blocks, in four lists for each doubling of size.
    std::array<Header*, 256> free_lists_{};
    std::size_t list_count_ = 0; ///< Those from here on have never had a block.
    std::size_t free_bytes_ = 0;
    std::size_t used_bytes_ = 0;
};

} // namespace wits::detail
