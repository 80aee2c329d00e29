#pragma once

#include "debug/record/channel.hpp"

namespace wits::detail {

/// The channels of one moment that are not empty, by name and then by agent.
using RecordedFrame = std::map<std::string, std::map<std::size_t, Numbers>>;

/// The members "set", "add" and "copy" that turn one frame into the next, in JSON.
std::string json_changes(const RecordedFrame& before, const RecordedFrame& after);

} // namespace wits::detail
