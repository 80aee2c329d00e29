#include "path_command.hpp"

#include "program.hpp"

#include <wits/debug/draw.hpp>
#include <wits/debug/svg.hpp>
#include <wits/format.hpp>
#include <wits/io/moving_ai.hpp>
#include <wits/nav/grid_search.hpp>
#include <wits/nav/smooth.hpp>

namespace tool {
namespace {

using namespace wits;

int fail(std::string_view message, int status = program::bad_input) {
    return program::fail("wits", message, status);
}

std::string length_text(PathStatus status, double cost) {
    return status == PathStatus::found ? fmt::format("{:.3f}", cost) : "none";
}

/// The cells of a map all cost the same, so jump point search is the automatic choice.
PathQuery query_for(Cell from, Cell to, const PathArguments& arguments) {
    const bool jumps = arguments.algorithm == "jps";
    return {from, to, false, jumps ? PathAlgorithm::automatic : PathAlgorithm::a_star};
}

SvgCanvas draw_path(const Grid& grid, const PathQuery& query, const GridPath& path) {
    const std::string title =
        fmt::format("{} to {}: {}", query.from, query.to, length_text(path.status, path.cost));
    SvgCanvas canvas({.high = glm::vec3(grid.width(), grid.height(), 0), .title = title});
    draw_grid(grid, canvas);

    Waypoints points;
    for (const Cell cell : path.cells) {
        points.push_back(grid.center_of(cell));
    }
    canvas.polyline(points, palette::blue);
    smooth_path(grid, path.cells, points, {.clearance = 0.25F});
    canvas.polyline(points, palette::orange);
    canvas.point(grid.center_of(query.from), palette::green);
    canvas.point(grid.center_of(query.to), palette::red);

    canvas.add_legend("start", SvgCanvas::Symbol::point, palette::green);
    canvas.add_legend("goal", SvgCanvas::Symbol::point, palette::red);
    canvas.add_legend("shortest path on the grid", SvgCanvas::Symbol::line, palette::blue);
    canvas.add_legend("smoothed", SvgCanvas::Symbol::line, palette::orange);
    return canvas;
}

int answer_one(const Grid& grid, const PathArguments& arguments) {
    const std::vector<int>& numbers = arguments.coordinates;
    const PathQuery query =
        query_for({numbers[0], numbers[1]}, {numbers[2], numbers[3]}, arguments);
    for (const Cell cell : {query.from, query.to}) {
        if (!grid.contains(cell)) {
            return fail(
                fmt::format("{} is outside the map of {} x {}", cell, grid.width(), grid.height()));
        }
    }
    const GridPath path = find_path(grid, query);
    if (arguments.svg) {
        if (auto saved = draw_path(grid, query, path).save(*arguments.svg); !saved) {
            return fail(saved.error().message());
        }
    }
    fmt::print("{}\n", length_text(path.status, path.cost));
    return 0;
}

int answer_all(const Grid& grid, const PathArguments& arguments) {
    const auto scenarios = load_scenarios(*arguments.scenarios, grid);
    if (!scenarios) {
        return fail(scenarios.error().message());
    }
    GridSearch search;
    for (const Scenario& scenario : *scenarios) {
        const PathQuery query = query_for(scenario.from, scenario.to, arguments);
        search.start(grid, query);
        if (search.advance(grid) == PathStatus::out_of_nodes) {
            const GridPath path = find_path(grid, query);
            fmt::print("{}\n", length_text(path.status, path.cost));
        } else {
            fmt::print("{}\n", length_text(search.status(), search.cost()));
        }
    }
    return 0;
}

} // namespace

int run_path(const PathArguments& arguments) {
    const bool is_one_query = arguments.coordinates.size() == 4 && !arguments.scenarios;
    const bool is_many = arguments.coordinates.empty() && arguments.scenarios && !arguments.svg;
    if (!is_one_query && !is_many) {
        return fail("use `wits path MAP X0 Y0 X1 Y1 [--svg FILE]` or `wits path MAP --scen FILE`",
                    program::bad_usage);
    }
    const Result<Grid> grid = load_map(arguments.map);
    if (!grid) {
        return fail(grid.error().message());
    }
    return arguments.scenarios ? answer_all(*grid, arguments) : answer_one(*grid, arguments);
}

} // namespace tool
