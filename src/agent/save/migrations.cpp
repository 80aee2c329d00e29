// To change what a part stores:
//
// - A new field needs nothing here. List it with Archive::field beside the type's positional
//   fields, and it keeps its default in every older save.
// - For any other change, raise the part's version, and add a step to `migration_steps` below. The
// step reads
//   the old section into a struct of its own, which then never changes, and adds the new sections.

#include "agent/save/migrations.hpp"

#include "agent/faculties/probes/probes_faculty.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/save/migrations_of_walks.hpp"
#include "nav/space/sparse_cells.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {
namespace {

/// Sight and probes shared one part for the times of their next turns, and now have one each.
void split_sense_timing(const Section& old, const Migrant& migrant, Sections& sections) {
    const ArchetypeData* archetype = migrant.archetype;
    struct Turns {
        Cadence look{0, {}};
        Cadence scan{0, {}};
        void fields(Archive& archive) { archive(look, scan); }
    } turns;
    if (archetype == nullptr || !read_section(old, contents_of(turns)).is_read) {
        return;
    }
    const Sight* sight = archetype->settings_of<SightFaculty>();
    const Probes* probes = archetype->settings_of<ProbesFaculty>();
    const float look_interval = sight != nullptr ? sight->interval : 0;
    const float scan_interval = probes != nullptr ? probes->interval : 0;
    if (old.shape != shape_of(look_interval, scan_interval)) {
        return; // Under other intervals the turns start afresh.
    }
    if (sight != nullptr) {
        sections.add({.name = "sight timing", .shape = shape_of(look_interval), .is_minor = true},
                     turns.look);
    }
    if (probes != nullptr) {
        sections.add({.name = "probe timing", .shape = shape_of(scan_interval), .is_minor = true},
                     turns.scan);
    }
}

/// These parts were of use only under the Memory::tracks that wrote them, and now fit under any.
void drop_shape(const Section& old, const Migrant& /*migrant*/, Sections& sections) {
    Section renewed = old;
    renewed.version = 2;
    renewed.shape = 0;
    sections.add(std::move(renewed));
}

template <class Memory>
struct MapVersion1 {
    Memory memory;
    Cadence cadence{0, {}};
    std::uint64_t reset_at = 0;
    std::uint64_t level = 0;
    std::int32_t size = 0;

    void fields(Archive& archive) { archive(memory, cadence, reset_at, level, size); }
};

template <class Memory>
struct MapVersion2 {
    MapVersion1<Memory> kept;
    std::uint64_t edit_count = 0;

    void fields(Archive& archive) {
        kept.fields(archive);
        archive(edit_count);
    }
};

/// A learned map was a whole grid with a mark for each cell, and now holds only what was learned.
/// One that cannot be read is kept as it is, so that the load reports it as lost.
void make_map_sparse(const Section& old, const Migrant& /*migrant*/, Sections& sections) {
    constexpr std::uint8_t fresh_mark = 1;
    constexpr std::uint8_t doubted_mark = 2;
    struct Dense {
        Grid grid = Grid();
        std::vector<std::uint8_t> marks;
        std::uint64_t revision = 0;
        bool has_marks = false;

        void fields(Archive& archive) { archive(grid, marks, revision, has_marks); }
    };
    struct Sparse {
        SparseCells cells{std::pmr::get_default_resource()};
        CellList fresh_walls;
        CellList doubted;
        std::uint64_t revision = 0;

        void fields(Archive& archive) { archive(cells, fresh_walls, doubted, revision); }
    };
    MapVersion1<Dense> before;
    const bool is_read = read_section(old, contents_of(before)).is_read;
    const Grid& grid = before.memory.grid;
    if (!is_read || before.memory.marks.size() != static_cast<std::size_t>(grid.width()) *
                                                      static_cast<std::size_t>(grid.height())) {
        sections.add(old);
        return;
    }

    MapVersion2<Sparse> after{
        {Sparse(), before.cadence, before.reset_at, before.level, before.size}};
    Sparse& sparse = after.kept.memory;
    sparse.revision = before.memory.revision;
    sparse.cells.reset({grid.width(), grid.height()}, grid.settings());
    auto mark = before.memory.marks.begin();
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x, ++mark) {
            if (grid.at({x, y}) != Terrain{}) {
                sparse.cells.set({x, y}, grid.at({x, y}));
            }
            if (*mark == doubted_mark) {
                sparse.doubted.push_back({x, y});
            } else if (*mark == fresh_mark && !grid.is_walkable({x, y})) {
                sparse.fresh_walls.push_back({x, y});
            }
        }
    }
    sections.add({.name = "learned map", .version = 2}, after);
}

