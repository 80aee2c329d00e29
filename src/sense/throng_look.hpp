#pragma once

#include "core/function_ref.hpp"
#include "sense/eye.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>

namespace wits::detail {

/// Goes through the places in the world's index that may be in an eye's range. In a throng it goes
/// from near to far, and leaves out the things of each kind once `enough` of them have been seen.
/// Things are of one kind if they have the same tags and team. So a look costs what the observer
/// can keep, and the one enemy in a crowd is still found.
///
/// `look_at(first, end)` returns how many it has seen there. This returns whether it left any out.
bool look_through_throngs(const Eye& eye, std::size_t enough, std::pmr::memory_resource* scratch,
                          FunctionRef<std::size_t(std::uint32_t, std::uint32_t)> look_at);

} // namespace wits::detail
