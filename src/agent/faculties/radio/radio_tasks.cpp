// The stock tasks for a team's radio.

#include <wits/agent/tasks.hpp>

#include "agent/faculties/radio/radio_faculty.hpp"
#include "agent/task_support.hpp"

namespace wits {
namespace {

using detail::FilterArgument;
using detail::first_error;
using detail::TagArgument;

TaskStatus status_of_sending(const Result<void>& sent, Step& step) {
    if (sent) {
        return TaskStatus::success;
    }
    step.explain(sent.error().code() == ErrorCode::over_limit
                     ? "the outbox is full; raise Capacities::requests"
                     : "the agent has no team to radio to; give it a team other than 0");
    return TaskStatus::failure;
}

struct RadioReport {
    FilterArgument about;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("radio"), about.declare(setup)});
    }

    /// What it has only from others is no news to them, unless it has searched for that since.
    TaskStatus tick(AgentContext& self, Step& step) const {
        std::optional<Result<void>> sent;
        for (const Track& track : self.tracks()) {
            if (detail::matches(track, about.filter) &&
                (track.source != Source::hearsay || track.searched)) {
                sent = detail::report_by_radio(self, track.id, about.filter.tag());
            }
        }
        if (!sent) {
            step.explain("it has nothing of that kind to report");
            return TaskStatus::failure;
        }
        return status_of_sending(*sent, step);
    }
};

struct RadioMessage {
    TagArgument kind;

    Result<void> setup(TaskSetup& setup) const {
        return kind.tag.empty() ? detail::invalid("a message needs a name")
                                : first_error({setup.require("radio"), kind.declare(setup)});
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        return status_of_sending(self.radio({kind.tag, self.id(), self.body().position}), step);
    }
};

} // namespace

AgentTask tasks::radio_report(std::string_view tag) {
    const FilterArgument about(tag);
    return make_task(about.label("radio_report"), RadioReport{about});
}

AgentTask tasks::radio(std::string_view kind) {
    const TagArgument named(kind);
    return make_task(named.label("radio"), RadioMessage{named});
}

} // namespace wits
