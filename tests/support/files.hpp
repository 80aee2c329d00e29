#pragma once

#include "support/testing.hpp"

#include <wits/io/archetype_file.hpp>

#include <map>

namespace testing {

/// A host's own file system.
struct Files {
    std::map<std::string, std::string> contents;

    wits::Result<wits::ArchetypeFile> load(const std::string& path,
                                           const wits::Registry& registry = {}) const {
        return wits::load_archetype(
            path, registry, [&](const std::string& wanted) -> wits::Result<std::string> {
                if (const auto found = contents.find(wanted); found != contents.end()) {
                    return found->second;
                }
                return wits::Error(wits::ErrorCode::not_found, wanted + " is not in the pack");
            });
    }
};

inline std::string file_with(const std::string& members) {
    return R"({"version": 1, )" + members + "}";
}

/// As the file a.json.
inline wits::Result<wits::ArchetypeFile> load_members(const std::string& members,
                                                      const wits::Registry& registry = {}) {
    return Files{{{"a.json", file_with(members)}}}.load("a.json", registry);
}

inline std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

} // namespace testing
