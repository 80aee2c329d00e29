// Opening a simulation, its archetype files and its saves.

#include "bridge.hpp"
#include "library_internals.hpp"

namespace wits::godot {
namespace {

Failure open_simulation(Bridge& bridge, bool is_3d, std::int64_t seed) {
    WitsSettings settings{};
    settings.seed = static_cast<std::uint64_t>(seed);
    settings.up = is_3d ? WITS_UP_Y : WITS_UP_Z;
    settings.max_sounds = 1U << 14U;
    settings.user = &bridge;
    settings.is_blocked = is_blocked;
    settings.light_at = light_at;
    settings.read_file = read_file;
    bridge.is_3d = is_3d;
    return failure_of(wits_create(&settings, sizeof settings, &bridge.simulation));
}

std::string get_last_error(Bridge& /*bridge*/) { return wits_last_error(); }

/// Those of the latest load of a file or a save, one a line.
std::string get_warnings(Bridge& bridge) {
    const char* text = "";
    wits_get_warnings(bridge.simulation, &text);
    return text;
}

/// Loading a path again reloads its agents.
Failure load_archetype(Bridge& bridge, const std::string& path, const Variant& reader) {
    bridge.read_file = reader;
    WitsArchetype loaded{};
    const WitsStatus status =
        wits_load_archetype(bridge.simulation, path.c_str(), nullptr, 0, &loaded);
    if (status == WITS_OK) {
        bridge.archetypes[path] = loaded;
    }
    return failure_of(status);
}

/// Null if the file is in no encoding that wits reads.
Variant decode_text(Bridge& /*bridge*/, const Bytes& file) {
    const std::span<const std::byte> bytes = file.as_bytes();
    const auto text = text_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return text ? Variant(*text) : Variant();
}

Variant texts(const std::vector<std::string>& all) {
    Variant made = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY);
    for (const std::string& each : all) {
        made.append(each);
    }
    return made;
}

Dictionary get_archetype_facts(Bridge& bridge, const std::string& path) {
    const auto found = bridge.archetypes.find(path);
    const ArchetypeFacts facts = found != bridge.archetypes.end()
                                     ? facts_of(bridge.simulation, found->second)
                                     : ArchetypeFacts{};
    return Variant::dictionary({{"sight_range", facts.sight_range},
                                {"field_of_view", facts.field_of_view},
                                {"periphery_range", facts.periphery_range},
                                {"periphery_field_of_view", facts.periphery_field_of_view},
                                {"eye_height", facts.eye_height},
                                {"hearing_radius", facts.hearing_radius},
                                {"speed", facts.speed},
                                {"keys", texts(facts.keys)},
                                {"route_keys", texts(facts.route_keys)},
                                {"tags", texts(facts.tags)}});
}

Failure load_stations(Bridge& bridge, const std::string& path, const Variant& reader) {
    bridge.read_file = reader;
    return failure_of(wits_load_stations(bridge.simulation, path.c_str(), nullptr, 0));
}

/// It is empty after a failure.
Bytes save(Bridge& bridge) {
    const void* bytes = nullptr;
    std::size_t length = 0;
    if (wits_save(bridge.simulation, &bytes, &length) != WITS_OK) {
        return {};
    }
    return Variant::bytes({static_cast<const std::byte*>(bytes), length});
}

/// Afterwards there are no members. Add each again under its saved id, and then call
/// remove_unclaimed().
Failure restore(Bridge& bridge, const Bytes& saved, bool keeps_level) {
    const std::span<const std::byte> bytes = saved.as_bytes();
    const WitsLoadOptions options{static_cast<WitsBool>(keeps_level), nullptr, 0};
    if (wits_load_with(bridge.simulation, bytes.data(), bytes.size(), &options, sizeof options) !=
        WITS_OK) {
        return wits_last_error();
    }
    bridge.members.clear();
    bridge.member_of_object.clear();
    bridge.member_of_entity.clear();
    for (const WitsListed& listed : read_all<WitsListed>(wits_read_entities, bridge.simulation)) {
        bridge.unclaimed[static_cast<MemberId>(listed.host_id)] = listed;
    }
    return {};
}

void remove_unclaimed(Bridge& bridge) {
    for (const auto& [id, listed] : std::exchange(bridge.unclaimed, {})) {
        wits_remove(bridge.simulation, listed.entity);
    }
}

} // namespace

void add_file_methods() {
    WITS_ADD_METHOD(open_simulation);
    WITS_ADD_METHOD(get_last_error);
    WITS_ADD_METHOD(get_warnings);
    WITS_ADD_METHOD(load_archetype);
    WITS_ADD_METHOD(decode_text);
    WITS_ADD_METHOD(get_archetype_facts);
    WITS_ADD_METHOD(load_stations);
    WITS_ADD_METHOD(save);
    WITS_ADD_METHOD(restore);
    WITS_ADD_METHOD(remove_unclaimed);
}

} // namespace wits::godot
