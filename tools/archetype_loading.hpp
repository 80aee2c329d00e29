#pragma once

#include <wits/io/archetype_file.hpp>

#include <optional>
#include <string>

namespace tool {

/// Loads it with stand-ins for the game's names, and prints its warnings. The names come from
/// `schema`, or else from the schema that the file's "$schema" points to.
wits::Result<wits::ArchetypeFile> load_for_tool(const std::string& path,
                                                const std::optional<std::string>& schema);

void print_warning(std::string_view warning);

} // namespace tool
