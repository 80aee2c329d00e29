#pragma once

#include "io/archetype/documents.hpp"
#include "io/archetype/form.hpp"

// The top level of an archetype file, part by part. Each is in the file of its name.

namespace wits::detail {

void read_senses(Form& form, ArchetypeBuilder& builder);
void read_faculties(Form& form, ArchetypeBuilder& builder);

/// Its roles have expressions, so it comes after the blackboard.
void read_squad(Form& form, ArchetypeBuilder& builder);

/// `species` names the rows of tables, unless the file says otherwise. `documents` is null while a
/// schema is written.
void read_motives(Form& form, ArchetypeBuilder& builder, const std::string& species,
                  Documents* documents);

/// All of it, in archetype_file.cpp.
ArchetypeBuilder read_archetype(Form& form, std::string_view default_name, Documents* documents);

/// Seconds, and 0 if it is not given.
inline float read_interval(Form& form, std::string_view name) {
    float seconds = 0;
    form.read_amount(name, seconds);
    return seconds;
}

/// Reads an optional object of settings, checks it and hands it to the builder.
template <class Settings>
void read_faculty(Form& form, std::string_view name, void (*read)(Form&, Settings&),
                  ArchetypeBuilder& builder,
                  ArchetypeBuilder& (ArchetypeBuilder::*add)(const Settings&)) {
    form.object(name, [&](Form& inner) {
        Settings settings;
        read(inner, settings);
        inner.accept(settings.validate());
        (builder.*add)(settings);
    });
}

} // namespace wits::detail
