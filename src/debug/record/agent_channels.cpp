// src/debug/inspector/channels.js reads what this writes.

#include "debug/record/agent_channels.hpp"

#include <wits/decide/explanation.hpp>
#include <wits/mind/mind.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wits::detail {
namespace {

void record_tree(const Explanation& why, Channel& tree) {
    for (const ExplainedTask& task : why.tasks) {
        tree.add_text(task.name);
        tree.add_whole(task.depth);
    }
}

void record_statuses(const Explanation& why, Channel& channel) {
    const ExplainedChange change = why.last_change.value_or(ExplainedChange{});
    channel.add_real(change.time);
    channel.add_text(change.path);
    channel.add_text(change.cause);
    for (const ExplainedTask& task : why.tasks) {
        const char* ending = task.ended ? to_string(*task.ended) : "";
        channel.add_text(task.running ? "running" : ending);
        channel.add_text(task.reason);
        channel.add_real(task.running || task.time == why.time ? -1.0 : task.time);
    }
}

void record_option(const Subject& subject, const ExplainedOption& option, Channel& channel) {
    channel.add_text(option.target ? describe(*option.target, subject.agent, subject.names) : "");
    channel.add_real(option.score.value_or(std::numeric_limits<float>::quiet_NaN()));
    channel.add_text(option.ruled_out);
    channel.add_whole(option.considerations.size());
    for (const ExplainedConsideration& part : option.considerations) {
        channel.add_text(part.name);
        channel.add_real(part.input);
        channel.add_real(part.score);
    }
}

void record_choice(const Subject& subject, const ExplainedChoice& choice, Channel& channel) {
    channel.add_text(choice.behavior);
    channel.add_text(choice.target ? describe(*choice.target, subject.agent, subject.names) : "");
    channel.add_real(choice.score);
    channel.add_text(choice.ruled_out);
    std::vector<std::pair<std::string, float>> parts;
    parts.reserve(choice.motives.size());
    for (const ExplainedEffect& effect : choice.motives) {
        parts.emplace_back(fmt::format("{}, by {}", effect.motive, effect.basis), effect.reward);
    }
    parts.insert(parts.end(), {{"curiosity", choice.curiosity},
                               {"later", choice.later},
                               {"hope", choice.hope},
                               {"optimism", choice.optimism},
                               {"cost", -choice.cost}});
    std::erase_if(parts, [](const auto& part) { return part.second == 0; });
    channel.add_whole(parts.size());
    for (const auto& [name, reward] : parts) {
        channel.add_text(name);
        channel.add_real(reward);
    }
}

void record_plan(const ExplainedTask& task, Channel& channel) {
    channel.add_whole(task.goals.size());
    for (const ExplainedGoal& goal : task.goals) {
        channel.add_text(goal.name);
        channel.add_text(to_string(goal.status));
        channel.add_text(fmt::format("{}", fmt::join(goal.unmet, " and ")));
    }
    channel.add_whole(task.plan.size());
    for (const ExplainedStep& step : task.plan) {
        channel.add_text(step.name + (step.target ? " " + target_text(*step.target) : ""));
        channel.add_real(step.cost);
        channel.add_whole(step.done);
    }
    channel.add_whole(task.left_out.size());
    for (const ExplainedBar& bar : task.left_out) {
        channel.add_text(bar.action);
        channel.add_text(bar.reason);
    }
    channel.add_text(task.move ? fmt::format("{}, worth {} at depth {}", task.move->name,
                                             number_text(task.move->value), task.move->depth)
                               : "");
}

void record_explanation(const Subject& subject,
                        const std::function<Channel&(std::string_view)>& channel_named) {
    const Explanation why = subject.agent.explain();
    record_tree(why, channel_named("tree"));
    record_statuses(why, channel_named("statuses"));
    Channel& options = channel_named("options");
    Channel& choices = channel_named("choices");
    Channel& plans = channel_named("plans");
    for (std::size_t i = 0; i < why.tasks.size(); ++i) {
        const ExplainedTask& task = why.tasks[i];
        if (task.option) {
            options.add_whole(i);
            record_option(subject, *task.option, options);
        }
        for (const ExplainedChoice& choice : task.choices) {
            choices.add_whole(i);
            record_choice(subject, choice, choices);
        }
        if (!task.goals.empty() || !task.plan.empty() || task.move) {
            plans.add_whole(i);
            record_plan(task, plans);
        }
    }
    Channel& queries = channel_named("queries");
    for (const ExplainedQuery& query : why.queries) {
        queries.add_text(to_string(query));
    }
}

void record_tracks(const Subject& subject, Channel& channel) {
    const std::span<const Focus> foci = subject.agent.foci();
    for (const Track& track : subject.agent.tracks()) {
        const auto focus = std::find_if(foci.begin(), foci.end(),
                                        [&](const Focus& each) { return each.id == track.id; });
        channel.add_text(describe(track.id, track.entity.tags, subject.agent, subject.names));
        channel.add_position(track.entity.position);
        channel.add_text(target_text(track.id));
        channel.add_real(track.visible ? -1.0 : track.last_seen);
        channel.add_real(focus != foci.end() && !focus->is_harmless ? focus->awareness : -1.0F);
        channel.add_whole(track.searched);
        channel.add_text(to_string(track.source));
        channel.add_text(to_string(track.emotion));
    }
}

void record_probes(const Subject& subject, Channel& channel) {
    const Agent agent = subject.agent;
    for (const MemoryProbe& probe : agent.probes()) {
        std::vector<std::string> objects;
        for (const RememberedObject& object : agent.remembered_objects()) {
            if (object.whereabouts != Whereabouts::passing &&
                agent.archetype()->probes()->contains(probe.center, object.position,
                                                      subject.world.settings().up)) {
                objects.push_back(describe(object.id, object.tags, agent, subject.names) +
                                  (object.whereabouts == Whereabouts::missing ? " (missing)" : ""));
            }
        }
        channel.add_position(probe.center);
        channel.add_text(to_string(probe.mood));
        channel.add_text(to_string(probe.source));
        channel.add_text(fmt::format("{}", fmt::join(objects, ", ")));
    }
}

void record_changes(const Subject& subject, Channel& channel) {
    for (const Change& change : subject.agent.changes()) {
        channel.add_text(change.object
                             ? describe(change.object, change.tags, subject.agent, subject.names)
                             : "the place");
        channel.add_text(to_string(change.kind));
        channel.add_position(change.position);
        channel.add_whole(change.explained);
    }
}

/// A word that is a hash gets the name that the recorder was given for it.
void put_in_names(std::vector<std::string>& words, const Subject& subject) {
    for (std::string& word : words) {
        TagNames unused;
        const auto named = word.starts_with('#')
                               ? subject.tag_names.find(tag_for(word, unused).value())
                               : subject.tag_names.end();
        word = named != subject.tag_names.end() ? named->second : word;
    }
}

void record_mind(const Mind& mind, const Subject& subject, Channel& motives, Channel& rules) {
    for (const Motive& motive : mind.species().motives()) {
        motives.add_text(motive.name);
        motives.add_real(mind.level(motive.name));
    }
    for (Lesson& lesson : mind.lessons()) {
        put_in_names(lesson.tags, subject);
        put_in_names(lesson.sometimes, subject);
        rules.add_text(to_string(lesson));
    }
}

Overlays only(const OverlayKind& kind) {
    Overlays overlays{.position = false};
    for (const OverlayKind& each : overlay_kinds()) {
        overlays.*each.flag = each.flag == kind.flag;
    }
    return overlays;
}

void record_drawings(const Subject& subject,
                     const std::function<Channel&(std::string_view)>& channel_named) {
    const auto& [world, floors, agent, name, color, names, tag_names] = subject;
    const auto drawing_named = [&](std::string_view channel) {
        return split_by_floor(subject.floors, channel_named(channel));
    };
    const Entity& body = *world.find(agent.id());
    const std::size_t floor = floors.floor_of(body.position);
    if (floor != 0) {
        channel_named("floor").add_whole(floor);
    }
    draw_body(body, world.settings().up, channel_named("body").on_floor(floor), color);
    for (const OverlayKind& kind : overlay_kinds()) {
        FloorSplitter overlay = drawing_named(fmt::format("overlay {}", kind.name));
        draw_agent(world, agent, overlay, color, only(kind));
    }
    FloorSplitter beliefs = drawing_named("beliefs");
    draw_beliefs(agent, beliefs, names);
    FloorSplitter misbeliefs = drawing_named("misbeliefs");
    draw_misbeliefs(world, agent, misbeliefs, names);
    if (const Grid* known = agent.known_map()) {
        draw_grid(*known, channel_named("known map"));
    }
}

} // namespace

void record_agent(const Subject& subject,
                  const std::function<Channel&(std::string_view)>& channel_named) {
    const Agent agent = subject.agent;
    Channel& self = channel_named("self");
    self.add_text(subject.name);
    self.add_text(agent.archetype()->name());
    self.add_color(subject.color);
    self.add_position(subject.world.find(agent.id())->position);
    self.add_real(agent.now());

    record_drawings(subject, channel_named);
    record_explanation(subject, channel_named);
    record_tracks(subject, channel_named("tracks"));
    record_probes(subject, channel_named("probes"));
    record_changes(subject, channel_named("changes"));
    if (const Mind* mind = agent.mind()) {
        record_mind(*mind, subject, channel_named("motives"), channel_named("rules"));
    }
    Channel& blackboard = channel_named("blackboard");
    for (const auto& [name, text] : describe_blackboard(agent, subject.names)) {
        blackboard.add_text(name);
        blackboard.add_text(text);
    }
}

} // namespace wits::detail