/// Replaces each section of one part and version.
struct Step {
    std::string_view part;
    std::uint32_t version;
    void (*replace)(const Section& old, const Migrant& migrant, Sections& sections);
};

/// Oldest first, so that one step can take up what another has made.
constexpr std::array migration_steps{
    Step{"sense timing", 1, split_sense_timing}, Step{"walk", 1, add_heights_to_walk},
    Step{"learned spreads", 1, drop_shape},      Step{"lines of sight", 1, drop_shape},
    Step{"learned map", 1, make_map_sparse},
};

// Format version 1. Its sections had no versions and no types, and its agents were in a section.

struct Version1Section {
    std::string name;
    std::uint64_t shape = 0;
    std::vector<std::uint8_t> bytes;

    void fields(Archive& archive) { archive(name, shape, bytes); }
};

struct Version1Agent {
    EntityId id{};
    std::string archetype;
    std::vector<Version1Section> parts;

    void fields(Archive& archive) { archive(id, archetype, parts); }
};

/// Returns false unless they are in order of name.
bool add_all(std::vector<Version1Section>& old_sections, Sections& sections) {
    constexpr std::array<std::string_view, 4> minor_parts{"decision timing", "lines of sight",
                                                          "sense timing", "sounds behind walls"};
    for (Version1Section& old : old_sections) {
        if (!sections.all().empty() && sections.all().back().name >= old.name) {
            return false;
        }
        const bool is_minor = std::count(minor_parts.begin(), minor_parts.end(), old.name) > 0;
        sections.add({.name = std::move(old.name),
                      .shape = old.shape,
                      .is_minor = is_minor,
                      .bytes = std::move(old.bytes),
                      .has_types = false});
    }
    return true;
}

bool take_agents_out_of_section(SaveFile& file) {
    const bool is_one = file.kind == SaveKind::agent;
    const std::string_view name = is_one ? "agent" : "agents";
    const Section* section = file.sections.find(name);
    if (section == nullptr) {
        return false;
    }
    const std::span<const std::byte> bytes = std::as_bytes(std::span(section->bytes));
    std::vector<Version1Agent> agents;
    bool is_read = is_one ? read_frame(agents.emplace_back(), bytes) : read_frame(agents, bytes);
    for (Version1Agent& old : agents) {
        file.agents.push_back({old.id, std::move(old.archetype)});
        is_read = is_read && add_all(old.parts, file.agents.back().parts);
    }
    file.sections.remove(name);
    return is_read;
}

} // namespace

bool read_version1_body(SaveFile& file, std::span<const std::byte> body) {
    std::vector<Version1Section> sections;
    return read_frame(sections, body) && add_all(sections, file.sections) &&
           take_agents_out_of_section(file);
}

void migrate(Sections& sections, const Migrant& migrant) {
    for (const Step& step : migration_steps) {
        std::vector<Section> outdated;
        for (const Section& section : sections.all()) {
            const std::string_view name = section.name;
            if (name.substr(0, name.find('/')) == step.part && section.version == step.version) {
                outdated.push_back(section);
            }
        }
        for (const Section& old : outdated) {
            sections.remove(old.name);
            step.replace(old, migrant, sections);
        }
    }
}

} // namespace wits::detail
