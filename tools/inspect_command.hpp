#pragma once

#include <string>

namespace tool {

struct InspectArguments {
    std::string recording;
    std::string output; ///< By default, the recording's path with ".html" after it.
};

/// Returns the exit status.
int run_inspect(const InspectArguments& arguments);

} // namespace tool
