#include "support/testing.hpp"

#include <wits/io/moving_ai.hpp>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <numbers>
#include <set>

using namespace wits;
using namespace testing;

namespace {

/// The cost of one step by the rules, or nothing if it is not allowed.
std::optional<double> step_cost(const Grid& grid, Cell from, Cell to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const bool is_diagonal = across == 1 && down == 1;
    if (std::max(across, down) != 1 ||
        (is_diagonal && grid.settings().neighbors == Neighbors::four)) {
        return std::nullopt;
    }
    if (!grid.is_walkable(to) || !grid.is_walkable({from.x, to.y}) ||
        !grid.is_walkable({to.x, from.y})) {
        return std::nullopt;
    }
    return (is_diagonal ? std::numbers::sqrt2 : 1) * static_cast<double>(grid.at(to).cost);
}

std::map<std::pair<int, int>, double> dijkstra(const Grid& grid, Cell from) {
    std::map<std::pair<int, int>, double> costs;
    std::set<std::tuple<double, int, int>> open{{0, from.x, from.y}};
    while (!open.empty()) {
        const auto [cost, x, y] = open.extract(open.begin()).value();
        if (!costs.try_emplace({x, y}, cost).second) {
            continue;
        }
        for (int i = 0; i < 9; ++i) {
            const Cell next{x + i % 3 - 1, y + i / 3 - 1};
            if (const auto step = step_cost(grid, {x, y}, next)) {
                open.emplace(cost + *step, next.x, next.y);
            }
        }
    }
    return costs;
}

/// -1 if the path breaks a rule.
double walk(const Grid& grid, const CellList& cells) {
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

void add_costs(Grid& grid, Random& random) {
    for (int i = 0; i < 150; ++i) {
        const Cell cell = random_cell(grid, random);
        grid.set(cell, {.cost = random.uniform(0.1F, 5)});
    }
}

/// Checks every `stride`th query of each benchmark map.
void check_moving_ai(std::size_t stride) {
    const char* data = std::getenv("WITS_TEST_DATA");
    const auto folder =
        std::filesystem::path(data != nullptr ? data : WITS_DEFAULT_TEST_DATA) / "movingai";
    if (!std::filesystem::exists(folder)) {
        WARN("skipped: set WITS_TEST_DATA to a folder that holds movingai/");
        return;
    }
    GridSearch search;
    CellList cells;
    std::size_t checked = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".map") {
            continue;
        }
        const Grid grid = load_map(entry.path().string()).value();
        const auto scenarios = load_scenarios(entry.path().string() + ".scen", grid).value();
        for (std::size_t i = 0; i < scenarios.size(); i += stride, ++checked) {
            CAPTURE(entry.path().filename().string(), i);
            search.start(grid, {scenarios[i].from, scenarios[i].to});
            REQUIRE(search.advance(grid) == PathStatus::found);
            search.path(cells);
            REQUIRE(search.cost() == Approx(scenarios[i].optimal_length).epsilon(0).margin(0.01));
            REQUIRE(walk(grid, cells) == Approx(search.cost()));
        }
    }
    CHECK(checked > 0);
    WARN(checked << " queries have their optimal length");
}

} // namespace

TEST_CASE("a path does not cut a corner", "[nav]") {
    const GridPath path = find_path(grid_from({".@.", "...", "..."}), {{0, 0}, {1, 1}});
    CHECK(path.cells == CellList{{0, 0}, {0, 1}, {1, 1}});
    CHECK(path.cost == 2);
    CHECK(find_path(grid_from({".@", "@."}), {{0, 0}, {1, 1}}).status == PathStatus::unreachable);
}

TEST_CASE("a partial path ends beside a solid goal", "[nav]") {
    Grid grid = *Grid::create(5, 5, {.neighbors = Neighbors::four});
    grid.set({2, 2}, Terrain::wall());
    const GridPath path = find_path(grid, {.from = {0, 2}, .to = {2, 2}, .allow_partial = true});
    CHECK(path.status == PathStatus::partial);
    CHECK(path.cells == CellList{{0, 2}, {1, 2}});
    CHECK(path.cost == 1);

    const GridPath none = find_path(grid, {{0, 2}, {2, 2}});
    CHECK(none.status == PathStatus::unreachable);
    CHECK(none.cells.empty());
}

TEST_CASE("a path takes a road that is cheaper than 1", "[nav]") {
    Grid grid = *Grid::create(10, 3, {.neighbors = Neighbors::four});
    for (int x = 0; x < 10; ++x) {
        grid.set({x, 2}, {.cost = 0.1F});
    }
    CHECK(find_path(grid, {{0, 0}, {9, 0}}).cost == Approx(4.0));
}

TEST_CASE("queries at and beyond the edges are harmless", "[nav]") {
    const Grid grid = grid_from({"..@"});
    CHECK(find_path(grid, {{1, 0}, {1, 0}}).cells == CellList{{1, 0}});
    CHECK(find_path(grid, {{2, 0}, {0, 0}, true}).status == PathStatus::unreachable);
    CHECK(find_path(grid, {{-1, 0}, {0, 0}}).status == PathStatus::unreachable);
    CHECK(find_path(grid, {{0, 0}, {INT32_MAX, INT32_MIN}, true}).cells.back() == Cell{1, 0});
    CHECK(find_path(Grid(), {{0, 0}, {0, 0}}).status == PathStatus::unreachable);

    GridSearch search;
    search.start(grid, {{0, 0}, {1, 0}});
    CHECK(search.advance(grid_from({"."})) == PathStatus::unreachable);
}

