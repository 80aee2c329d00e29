#include "path_command.hpp"
#include "program.hpp"

#include <climits>

int main(int argc, char** argv) {
    return program::run("wits", [&] {
        CLI::App app("Tools for the wits game-AI library.", "wits");
        app.require_subcommand(1);

        tool::PathArguments path;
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

        const std::optional<int> status = program::parse(app, argc, argv);
        return status ? *status : tool::run_path(path);
    });
}
