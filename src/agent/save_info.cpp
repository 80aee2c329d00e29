#include <wits/agent/save.hpp>

#include "agent/save_format.hpp"

#include <set>

namespace wits {

Result<SaveInfo> inspect_save(std::span<const std::byte> save) {
    using detail::SaveKind;
    SaveInfo info;
    Result<detail::Sections> sections = detail::unseal(SaveKind::agent, save);
    info.is_one_agent = static_cast<bool>(sections);
    sections = sections ? sections : detail::unseal(SaveKind::simulation, save);
    if (!sections) {
        return sections.error();
    }
    std::vector<detail::SavedAgent> agents;
    std::vector<std::string> names;
    Result<void> read = info.is_one_agent ? sections->read("agent", agents.emplace_back())
                                          : sections->read("agents", agents);
    read = read && !info.is_one_agent ? sections->read("spawns", names) : read;
    if (!read) {
        return read.error();
    }
    std::set<std::string> archetypes(names.begin(), names.end());
    for (const detail::SavedAgent& agent : agents) {
        archetypes.insert(agent.archetype);
    }
    info.agents = agents.size();
    info.archetypes.assign(archetypes.begin(), archetypes.end());
    return info;
}

} // namespace wits
