#pragma once

#include "agent/archetype_data.hpp"
#include "agent/save/save_file.hpp"

#include <cstddef>
#include <span>

// Brings the saves of earlier releases up to date. No other code knows what they held.

namespace wits::detail {

/// Reads what follows the header in a save of format version 1. Returns false if it is malformed.
bool read_version1_body(SaveFile& file, std::span<const std::byte> body);

/// Takes each section through the steps from its version to the present one. `archetype` is that
/// of the agent whose parts they are, and null for the sections of the save itself.
void migrate(Sections& sections, const ArchetypeData* archetype);

} // namespace wits::detail
