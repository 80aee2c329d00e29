#pragma once

#include <wits/decide/detail/state_chart.hpp>
#include <wits/decide/goap/domain.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

// What is valid in a decider, but is unlikely to be what its author meant.

namespace wits::detail {

/// The outermost states that nothing leads to.
std::vector<std::uint32_t> unreachable_states(const StateChart& chart);

/// A text for each goal, which is empty unless no plan can meet it. `kept` has the first value of
/// each fact that only actions change.
std::vector<std::string> why_goals_are_hopeless(const goap::Domain& domain,
                                                std::span<const std::optional<std::int32_t>> kept);

} // namespace wits::detail
