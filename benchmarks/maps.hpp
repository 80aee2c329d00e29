#pragma once

#include <wits/io/moving_ai.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace bench {

inline constexpr std::array map_names{"den520d", "brc202d", "Aftershock", "random512-10-0",
                                      "maze512-8-0"};

/// A Moving AI map, with 200 of its queries, evenly spread from the shortest to the longest.
struct Map {
    wits::Grid grid;
    std::vector<wits::Scenario> queries;
};

/// Of a file in the test data. It is empty if the file is not there.
std::optional<std::string> data_file(const std::string& name);

std::optional<Map> load_map(const std::string& name);

/// Gives the cells costs from 1 to 4, in patches of 16 x 16.
void add_costs(wits::Grid& grid);

} // namespace bench
