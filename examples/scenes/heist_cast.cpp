// A guard knows nothing of vases or radios. It remembers how places were, and looks into what is
// different. The thief waits until a guard has gone by, and then does the nearest job first.

#include "scenes/heist.hpp"

#include <wits/decide/utility.hpp>

namespace scenes::heist {

using namespace wits;
using namespace wits::tasks;

Result<Archetype> make_guard(const BlackboardLayout& layout, Key<Route> route) {
    const auto has_news = condition("has_news", [](const AgentContext& self) {
        return !self.changes().empty() && self.changes().back().source == Source::own_senses;
    });
    const auto report = bt::cooldown(20, bt::sequence(has_news, talk_to("guard"), emit("tell")));
    const InspectOptions manner{.curious = {.pace = 1, .look_time = 1},
                                .alarmed = {.pace = 1.5F, .look_time = 1.5F}};
    const auto pursue =
        bt::sequence(emit("chase"), chase("thief", {.pace = 1.5F, .reach = 1}), emit("caught"));
    const auto listen = bt::sequence(heard("noise"), emit("investigate"), investigate("noise"));

    return ArchetypeBuilder("guard")
        .sight({.range = 10,
                .field_of_view = degrees(130),
                .notices = {"thief", "guard"},
                .interval = 0.2F,
                .alert_interval = 0.1F,
                .dark_range = 0.25F})
        .hearing({.radius = 7, .muffling = 0.7F})
        .awareness({.rise_time = 0.6F})
        .noise({.position = {.growth = 0.01F}})
        .feelings({{Emotion::positive, "vase"},
                   {Emotion::negative, "knife"},
                   {Emotion::negative, "thief"}})
        .probes({.radius = 5, .remembers = {"prop"}, .interval = 0.3F, .settle_time = 0.2F})
        .talk({.range = 4, .distortion = 0.3F})
        .movement({.speed = 3.4F})
        .blackboard(layout)
        .behavior(bt::reactive_selector(
            bt::reactive_sequence(sees("thief"), pursue).named("catch the thief"),
            report.named("report"), listen.named("listen"), inspect_change(manner),
            bt::sequence(emit("patrol"), patrol(route)).named("walk the round")))
        .decision_interval(0.1F)
        .build();
}

Result<Archetype> make_thief(const std::shared_ptr<const Plan>& plan) {
    BlackboardLayout layout;
    const auto done = layout.add<std::uint32_t>("done"); // A bit a job.

    const auto open_jobs = [=](const AgentContext& self, TargetList& targets) {
        for (std::uint32_t job = 0; job < plan->jobs.size(); ++job) {
            if ((self.get(done) >> job & 1U) == 0) {
                targets.add(job);
            }
        }
    };
    const auto distance = input("distance", [=](const AgentContext& self, Target job) {
        return math::distance(self.body().position, plan->jobs[job.index()].spot);
    });
    const auto do_job = [=](AgentContext& self, Step& step) {
        const Job& job = plan->jobs[step.target().index()];
        if (self.move_to(job.spot, {.reach = 0.5F}) == MoveStatus::moving) {
            return TaskStatus::running;
        }
        self.emit({job.deed, job.object, job.spot});
        self.set(done, self.get(done) | 1U << step.target().index());
        return TaskStatus::success;
    };
    const auto burgle = bt::until_failure(utility::choose(
        utility::option("job", do_job).for_each(open_jobs).consider(distance, Curve::falloff(5))));
    const auto let_guard_pass =
        bt::sequence(bt::retry(sees("guard")), bt::until_failure(sees("guard")));

    return ArchetypeBuilder("thief")
        .sight({.range = 4, .field_of_view = degrees(360), .notices = {"guard"}, .interval = 0.2F})
        .movement({.speed = 3.8F})
        .blackboard(layout)
        .behavior(bt::sequence(let_guard_pass, emit("sneak"), burgle, move_to(plan->way_out),
                               emit("escape"), bt::repeat(bt::wait(60))))
        .decision_interval(0.1F)
        .build();
}

} // namespace scenes::heist
