#pragma once

// Independent answers for paths on grids.

#include "support/testing.hpp"

#include <map>
#include <numbers>
#include <set>

namespace testing {

/// The cost of one step by the rules, or nothing if it is not allowed.
inline std::optional<double> step_cost(const wits::Grid& grid, wits::Cell from, wits::Cell to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const bool is_diagonal = across == 1 && down == 1;
    if (std::max(across, down) != 1 ||
        (is_diagonal && grid.settings().neighbors == wits::Neighbors::four)) {
        return std::nullopt;
    }
    if (!grid.is_walkable(to) || !grid.is_walkable({from.x, to.y}) ||
        !grid.is_walkable({to.x, from.y})) {
        return std::nullopt;
    }
    return (is_diagonal ? std::numbers::sqrt2 : 1) * static_cast<double>(grid.at(to).cost);
}

inline std::map<std::pair<int, int>, double> dijkstra(const wits::Grid& grid, wits::Cell from) {
    std::map<std::pair<int, int>, double> costs;
    std::set<std::tuple<double, int, int>> open{{0, from.x, from.y}};
    while (!open.empty()) {
        const auto [cost, x, y] = open.extract(open.begin()).value();
        if (!costs.try_emplace({x, y}, cost).second) {
            continue;
        }
        for (int i = 0; i < 9; ++i) {
            const wits::Cell next{x + i % 3 - 1, y + i / 3 - 1};
            if (const auto step = step_cost(grid, {x, y}, next)) {
                open.emplace(cost + *step, next.x, next.y);
            }
        }
    }
    return costs;
}

/// -1 if the path breaks a rule.
inline double cost_of(const wits::Grid& grid, const wits::CellList& cells) {
    double cost = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const auto step = step_cost(grid, cells[i - 1], cells[i]);
        if (!step) {
            return -1;
        }
        cost += *step;
    }
    return cost;
}

inline void add_costs(wits::Grid& grid, wits::Random& random) {
    for (int i = 0; i < 150; ++i) {
        const wits::Cell cell = random_cell(grid, random);
        grid.set(cell, {.cost = random.uniform(0.1F, 5)});
    }
}

} // namespace testing
