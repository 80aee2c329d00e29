#pragma once

#include <string>
#include <vector>

namespace tool {

struct CheckArguments {
    std::vector<std::string> files;
    bool json = false;
};

/// Returns the exit status.
int run_check(const CheckArguments& arguments);

} // namespace tool
