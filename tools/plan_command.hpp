#pragma once

#include <cstddef>
#include <string>

namespace tool {

struct PlanArguments {
    std::string file;
    std::size_t budget = 1'000'000; ///< States.
    bool json = false;
};

/// Returns the exit status.
int run_plan(const PlanArguments& arguments);

} // namespace tool