TEST_CASE("a grid refuses what makes no sense", "[nav]") {
    CHECK_ERROR(Grid::create(8193, 1), "1 to 8192 cells a side");
    CHECK_ERROR(Grid::create(1, 0), "1 to 8192 cells a side");
    CHECK_ERROR(Grid::create(1, 1, {.cell_size = 0}), "cell_size");
    CHECK_ERROR(Grid::create(1, 1, {.origin = {not_a_number, 0, 0}}), "origin");
    Grid grid = *Grid::create(8192, 2);
    CHECK_ERROR(grid.set({0, 2}, {}), "outside");
    CHECK_ERROR(grid.set({0, 0}, {.cost = GENERATE(0.0F, -1.0F, not_a_number, 1001.0F)}), "cost");
    CHECK(find_path(grid, {{8191, 1}, {0, 0}}).cost == Approx(8190 + std::numbers::sqrt2));
}

TEST_CASE("grid paths equal Dijkstra's on random grids", "[nav]") {
    GridSearch search;
    CellList cells;
    for (std::uint64_t seed = 0; seed < 160; ++seed) {
        Random random(seed);
        const Neighbors neighbors = seed % 4 == 0 ? Neighbors::four : Neighbors::eight;
        Grid grid = random_grid(23, 17, random.uniform(0, 0.4F), random, {.neighbors = neighbors});
        if (seed % 3 == 0) {
            add_costs(grid, random);
        }
        const Cell from = random_cell(grid, random);
        grid.set(from, {});
        const auto costs = dijkstra(grid, from);
        for (int query = 0; query < 25; ++query) {
            CAPTURE(seed, query);
            const Cell to = random_cell(grid, random);
            search.start(grid, {from, to, true});
            const PathStatus status = search.advance(grid);
            search.path(cells);
            REQUIRE(status ==
                    (costs.contains({to.x, to.y}) ? PathStatus::found : PathStatus::partial));
            REQUIRE(cells.front() == from);
            REQUIRE((cells.back() == to) == (status == PathStatus::found));
            REQUIRE(search.cost() == Approx(costs.at({cells.back().x, cells.back().y})));
            REQUIRE(walk(grid, cells) == Approx(search.cost()));
        }
    }
}

TEST_CASE("a grid search keeps to its budget, and resumes in another object", "[nav]") {
    Random random(5);
    Grid grid = random_grid(60, 60, 0.2F, random);
    const PathQuery query{{1, 1}, {58, 58}, true};
    grid.set(query.from, {});

    GridSearch search({.max_nodes = 4096});
    search.start(grid, query);
    std::uint64_t slices = 0;
    while (search.advance(grid, 20) == PathStatus::searching) {
        REQUIRE(search.expansions() == 20 * ++slices);
        GridSearch resumed({.max_nodes = 4096});
        copy_state(search, resumed);
        search = std::move(resumed);
    }
    CellList cells;
    search.path(cells);
    CHECK(slices > 10);
    CHECK(cells == find_path(grid, query).cells);
}

TEST_CASE("smoothing straightens a path, and keeps clear of walls", "[nav]") {
    Waypoints points;
    const Grid open = *Grid::create(20, 20);
    smooth_path(open, find_path(open, {{0, 0}, {19, 7}}).cells, points);
    CHECK(points == Waypoints{{0.5F, 0.5F, 0}, {19.5F, 7.5F, 0}});

    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_grid(30, 30, 0.15F, random);
        const GridPath path =
            find_path(grid, {random_cell(grid, random), random_cell(grid, random)});
        REQUIRE(smooth_path(grid, path.cells, points, {.clearance = 0.3F}));
        double length = 0;
        bool is_clear = true;
        for (std::size_t i = 1; i < points.size(); ++i) {
            length += static_cast<double>(math::distance(points[i - 1], points[i]));
            for (int sample = 0; sample <= 400; ++sample) {
                const glm::vec3 at = math::advance(points[i - 1], points[i] - points[i - 1],
                                                   static_cast<float>(sample) / 400);
                const glm::vec3 offset =
                    from_heading(static_cast<float>(sample), UpAxis::z) * 0.29F;
                is_clear = is_clear && grid.is_walkable(grid.cell_at(at + offset));
            }
        }
        REQUIRE(is_clear);
        REQUIRE(length <= path.cost + 1e-3);
    }
}

TEST_CASE("smoothing stays on a road, and stops at its limit", "[nav]") {
    Grid grid = *Grid::create(10, 4);
    for (int x = 0; x < 10; ++x) {
        grid.set({x, 3}, {.cost = 0.01F});
    }
    const GridPath path = find_path(grid, {{0, 1}, {9, 1}});
    Waypoints points;
    REQUIRE(smooth_path(grid, path.cells, points));
    CHECK(std::count_if(points.begin(), points.end(),
                        [](glm::vec3 point) { return point.y > 3; }) >= 2);
    CHECK_FALSE(smooth_path(grid, path.cells, points, {.max_waypoints = 2}));
    CHECK(points.size() == 2);
}

TEST_CASE("a sample of the Moving AI queries have their optimal length", "[moving_ai]") {
    check_moving_ai(97);
}

TEST_CASE("all Moving AI queries have their optimal length", "[.slow]") { check_moving_ai(1); }
