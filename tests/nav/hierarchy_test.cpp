#include "support/grids.hpp"

#include <wits/nav/grid_hierarchy.hpp>
#include <wits/nav/grid_search.hpp>

using namespace wits;
using namespace testing;

namespace {

/// Scattered blocks and long walls, over patches of several costs that ignore the tiles' borders.
Grid rough_country(Random& random) {
    Grid grid = Grid::build(150, 130).value();
    const auto paint = [&](int width, int height, Terrain terrain) {
        const Cell corner = random_cell(grid, random);
        for (int y = corner.y; y < std::min(corner.y + height, grid.height()); ++y) {
            for (int x = corner.x; x < std::min(corner.x + width, grid.width()); ++x) {
                grid.set({x, y}, terrain).value();
            }
        }
    };
    for (int i = 0; i < 40; ++i) {
        paint(21, 13, {.cost = random.uniform(0.5F, 4)});
    }
    for (int i = 0; i < 12; ++i) {
        paint(50, 1, Terrain::wall());
        paint(1, 50, Terrain::wall());
        paint(7, 9, Terrain::wall());
    }
    return grid;
}

} // namespace

TEST_CASE("the hierarchy finds a path wherever there is one, at nearly the least cost", "[nav]") {
    double sum_of_ratios = 0;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Random random(seed);
        const Grid grid = rough_country(random);
        const Cell from = random_cell(grid, random);
        const auto least = dijkstra(grid, from);
        GridHierarchy hierarchy;
        CellList cells;
        for (int i = 0; i < 40 && grid.is_walkable(from); ++i) {
            const Cell to = random_cell(grid, random);
            const auto best = least.find({to.x, to.y});
            CAPTURE(seed, to.x, to.y);
            const PathStatus status = hierarchy.find(grid, from, to, cells);
            REQUIRE((status == PathStatus::found) == (best != least.end()));
            if (status == PathStatus::found && from != to) {
                REQUIRE(cells.front() == from);
                REQUIRE(cells.back() == to);
                CHECK(hierarchy.cost() == Approx(cost_of(grid, cells)).epsilon(1e-4));
                CHECK(hierarchy.cost() <= 1.1 * best->second);
                sum_of_ratios += hierarchy.cost() / best->second;
                ++found;
            }
        }
    }
    REQUIRE(found > 80);
    CHECK(sum_of_ratios / found < 1.02);
}

TEST_CASE("a hierarchy that was mended gives the same paths as a new one", "[nav]") {
    Random random(7);
    Grid grid = rough_country(random);
    GridHierarchy mended;
    mended.prepare(grid);
    CellList path;
    CellList fresh_path;
    for (int round = 0; round < 15; ++round) {
        const Cell from = random_cell(grid, random);
        const Cell to = random_cell(grid, random);
        if (mended.find(grid, from, to, path) == PathStatus::found && path.size() > 8) {
            grid.set(path[path.size() / 2], Terrain::wall()).value();
            grid.set(path[path.size() / 4], {.cost = 9}).value();
        }
        grid.set({31 + round % 2, 5 * round}, {}).value();
        CAPTURE(round);
        CHECK(mended.find(grid, from, to, path) ==
              GridHierarchy().find(grid, from, to, fresh_path));
        CHECK(path == fresh_path);
    }
}

TEST_CASE("the hierarchy gives no path from or to a wall or a cell off the grid", "[nav]") {
    const Grid grid = grid_from({"..@", "..."});
    GridHierarchy hierarchy;
    CellList cells{{0, 0}};
    for (const Cell bad : {Cell{2, 0}, Cell{-1, 0}, Cell{0, 99}}) {
        CHECK(hierarchy.find(grid, {0, 0}, bad, cells) == PathStatus::unreachable);
        CHECK(hierarchy.find(grid, bad, {0, 0}, cells) == PathStatus::unreachable);
        CHECK(cells.empty());
    }
    CHECK(hierarchy.find(grid, {1, 1}, {1, 1}, cells) == PathStatus::found);
    CHECK(cells.size() == 1);
}
