#include "archetype_loading.hpp"
#include "bake_command.hpp"
#include "check_command.hpp"
#include "inspect_command.hpp"
#include "path_command.hpp"
#include "plan_command.hpp"
#include "program.hpp"

#include <climits>

namespace {

CLI::App& declare_path(CLI::App& app, tool::PathArguments& path) {
    CLI::App& command =
        *app.add_subcommand("path", "Print the length of the shortest path, or `none`");
    command.add_option("MAP", path.map, "A Moving AI .map")->required()->type_name("FILE");
    command
        .add_option("CELLS", path.coordinates,
                    "X0 Y0 X1 Y1: the column and row of the start and the goal")
        ->transform(program::whole_number(INT_MIN, INT_MAX));
    command.add_option("--scen", path.scenarios, "Answer each query of a .scen file")
        ->type_name("FILE");
    command.add_option("--svg", path.svg, "Draw the path of one query")->type_name("FILE");
    command.add_option("--algorithm", path.algorithm, "Both give the same lengths")
        ->check(CLI::IsMember({"astar", "jps"}))
        ->capture_default_str();
    return command;
}

CLI::App& declare_plan(CLI::App& app, tool::PlanArguments& plan) {
    CLI::App& command = *app.add_subcommand("plan", "Print the cheapest plan for a GOAP problem");
    command.add_option("FILE", plan.file, "The problem, in JSON")->required()->type_name("FILE");
    command.add_flag("--json", plan.json, "Print the status, cost and steps as JSON");
    command.add_option("--budget", plan.budget, "The most states that the search may hold")
        ->transform(program::whole_number<std::size_t>(1, 1'000'000'000))
        ->type_name("N")
        ->capture_default_str();
    return command;
}

void declare_schema_option(CLI::App& command, std::optional<std::string>& schema) {
    command
        .add_option("--schema", schema,
                    "The game's schema, in place of the one that a file's $schema names")
        ->type_name("FILE");
}

struct GraphArguments {
    std::string file;
    std::string format = "dot";
    std::optional<std::string> schema;
};

CLI::App& declare_graph(CLI::App& app, GraphArguments& graph) {
    CLI::App& command = *app.add_subcommand("graph", "Print an archetype's deciders as a diagram");
    command.add_option("FILE", graph.file, "The archetype, in JSON")->required()->type_name("FILE");
    command.add_option("--format", graph.format, "dot is for Graphviz")
        ->check(CLI::IsMember({"dot", "mermaid"}))
        ->capture_default_str();
    declare_schema_option(command, graph.schema);
    return command;
}

int run_graph(const GraphArguments& arguments) {
    const wits::Result<wits::ArchetypeFile> file =
        tool::load_for_tool(arguments.file, arguments.schema);
    if (!file) {
        return program::fail("wits", file.error().message());
    }
    fmt::print("{}",
               arguments.format == "dot" ? to_graphviz(file->graph) : to_mermaid(file->graph));
    return 0;
}

CLI::App& declare_inspect(CLI::App& app, tool::InspectArguments& inspect) {
    CLI::App& command =
        *app.add_subcommand("inspect", "Turn a recording into a page that replays it");
    command.add_option("RECORDING", inspect.recording, "From a wits::Recorder")
        ->required()
        ->type_name("FILE");
    command.add_option("-o,--output", inspect.output, "The page (default: RECORDING.html)")
        ->type_name("FILE");
    return command;
}

CLI::App& declare_bake(CLI::App& app, tool::BakeArguments& bake) {
    CLI::App& command = *app.add_subcommand("bake", "Bake a level's navmesh into a file");
    command.add_option("LEVEL", bake.level, "A Wavefront .obj")->required()->type_name("FILE");
    command.add_option("-o,--output", bake.output, "The navmesh (default: LEVEL.navmesh)")
        ->type_name("FILE");
    command.add_option("--radius", bake.radius, "Of the body, in the level's unit")->required();
    command.add_option("--height", bake.height, "Of the body")->required();
    command.add_option("--climb", bake.climb, "The highest step")->required();
    command.add_option("--slope", bake.slope, "The steepest floor, in degrees")
        ->capture_default_str();
    command.add_option("--up", bake.up, "The up axis of the level and the game")
        ->check(CLI::IsMember({"y", "z"}))
        ->capture_default_str();
    command.add_flag("--clockwise", bake.is_clockwise, "The floors are wound the other way");
    return command;
}

CLI::App& declare_check(CLI::App& app, tool::CheckArguments& check) {
    CLI::App& command = *app.add_subcommand("check", "Say whether files load, or why they do not");
    command
        .add_option(
            "FILE", check.files,
            "An archetype or GOAP .json, a CSV table, a save, a recording, a .map or a .scen")
        ->required()
        ->type_name("FILE");
    command.add_flag("--json", check.json, "Print what was understood, one JSON line a file");
    declare_schema_option(command, check.schema);
    return command;
}

} // namespace

int main(int argc, char** argv) {
    return program::run("wits", [&] {
        CLI::App app("Tools for the wits game-AI library.", "wits");
        app.require_subcommand(1);
        tool::PathArguments path;
        tool::PlanArguments plan;
        tool::CheckArguments check;
        GraphArguments graph;
        tool::InspectArguments inspect;
        tool::BakeArguments bake;
        const CLI::App& path_command = declare_path(app, path);
        declare_plan(app, plan);
        const CLI::App& check_command = declare_check(app, check);

        const CLI::App& inspect_command = declare_inspect(app, inspect);
        const CLI::App& graph_command = declare_graph(app, graph);
        const CLI::App& bake_command = declare_bake(app, bake);
        const CLI::App& schema_command = *app.add_subcommand(
            "schema", "Print the JSON Schema of archetype files with the stock names");
        if (const std::optional<int> status = program::parse(app, argc, argv)) {
            return *status;
        }
        if (schema_command.parsed()) {
            fmt::print("{}", wits::Registry().schema());
            return 0;
        }
        if (inspect_command.parsed()) {
            return tool::run_inspect(inspect);
        }
        if (bake_command.parsed()) {
            return tool::run_bake(bake);
        }
        if (graph_command.parsed()) {
            return run_graph(graph);
        }
        if (check_command.parsed()) {
            return tool::run_check(check);
        }
        return path_command.parsed() ? tool::run_path(path) : tool::run_plan(plan);
    });
}
