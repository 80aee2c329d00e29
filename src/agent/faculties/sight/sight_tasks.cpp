// The stock tasks and inputs for what is in sight.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>
#include <wits/sense/discrete.hpp>

#include "agent/questions.hpp"
#include "agent/task_support.hpp"

#include <algorithm>

namespace wits {
namespace {

using detail::asking;
using detail::distance_to_track;
using detail::first_error;
using detail::Recalls;
using detail::TagArgument;

bool is_in_sight(const Track& track, Tag tag) {
    return track.visible && (tag.empty() || track.entity.tags.contains(tag));
}

struct Chase {
    TagArgument quarry;
    MoveOptions options;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("sight"), setup.require("movement"),
                            quarry.declare(setup), options.validate()});
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        const Track* track = self.nearest_visible(quarry.tag);
        if (track == nullptr) {
            step.explain("none is in sight");
            return TaskStatus::failure;
        }
        self.face(track->entity.position - self.body().position);
        const MoveStatus status =
            self.pursue(*track, {options.pace, options.reach, true, options.needs_clear_way});
        if (status == MoveStatus::arrived) {
            return TaskStatus::success;
        }
        if (status != MoveStatus::moving) {
            step.explain("it cannot get any nearer");
        }
        return TaskStatus::running;
    }
};

} // namespace

AgentTask tasks::sees(std::string_view tag) {
    const TagArgument wanted(tag);
    return make_task(
        wanted.label("sees"),
        Recalls<Track>{wanted, "sight", &AgentContext::nearest_visible, "none is in sight"});
}

AgentTask tasks::chase(std::string_view tag, const MoveOptions& options) {
    const TagArgument quarry(tag);
    return make_task(quarry.label("chase"), Chase{quarry, options});
}

AgentInput inputs::in_sight(std::string_view tag) {
    return asking<bool>("in_sight", tag, "sight", [](const AgentContext& self, Tag wanted) {
        return self.nearest_visible(wanted) != nullptr;
    });
}

AgentInput inputs::count_in_sight(std::string_view tag) {
    return asking<int>("count_in_sight", tag, "sight", [](const AgentContext& self, Tag wanted) {
        const auto counts = [&](const Track& track) { return is_in_sight(track, wanted); };
        return static_cast<int>(std::count_if(self.tracks().begin(), self.tracks().end(), counts));
    });
}

AgentInput inputs::distance_to(std::string_view tag) {
    return asking<float>("distance_to", tag, "sight", [](const AgentContext& self, Tag wanted) {
        return distance_to_track(self, self.nearest_visible(wanted));
    });
}

AgentInput inputs::direction_to(std::string_view tag) {
    return asking<int>("direction_to", tag, "sight", [](const AgentContext& self, Tag wanted) {
        const Track* track = self.nearest_visible(wanted);
        const std::optional<Compass> way =
            track != nullptr ? compass_of(track->entity.position - self.body().position, self.up())
                             : std::nullopt;
        return way ? static_cast<int>(*way) : -1;
    });
}

Result<void> detail::ListsVisible::setup(TaskSetup& setup) const {
    return first_error({setup.require("sight"), TagArgument(name).declare(setup)});
}

void detail::ListsVisible::operator()(const AgentContext& self, TargetList& targets) const {
    for (const Track& track : self.tracks()) {
        if (is_in_sight(track, tag)) {
            targets.add(track.id);
        }
    }
}

} // namespace wits
