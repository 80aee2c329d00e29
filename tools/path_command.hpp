#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tool {

struct PathArguments {
    std::string map;
    std::vector<int> coordinates; ///< X0 Y0 X1 Y1, or none.
    std::optional<std::string> scenarios;
    std::optional<std::string> svg;
    std::string algorithm = "jps";
};

/// Returns the exit status.
int run_path(const PathArguments& arguments);

} // namespace tool
