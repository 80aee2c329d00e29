#pragma once

#include <wits/decide/status.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace wits {

/// One task's part in a decision. All but `name`, `path`, `depth` and `running` need tracing.
struct ExplainedTask {
    std::string name{};
    std::string path{};    ///< The names from the root down, joined by '/'. Unique in a decider.
    std::size_t depth = 0; ///< 0 for the root.
    bool running = false;
    std::optional<ExitReason> ended{}; ///< How its latest run ended, unless it is running.
    double time = 0;                   ///< When it last ran or was interrupted.
    std::string reason{};              ///< What it then passed to Step::explain.
};

/// Why a decider does what it does: every task, parents before children.
struct Explanation {
    double time = 0; ///< Of the latest decision.
    std::vector<ExplainedTask> tasks{};
};

namespace detail {

/// Two decimals, whatever the locale.
inline std::string seconds_text(double seconds) {
    const long long hundredths = std::llround(seconds * 100);
    return std::to_string(hundredths / 100) + "." +
           std::to_string(100 + hundredths % 100).substr(1);
}

} // namespace detail

/// An indented outline, one task a line.
inline std::string to_string(const Explanation& explanation) {
    std::string text;
    for (const ExplainedTask& task : explanation.tasks) {
        text.append(2 * task.depth, ' ').append(task.name);
        if (task.running) {
            text.append(": running");
        } else if (task.ended) {
            text.append(": ").append(to_string(*task.ended));
            if (task.time != explanation.time) {
                text.append(" at ").append(detail::seconds_text(task.time)).append(" s");
            }
        }
        if (!task.reason.empty()) {
            text.append(" (").append(task.reason).append(")");
        }
        text.append("\n");
    }
    return text;
}

} // namespace wits
