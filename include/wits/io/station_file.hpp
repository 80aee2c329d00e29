#pragma once

#include <wits/core/result.hpp>
#include <wits/world/station.hpp>

#include <string>
#include <string_view>
#include <vector>

// Kinds of station from JSON, in the target wits::io. An error or a warning names the file, the
// line and the key. `name` is for those, and a `path` is UTF-8.

namespace wits {

/// The newest value of the key `version`.
inline constexpr int station_file_version = 1;

/// What a file holds. Pass `stations` to World::set_stations.
struct StationFile {
    std::vector<Station> stations{};
    std::vector<std::string> warnings{};
};

Result<StationFile> parse_stations(std::string_view contents, std::string_view name = "stations");
Result<StationFile> load_stations(const std::string& path);

} // namespace wits
