// The stock tasks that end within their tick.

#include <wits/agent/tasks.hpp>

#include "agent/task_support.hpp"

namespace wits::tasks {
namespace {

using detail::first_error;
using detail::TagArgument;

/// Succeeds when a question to the agent's memory finds something.
template <class Found>
struct Recalls {
    TagArgument wanted;
    const char* faculty;
    const Found* (AgentContext::*question)(Tag) const;
    const char* why_not;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require(faculty), wanted.declare(setup)});
    }

    TaskStatus tick(const AgentContext& self, Step& step) const {
        if ((self.*question)(wanted.tag) != nullptr) {
            return TaskStatus::success;
        }
        step.explain(why_not);
        return TaskStatus::failure;
    }
};

struct Emit {
    TagArgument kind;

    Result<void> setup(TaskSetup& setup) const {
        return kind.tag.empty() ? detail::invalid("an event needs a name") : kind.declare(setup);
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        if (self.emit({kind.tag, self.id(), self.body().position})) {
            return TaskStatus::success;
        }
        step.explain("too many events in one update; raise Capacities::events");
        return TaskStatus::failure;
    }
};

} // namespace

AgentTask sees(std::string_view tag) {
    const TagArgument wanted(tag);
    return make_task(
        wanted.label("sees"),
        Recalls<Track>{wanted, "sight", &AgentContext::nearest_visible, "none is in sight"});
}

AgentTask lost(std::string_view tag) {
    const TagArgument wanted(tag);
    return make_task(
        wanted.label("lost"),
        Recalls<Track>{wanted, "sight", &AgentContext::latest_lost, "none is left to search for"});
}

AgentTask heard(std::string_view tag) {
    const TagArgument wanted(tag);
    return make_task(wanted.label("heard"),
                     Recalls<HeardSound>{wanted, "hearing", &AgentContext::latest_sound,
                                         "no such sound is left to investigate"});
}

AgentTask emit(std::string_view kind) {
    const TagArgument named(kind);
    return make_task(named.label("emit"), Emit{named});
}

} // namespace wits::tasks
