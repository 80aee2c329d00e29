#pragma once

#include <cstddef>
#include <cstdint>

namespace wits::detail {

/// When a store takes its memory.
enum class Growth : std::uint8_t {
    at_once,   ///< All that its capacity needs, when it is made.
    on_demand, ///< As it fills.
};

/// How many items a new store reserves room for.
constexpr std::size_t room_at_first(std::size_t capacity, Growth growth) {
    return growth == Growth::at_once ? capacity : 0;
}

} // namespace wits::detail
