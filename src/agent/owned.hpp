#pragma once

#include <memory>
#include <memory_resource>
#include <utility>

namespace wits::detail {

struct ResourceDeleter {
    std::pmr::memory_resource* memory = nullptr;

    template <class T>
    void operator()(T* object) const {
        std::pmr::polymorphic_allocator<>(memory).delete_object(object);
    }
};

/// A unique_ptr to an object in the host's memory.
template <class T>
using Owned = std::unique_ptr<T, ResourceDeleter>;

template <class T, class... Arguments>
Owned<T> make_owned(std::pmr::memory_resource* memory, Arguments&&... arguments) {
    std::pmr::polymorphic_allocator<> allocator(memory);
    return Owned<T>(allocator.new_object<T>(std::forward<Arguments>(arguments)...), {memory});
}

} // namespace wits::detail
