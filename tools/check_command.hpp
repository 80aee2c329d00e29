#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tool {

struct CheckArguments {
    std::vector<std::string> files;
    std::optional<std::string> schema;
    bool json = false;
};

/// Returns the exit status.
int run_check(const CheckArguments& arguments);

} // namespace tool
