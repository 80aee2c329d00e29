#pragma once

// Where agents live. The HotStates lie side by side in one slab, and the AgentStates in another.
// Each agent's faculty States and stores of fixed size lie together in its arena, so that they can
// be fetched in one sweep. The stores that grow lie in the StorePool.

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Blocks of one size, that of the first request, which it takes from upstream in chunks. It reuses
/// those that come back, and returns the chunks once none is in use.
class Slab final : public std::pmr::memory_resource {
public:
    explicit Slab(std::pmr::memory_resource* upstream) : chunks_(upstream) {}
    Slab(const Slab&) = delete;
    Slab& operator=(const Slab&) = delete;
    ~Slab() override = default;

private:
    struct FreeBlock {
        FreeBlock* next;
    };

    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::size_t block_size_ = 0;
    std::pmr::vector<void*> chunks_;
    FreeBlock* free_ = nullptr;
    std::size_t in_use_ = 0;
};

/// Hands out one block from front to back. What does not fit comes from upstream.
class Arena final : public std::pmr::memory_resource {
public:
    Arena(std::size_t size, std::pmr::memory_resource* upstream);
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() override;

    /// The size that would have held all that was asked for so far.
    std::size_t wanted() const { return wanted_; }

    std::pmr::memory_resource* upstream() const { return upstream_; }
    std::span<const std::byte> block() const { return {block_, size_}; }

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void* part, std::size_t size, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::pmr::memory_resource* upstream_;
    std::byte* block_;
    std::size_t size_;
    std::size_t wanted_ = 0;
};

} // namespace wits::detail
