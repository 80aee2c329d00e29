// Archetype files and station files, and the names in them.

#include "c/entry.hpp"

#include <wits/io/archetype_file.hpp>
#include <wits/io/station_file.hpp>

#include <fmt/format.h>

namespace wits::c {
namespace {

FileReader reader_of(const WitsSettings& settings) {
    if (settings.read_file == nullptr) {
        return {};
    }
    return [&settings](const std::string& path) -> Result<std::string> {
        std::size_t size = 0;
        const char* bytes = settings.read_file(settings.user, path.c_str(), &size);
        if (bytes == nullptr) {
            return Error(ErrorCode::not_found, path + ": the host's read_file does not have it");
        }
        return std::string(bytes, size);
    };
}

std::string lines_of(const std::vector<std::string>& warnings) {
    std::string text;
    for (const std::string& warning : warnings) {
        text += warning + "\n";
    }
    return text;
}

/// The index that the archetype has, or will have. Saves and reloads go by its name, and the host
/// goes by its path, so the two must stay together.
Result<std::size_t> place_for(const Session& session, const std::string& path,
                              const std::string& name) {
    for (std::size_t index = 0; index < session.paths.size(); ++index) {
        const bool same_path = session.paths[index] == path;
        const bool same_name = session.archetypes[index].name() == name;
        if (same_path && same_name) {
            return index;
        }
        if (same_name) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("{}: {} has the name '{}' already; give one another `name`",
                                     path, session.paths[index], name));
        }
        if (same_path) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("{}: a reload cannot change its name from '{}'", path,
                                     session.archetypes[index].name()));
        }
    }
    if (session.paths.size() == most_archetypes) {
        return Error::literal(ErrorCode::over_limit, "a simulation has at most 65,536 archetypes");
    }
    return session.paths.size();
}

Result<void> adopt(Session& session, const std::string& path, const ArchetypeFile& file,
                   WitsArchetype& handle) {
    const Result<std::size_t> index = place_for(session, path, file.archetype.name());
    if (!index) {
        return index.error();
    }
    std::string warnings = lines_of(file.warnings);
    if (*index == session.paths.size()) {
        session.paths.push_back(path);
        session.archetypes.push_back(file.archetype);
    } else if (const Result<LoadReport> report = session.simulation->reload(file.archetype)) {
        session.archetypes[*index] = file.archetype;
        warnings += losses_text(*report);
    } else {
        return report.error();
    }
    session.lent.warnings = std::move(warnings);
    handle = session.archetype_handle(*index);
    return {};
}

Result<StationFile> read_stations(const WitsSettings& settings, const std::string& path) {
    const FileReader read = reader_of(settings);
    if (!read) {
        return load_stations(path);
    }
    const Result<std::string> contents = read(path);
    return contents ? parse_stations(*contents, path) : contents.error();
}

/// Calls `visit(const TagNames&)` for each table of names that the session has.
template <class Visit>
void for_each_name_table(Session& session, Visit visit) {
    visit(session.world().tag_names());
    for (const Archetype& archetype : session.archetypes) {
        visit(archetype.tag_names());
    }
}

/// It views a whole std::string, so a zero follows.
std::string_view name_of_tag(Session& session, Tag tag) {
    std::string_view found;
    for_each_name_table(session, [&](const TagNames& names) {
        found = found.empty() ? names.name_of(tag) : found;
    });
    return found.empty() ? "" : found;
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_load_archetype(WitsSimulation simulation, const char* path, const char* contents,
                               size_t length, WitsArchetype* loaded) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (auto present = expect_not_null({{path, "path"}, {loaded, "loaded"}}); !present) {
            return present;
        }
        const FileReader read = reader_of(session.settings);
        const Result<ArchetypeFile> file =
            contents != nullptr ? parse_archetype({contents, length}, path, session.registry, read)
                                : load_archetype(path, session.registry, read);
        return file ? adopt(session, path, *file, *loaded) : file.error();
    });
}

WitsStatus wits_load_stations(WitsSimulation simulation, const char* path, const char* contents,
                              size_t length) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (auto present = expect_not_null({{path, "path"}}); !present) {
            return present;
        }
        const Result<StationFile> file = contents != nullptr
                                             ? parse_stations({contents, length}, path)
                                             : read_stations(session.settings, path);
        Result<void> taken = file ? session.world().set_stations(file->stations) : file.error();
        if (taken) {
            session.lent.warnings = lines_of(file->warnings);
        }
        return taken;
    });
}

WitsStatus wits_get_warnings(WitsSimulation simulation, const char** text) {
    return with_session(simulation, [&](Session& session) {
        return write_value(text, "text", session.lent.warnings.c_str());
    });
}

WitsStatus wits_get_schema(WitsSimulation simulation, const char** text) {
    return with_session(simulation, [&](Session& session) {
        return lend_text(text, session.lent.schema, [&] { return session.registry.schema(); });
    });
}

WitsStatus wits_add_tag_name(WitsSimulation simulation, const char* name) {
    return with_world(simulation, [&](World& world) {
        const Result<void> present = expect_not_null({{name, "name"}});
        return present ? world.add_tag_names({name}) : present;
    });
}

WitsStatus wits_get_tag_name(WitsSimulation simulation, WitsTag tag, const char** name) {
    return with_callback(simulation, [&](const Callback& callback) {
        const std::string_view known = name_of_tag(*callback.session, Tag::from_value(tag));
        return write_value(name, "name", known.data()); // NOLINT(*-stringview-data-usage)
    });
}

WitsStatus wits_read_named_tags(WitsSimulation simulation, WitsTag* items, size_t size,
                                size_t capacity, size_t* count) {
    return with_session(simulation, [&](Session& session) {
        Output output(items, size, capacity, count);
        return output.fill([&] {
            for_each_name_table(session, [&](const TagNames& names) {
                for (const Tag tag : names.tags()) {
                    output.add(tag.value());
                }
            });
        });
    });
}
