#pragma once

#include <wits/core/result.hpp>

#include <atomic>

namespace wits::detail {

/// Knows whether the host's tasks may be running, so that they cannot add, remove or replace agents
/// from under the loop that called them.
class CallbackDepth {
public:
    /// Marks the time in which tasks may be called.
    class Scope {
    public:
        explicit Scope(CallbackDepth& owner) : depth_(owner.depth_) { ++depth_; }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { --depth_; }

    private:
        std::atomic<int>& depth_;
    };

    bool is_idle() const { return depth_ == 0; }

    Result<void> ensure_idle() const {
        if (!is_idle()) {
            return Error::literal(ErrorCode::wrong_time,
                                  "this cannot be done while agents update; a task uses "
                                  "AgentContext::request_spawn and request_removal");
        }
        return {};
    }

private:
    std::atomic<int> depth_ = 0;
};

} // namespace wits::detail
