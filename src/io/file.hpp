#pragma once

#include <wits/core/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

// The one place that touches the disk, so that every reader has the same limits and errors.
// A path is UTF-8.

namespace wits::detail {

inline constexpr std::size_t max_file_size = std::size_t{256} << 20U;

/// A file over `most_bytes`, a whole number of MiB, is refused by its size, before it is read.
/// A pipe or a device has no size, and is refused once it has given more than that.
Result<std::string> read_file(const std::string& path, std::size_t most_bytes = max_file_size);

Result<void> write_file(const std::string& path, std::string_view contents);

/// After a failure, a crash or a power cut, the path holds all of the old contents or all of the
/// new. Contents that read_file() would refuse are not written.
Result<void> replace_file(const std::string& path, std::string_view contents);

bool is_same_file(const std::string& one, const std::string& other);

} // namespace wits::detail
