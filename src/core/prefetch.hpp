#pragma once

#include <cstddef>

namespace wits::detail {

inline constexpr std::size_t cache_line = 64;

/// Starts to load memory that will soon be used.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size = 1) {
#ifdef __GNUC__
    const auto* bytes = static_cast<const char*>(start);
    for (std::size_t offset = 0; offset < size; offset += cache_line) {
        __builtin_prefetch(bytes + offset);
    }
    __asm__ volatile(""); // Or GCC takes a function that only prefetches to do nothing.
#endif
}

} // namespace wits::detail
