#pragma once

#include "debug/record/channel.hpp"

#include <string>

namespace wits::detail {

/// The list for a frame's `add` that turns one channel's numbers into the next. Where rows have
/// come or gone, it splices, so that the rows after them cost nothing.
std::string json_differences(const Numbers& before, const Numbers& after);

} // namespace wits::detail
