#pragma once

#include "io/json.hpp"

#include <wits/decide/goap/facts.hpp>

// How JSON files write what actions need and do. The item's key is the fact.

namespace wits::detail {

Result<goap::Condition> condition_of(const Json& item);
Result<goap::Effect> effect_of(const Json& item);

} // namespace wits::detail
