#pragma once

#include "agent/archetype_data.hpp"
#include "agent/save/save_file.hpp"

#include <cstddef>
#include <span>

// Brings the saves of earlier releases up to date. No other code knows what they held.

namespace wits::detail {

/// Reads what follows the header in a save of format version 1. Returns false if it is malformed.
bool read_version1_body(SaveFile& file, std::span<const std::byte> body);

/// The agent whose parts are being migrated.
struct Migrant {
    const ArchetypeData* archetype = nullptr; ///< Null for the sections of the save itself.
    UpAxis up = UpAxis::z;
};

/// Takes each section through the steps from its version to the present one.
void migrate(Sections& sections, const Migrant& migrant);

} // namespace wits::detail
