#pragma once

// Stock conditions and inputs that put one question to a faculty.

#include <wits/agent/inputs.hpp>
#include <wits/decide/step.hpp>

#include "agent/task_support.hpp"

#include <limits>

namespace wits::detail {

/// Succeeds when a question to the agent's memory finds something.
template <class Found>
struct Recalls {
    FilterArgument wanted;
    const char* faculty;
    const Found* (AgentContext::*question)(Filter) const;
    const char* why_not;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require(faculty), wanted.declare(setup)});
    }

    TaskStatus tick(const AgentContext& self, Step& step) const {
        if ((self.*question)(wanted.filter) != nullptr) {
            return TaskStatus::success;
        }
        step.explain(why_not);
        return TaskStatus::failure;
    }
};

/// An input that asks one faculty about a tag.
template <class Value>
struct Asks {
    FilterArgument about;
    const char* faculty;
    Value (*question)(const AgentContext&, Filter);

    Result<void> setup(TaskSetup& setup) const {
        return detail::first_error({setup.require(faculty), about.declare(setup)});
    }
    Value operator()(const AgentContext& self) const { return question(self, about.filter); }
};

template <class Value>
AgentInput asking(const char* name, std::string_view tag, const char* faculty,
                  Value (*question)(const AgentContext&, Filter)) {
    const FilterArgument about(tag);
    return input(about.label(name), Asks<Value>{about, faculty, question});
}

/// It is infinite for a null track.
inline float distance_to_track(const AgentContext& self, const Track* track) {
    return track != nullptr ? math::distance(self.body().position, track->entity.position)
                            : std::numeric_limits<float>::infinity();
}

} // namespace wits::detail
