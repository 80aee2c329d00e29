#pragma once

#include <string>

namespace tool {

/// The lengths are in the level's unit.
struct BakeArguments {
    std::string level;
    std::string output;
    float radius = 0;
    float height = 0;
    float climb = 0;
    float slope = 45; ///< Degrees.
    std::string up = "y";
    bool is_clockwise = false;
};

/// Returns the exit status. In a build without Recast, it says that it cannot bake.
int run_bake(const BakeArguments& arguments);

} // namespace tool
