#include "c/callback.hpp"

#include "c/session.hpp"

#include <utility>

namespace wits::c {
namespace {

/// It belongs to the thread, since a parallel-for runs the callbacks of several agents at once.
thread_local const CallbackScope* innermost_scope = nullptr;

} // namespace

CallbackScope::CallbackScope(const Callback& callback)
    : callback_(callback), outer_(std::exchange(innermost_scope, this)) {}

CallbackScope::~CallbackScope() { innermost_scope = outer_; }

const Callback* CallbackScope::find(WitsSimulation simulation) {
    for (const CallbackScope* scope = innermost_scope; scope != nullptr; scope = scope->outer_) {
        if (scope->callback_.session->handle.bits == simulation.bits) {
            return &scope->callback_;
        }
    }
    return nullptr;
}

} // namespace wits::c
