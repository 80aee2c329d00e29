#include "fuzz/target.hpp"

#include <wits/io/moving_ai.hpp>

#include <cmath>

/// The input is a map, and then its scenarios from a '|' on. Without a map, they are for 4 by 3.
void fuzz(std::string_view input) {
    using namespace wits;
    const std::size_t bar = input.find('|');
    Result<Grid> grid = parse_map(input.substr(0, bar));
    if (!is_accepted(grid)) {
        grid = parse_map("type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n");
    }

    const auto scenarios =
        parse_scenarios(bar == std::string_view::npos ? input : input.substr(bar + 1), *grid);
    if (!is_accepted(scenarios)) {
        return;
    }
    for (const Scenario& scenario : *scenarios) {
        WITS_ASSERT(grid->contains(scenario.from) && grid->contains(scenario.to),
                    "a scenario leaves its map");
        WITS_ASSERT(std::isfinite(scenario.optimal_length) && scenario.optimal_length >= 0,
                    "a scenario has an impossible length");
    }
}
