#include <wits/agent/save.hpp>

#include "agent/save/save_file.hpp"

#include <set>

namespace wits {

Result<SaveInfo> inspect_save(std::span<const std::byte> save) {
    const Result<detail::SaveFile> file = detail::decode(save);
    if (!file) {
        return file.error();
    }
    SaveInfo info{file->kind == detail::SaveKind::agent, file->agents.size()};
    std::vector<std::string> spawns;
    if (!info.is_one_agent) {
        if (auto read = file->sections.read(detail::spawns_part, spawns); !read) {
            return read.error();
        }
    }
    std::set<std::string> archetypes(spawns.begin(), spawns.end());
    for (const detail::SavedAgent& agent : file->agents) {
        archetypes.insert(agent.archetype);
    }
    info.archetypes.assign(archetypes.begin(), archetypes.end());
    return info;
}

} // namespace wits
