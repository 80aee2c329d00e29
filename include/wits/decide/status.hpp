#pragma once

#include <cstdint>

namespace wits {

/// What a task reports from a tick.
enum class TaskStatus : std::uint8_t { failure, success, running };

/// Why a task exits.
enum class ExitReason : std::uint8_t {
    failure,
    success,
    interrupted, ///< Another branch took over, or a task above it ended.
    stopped,     ///< The whole decider was halted, or its owner was destroyed.
};

constexpr const char* to_string(TaskStatus status) {
    switch (status) {
    case TaskStatus::failure: return "failure";
    case TaskStatus::success: return "success";
    case TaskStatus::running: return "running";
    }
    return "invalid";
}

constexpr const char* to_string(ExitReason reason) {
    switch (reason) {
    case ExitReason::failure: return "failure";
    case ExitReason::success: return "success";
    case ExitReason::interrupted: return "interrupted";
    case ExitReason::stopped: return "stopped";
    }
    return "invalid";
}

} // namespace wits
