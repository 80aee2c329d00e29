#pragma once

#include <cstddef>
#include <memory_resource>

namespace testing {

class CountingMemory final : public std::pmr::memory_resource {
public:
    std::size_t allocations = 0;
    std::size_t bytes_held = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        ++allocations;
        bytes_held += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes_held -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

} // namespace testing
