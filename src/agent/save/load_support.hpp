#pragma once

// What the loads of a simulation and of one agent take from the game.

#include <wits/core/detail/quoted_name.hpp>

#include "agent/save/section.hpp"
#include "agent/simulation/simulation_state.hpp"

#include <string>

namespace wits::detail {

/// An empty section, in the save of agents that had host pointers.
inline constexpr Part needs_hosts_part{"needs hosts"};

inline void note_need_for_hosts(Sections& sections) {
    sections.add(Section{needs_hosts_part.full_name()});
}

inline Result<void> ensure_hosts(const Sections& sections, const LoadSettings& settings) {
    if (sections.find(needs_hosts_part.name) != nullptr && !settings.host_of) {
        return invalid("the saved agents had host pointers; give LoadSettings::host_of");
    }
    return {};
}

/// Those of World::add_tag_names, so that a loaded game can still name the tags of its things. They
/// are no state, and a save has this section only if there are any.
inline constexpr Part tag_names_part{"tag names"};

inline void write_tag_names(Sections& sections, const World& world) {
    std::vector<std::string> names;
    for (const Tag tag : world.tag_names().tags()) {
        names.emplace_back(world.tag_names().name_of(tag));
    }
    if (!names.empty()) {
        sections.add(tag_names_part, names);
    }
}

/// Names only serve for display, so a fault among them is no reason to refuse a save.
inline void take_tag_names(const Sections& sections, World& world) {
    std::vector<std::string> names;
    if (sections.find(tag_names_part.name) != nullptr && sections.read(tag_names_part, names)) {
        std::erase_if(names, [&](const std::string& name) {
            return !world.tag_names().name_of(name).empty();
        });
        world.add_tag_names(names);
    }
}

inline void* host_for(const Entity& body, const LoadSettings& settings) {
    return settings.host_of ? settings.host_of(body) : nullptr;
}

inline Result<void> ensure_same_up(UpAxis saved, const SimulationState& simulation) {
    if (saved != simulation.settings.world.up) {
        return Error::literal(ErrorCode::bad_data, "the save is of a world with another up axis");
    }
    return {};
}

/// From the settings, or else that of a living agent, or else that of a reload.
inline Result<Archetype> archetype_named(const std::string& name, const LoadSettings& settings,
                                         const SimulationState& simulation) {
    for (const Archetype& archetype : settings.archetypes) {
        if (archetype.name() == name) {
            return archetype;
        }
    }
    for (const Owned<AgentState>& agent : simulation.agents.slots()) {
        if (agent && agent->archetype.name() == name) {
            return agent->archetype;
        }
    }
    if (const Archetype* latest = simulation.latest_archetypes.find(name)) {
        return *latest;
    }
    return Error(ErrorCode::not_found,
                 "the save needs the archetype " + quoted_name(name) +
                     "; load that first, and in C++ add it to LoadSettings::archetypes");
}

/// Replaces the host's ids by LoadSettings::map_host_id.
class HostIdMap : public IdTranslator {
public:
    explicit HostIdMap(const LoadSettings& settings) : settings_(settings) {}
    HostIdMap(const HostIdMap&) = delete;
    HostIdMap& operator=(const HostIdMap&) = delete;
    virtual ~HostIdMap() = default;

    void host_id(std::uint64_t& id) final {
        id = settings_.map_host_id ? settings_.map_host_id(id) : id;
    }

private:
    const LoadSettings& settings_;
};

} // namespace wits::detail
