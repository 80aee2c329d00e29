#pragma once

#include <wits/nav/danger.hpp>

#include "agent/perception.hpp"

namespace wits::detail {

/// The nearest of the places that an agent with Caution remembers badly. Their order does not
/// depend on the agent, so that those who fear the same can share a flow field.
DangerField remembered_dangers(const ArchetypeData& data, const Perception& perception,
                               glm::vec3 position);

} // namespace wits::detail
