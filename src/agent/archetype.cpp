// Checks a description and builds it. Each faculty's folder has its own part of the builder.

#include <wits/agent/archetype.hpp>

#include "agent/archetype_data.hpp"
#include "agent/task_support.hpp"

#include <algorithm>
#include <utility>

namespace wits {
namespace {

Result<void> check_description(const detail::ArchetypeDescription& description) {
    if (!math::is_non_negative(description.decision_interval)) {
        return detail::invalid("decision_interval cannot be negative or NaN");
    }
    for (const auto& faculty : description.by_slot) {
        if (auto valid = faculty ? faculty->check(description) : Result<void>(); !valid) {
            return valid;
        }
    }
    if (auto valid = description.capacities.validate(); !valid) {
        return valid.error().within("capacities");
    }
    return description.blackboard.validate();
}

Result<void> build_decider(detail::ArchetypeData& data) {
    if (!data.behavior) {
        return {};
    }
    const DeciderSettings settings{.blackboard = data.blackboard,
                                   .faculties = data.provides,
                                   .queued_events = data.capacities.queued_events,
                                   .measures = data.measures,
                                   .wishes = &data.wishes};
    auto tree = detail::TaskTree::build(*detail::inside(*data.behavior), settings);
    if (!tree) {
        return tree.error();
    }
    data.tree = *tree;
    data.tag_names = data.tree->tag_names();
    return {};
}

/// Before the names that are only for display join those of the tasks.
void list_tags_asked_about(detail::ArchetypeData& data) {
    std::vector<Tag>& tags = data.asks_about;
    const std::vector<Tag> of_tasks = data.tag_names.tags();
    tags.insert(tags.end(), of_tasks.begin(), of_tasks.end());
    std::erase(tags, Tag());
    std::sort(tags.begin(), tags.end());
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
}

Result<void> add_tag_names(detail::ArchetypeData& data) {
    std::vector<std::string> names{
        "seen",    "lost",       "forgotten",       "heard",         "arrived",  "unreachable",
        "stuck",   "suspicious", "alert",           "calm",          "learned",  "added",
        "removed", "moved",      "emotion_changed", "sound_changed", "curious",  "alarmed",
        "damaged", "touched",    "promoted",        "used",          "abandoned"};
    names.insert(names.end(), data.names.begin(), data.names.end());
    for (const std::string& name : names) {
        if (auto added = data.tag_names.add(name); !added) {
            return added.error();
        }
    }
    return {};
}

Result<void> complete_faculties(detail::ArchetypeData& data) {
    for (const auto& slot : data.by_slot) {
        // This keeps a faculty alive while it edits itself, which replaces it with a copy.
        if (const std::shared_ptr<const detail::Faculty> faculty = slot) { // NOLINT(*-copy-*)
            if (auto completed = faculty->complete(data); !completed) {
                return completed;
            }
            data.faculties.push_back(slot.get());
        }
    }
    for (std::size_t slot = 0; slot < data.by_slot.size(); ++slot) {
        for (std::size_t step = 0; step < data.by_step.size(); ++step) {
            if (data.steps_by_slot[slot][step]) {
                data.by_step[step].push_back(data.by_slot[slot].get());
            }
        }
    }
    return {};
}

Result<void> compile(detail::ArchetypeData& data) {
    if (auto valid = check_description(data); !valid) {
        return valid;
    }
    for (const auto& faculty : data.by_slot) {
        if (faculty) {
            faculty->declare(data);
        }
    }
    Result<void> done = build_decider(data);
    list_tags_asked_about(data);
    done = done ? add_tag_names(data) : done;
    return done ? complete_faculties(data) : done;
}

} // namespace

Result<void> Capacities::validate() const {
    if (events > 65'536 || requests > 65'536 || queued_events > 65'536 || feelings > 65'536 ||
        (sensed_events > 65'536 && sensed_events != unlimited)) {
        return detail::invalid("events, requests, queued_events, feelings and sensed_events must "
                               "each be at most 65536");
    }
    if (sensed_events == 0) {
        return detail::invalid("sensed_events must be at least 1; leave it out for room for all");
    }
    return {};
}

const std::string& Archetype::name() const { return data_->name; }
const BlackboardLayout& Archetype::blackboard() const { return data_->blackboard; }
const TagNames& Archetype::tag_names() const { return data_->tag_names; }

ArchetypeBuilder::ArchetypeBuilder(std::string name)
    : description_(std::make_unique<detail::ArchetypeDescription>()) {
    description_->name = std::move(name);
}

ArchetypeBuilder::ArchetypeBuilder(const ArchetypeBuilder& other)
    : description_(std::make_unique<detail::ArchetypeDescription>(*other.description_)) {}

ArchetypeBuilder& ArchetypeBuilder::operator=(const ArchetypeBuilder& other) {
    if (this != &other) {
        *description_ = *other.description_;
    }
    return *this;
}

ArchetypeBuilder::~ArchetypeBuilder() = default;

ArchetypeBuilder& ArchetypeBuilder::capacities(const Capacities& settings) {
    description_->capacities = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::blackboard(const BlackboardLayout& layout) {
    description_->blackboard = layout;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::behavior(const AgentTask& root) {
    description_->behavior = root;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::decision_interval(float seconds) {
    description_->decision_interval = seconds;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::tag_names(std::vector<std::string> names) {
    description_->names = std::move(names);
    return *this;
}

Result<Archetype> ArchetypeBuilder::build() const {
    auto data = std::make_shared<detail::ArchetypeData>(*description_);
    if (auto compiled = compile(*data); !compiled) {
        return compiled.error().within("archetype '" + description_->name + "'");
    }
    return Archetype(std::move(data));
}

} // namespace wits
