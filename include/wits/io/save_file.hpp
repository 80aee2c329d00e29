#pragma once

#include <wits/agent/save.hpp>
#include <wits/core/result.hpp>

#include <cstddef>
#include <span>
#include <string>

// A `path` is UTF-8.

namespace wits {

/// Writes beside the path, waits for the disk and then renames, so that a failure, a crash or a
/// power cut leaves either the earlier save or this one, whole. The wait can take longer than a
/// frame. A save that is too large for read_save() is refused.
[[nodiscard]] Result<void> write_save(std::span<const std::byte> save, const std::string& path);

/// The file's bytes. Loading them checks them. A file over 256 MiB is refused before it is read.
Result<SaveData> read_save(const std::string& path);

} // namespace wits
