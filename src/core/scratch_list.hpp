#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Serves one block at a time from within itself, and any other from upstream.
template <std::size_t Size>
class InlineBlock : public std::pmr::memory_resource {
public:
    explicit InlineBlock(std::pmr::memory_resource* upstream) // NOLINT(*-member-init)
        : upstream_(upstream) {}
    InlineBlock(const InlineBlock&) = delete;
    InlineBlock& operator=(const InlineBlock&) = delete;
    ~InlineBlock() override = default;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        // A debug build of MSVC's vector also asks for a small block of its own.
        if (is_taken_ || size != Size) {
            return upstream_->allocate(size, alignment);
        }
        is_taken_ = true;
        return bytes_.data();
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        if (block == bytes_.data()) {
            is_taken_ = false;
        } else {
            upstream_->deallocate(block, size, alignment);
        }
    }

    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    alignas(16) std::array<std::byte, Size> bytes_;
    std::pmr::memory_resource* upstream_;
    bool is_taken_ = false;
};

/// A list for the length of one call. Up to `Usual` items lie on the stack, and a longer list moves
/// to `memory`.
template <class T, std::size_t Usual>
class ScratchList : private InlineBlock<Usual * sizeof(T)>, public std::pmr::vector<T> {
public:
    explicit ScratchList(std::pmr::memory_resource* memory)
        : InlineBlock<Usual * sizeof(T)>(memory),
          std::pmr::vector<T>(static_cast<std::pmr::memory_resource*>(this)) {
        this->reserve(Usual);
    }
};

template <class T>
std::pmr::memory_resource* memory_of(const std::pmr::vector<T>& list) {
    return list.get_allocator().resource();
}

/// Gives back the memory of a long list that has become mostly empty.
template <class T>
void shrink_if_sparse(std::pmr::vector<T>& list) {
    constexpr std::size_t negligible_bytes = 2048;
    if (list.capacity() * sizeof(T) > negligible_bytes && list.size() < list.capacity() / 3) {
        std::pmr::vector<T> smaller(list.get_allocator());
        smaller.reserve(list.size() + list.size() / 2);
        smaller.assign(list.begin(), list.end());
        list.swap(smaller);
    }
}

/// Makes room for that many items, with less to spare than a vector's own doubling leaves.
template <class T>
void grow_to_hold(std::pmr::vector<T>& list, std::size_t count) {
    if (count > list.capacity()) {
        list.reserve(count + count / 4);
    }
}

} // namespace wits::detail
