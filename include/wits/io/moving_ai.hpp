#pragma once

#include <wits/core/result.hpp>
#include <wits/nav/grid.hpp>

#include <string>
#include <string_view>
#include <vector>

// Readers for the grid formats of the Moving AI benchmarks. They take UTF-8, or UTF-16 with its
// byte order mark, and any line ends.
// An error reads "name:line: what is wrong". Paths are UTF-8.

namespace wits {

/// '.', 'G' and 'S' are floor; '@', 'O' and 'T' are walls; 'W' is water, which is not walkable but
/// can be seen across. `name` is for error messages.
Result<Grid> parse_map(std::string_view contents, std::string_view name = "map");
Result<Grid> load_map(const std::string& path);

/// One row of a .scen file.
struct Scenario {
    Cell from{};
    Cell to{};
    double optimal_length = 0; ///< As the file states it.
};

/// Each row must be for a map of this grid's size, with both ends inside it.
Result<std::vector<Scenario>> parse_scenarios(std::string_view contents, const Grid& grid,
                                              std::string_view name = "scenarios");
Result<std::vector<Scenario>> load_scenarios(const std::string& path, const Grid& grid);

} // namespace wits
