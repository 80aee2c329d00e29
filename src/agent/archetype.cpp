#include <wits/agent/archetype.hpp>

#include "agent/archetype_data.hpp"

#include <utility>

namespace wits {
namespace {

using detail::invalid;

template <class Settings>
Result<void> validate_part(const char* name, const std::optional<Settings>& settings) {
    if (!settings) {
        return {};
    }
    auto valid = settings->validate();
    return valid ? valid : valid.error().within(name);
}

Result<void> validate_description(const detail::ArchetypeDescription& description) {
    if (!math::is_non_negative(description.decision_interval)) {
        return invalid("decision_interval cannot be negative or NaN");
    }
    for (const Result<void>& part : {
             validate_part("sight", description.sight),
             validate_part("hearing", description.hearing),
             validate_part("movement", description.movement),
             validate_part("coordination", description.coordination),
             validate_part("memory", std::optional(description.memory)),
             validate_part("capacities", std::optional(description.capacities)),
             description.blackboard.validate(),
         }) {
        if (!part) {
            return part;
        }
    }
    return {};
}

TagSet faculties_of(const detail::ArchetypeDescription& description) {
    TagSet faculties;
    if (description.sight) {
        faculties.insert("sight");
    }
    if (description.hearing) {
        faculties.insert("hearing");
    }
    if (description.movement) {
        faculties.insert("movement");
    }
    if (description.coordination) {
        faculties.insert("coordination");
    }
    return faculties;
}

Result<void> compile(detail::ArchetypeData& data) {
    if (auto valid = validate_description(data); !valid) {
        return valid;
    }
    if (data.behavior) {
        const DeciderSettings settings{.blackboard = data.blackboard,
                                       .faculties = faculties_of(data),
                                       .queued_events = data.capacities.queued_events};
        auto tree = detail::TaskTree::build(*data.behavior->blueprint(), settings);
        if (!tree) {
            return tree.error();
        }
        data.tree = *tree;
        data.tag_names = data.tree->tag_names();
    }
    for (const char* kind :
         {"seen", "lost", "forgotten", "heard", "arrived", "unreachable", "stuck"}) {
        if (auto added = data.tag_names.add(kind); !added) {
            return added.error();
        }
    }
    return {};
}

} // namespace

Result<void> Memory::validate() const {
    if (tracks < 1 || tracks > max_capacity || sounds < 1 || sounds > max_capacity) {
        return invalid("tracks and sounds must each be from 1 to 256");
    }
    if (!math::is_non_negative(track_duration) || !math::is_non_negative(sound_duration)) {
        return invalid("track_duration and sound_duration must be from 0 to 1e12 seconds");
    }
    return {};
}

Result<void> Capacities::validate() const {
    if (events > 65'536 || requests > 65'536 || queued_events > 65'536) {
        return invalid("events, requests and queued_events must each be at most 65536");
    }
    return {};
}

const std::string& Archetype::name() const { return data_->name; }
const std::optional<Sight>& Archetype::sight() const { return data_->sight; }
const std::optional<Hearing>& Archetype::hearing() const { return data_->hearing; }
const std::optional<Movement>& Archetype::movement() const { return data_->movement; }
const BlackboardLayout& Archetype::blackboard() const { return data_->blackboard; }
const TagNames& Archetype::tag_names() const { return data_->tag_names; }

ArchetypeBuilder::ArchetypeBuilder(std::string name) { description_.name = std::move(name); }

ArchetypeBuilder& ArchetypeBuilder::sight(const Sight& settings) {
    description_.sight = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::hearing(const Hearing& settings) {
    description_.hearing = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::movement(const Movement& settings) {
    description_.movement = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::coordination(const Coordination& settings) {
    description_.coordination = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::memory(const Memory& settings) {
    description_.memory = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::capacities(const Capacities& settings) {
    description_.capacities = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::blackboard(const BlackboardLayout& layout) {
    description_.blackboard = layout;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::behavior(const AgentTask& root) {
    description_.behavior = root;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::decision_interval(float seconds) {
    description_.decision_interval = seconds;
    return *this;
}

Result<Archetype> ArchetypeBuilder::build() const {
    auto data =
        std::make_shared<detail::ArchetypeData>(detail::ArchetypeData{description_, {}, {}});
    if (auto compiled = compile(*data); !compiled) {
        return compiled.error().within("archetype '" + description_.name + "'");
    }
    return Archetype(std::move(data));
}

} // namespace wits
