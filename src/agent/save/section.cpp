#include "agent/save/section.hpp"

#include "agent/save/typed_reader.hpp"
#include "agent/save/typed_writer.hpp"
#include "agent/save/untyped_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

bool is_named_before(const Section& section, std::string_view name) { return section.name < name; }

ReadOutcome read_with(SectionReader& reader, PartContents contents, const ReadOptions& options) {
    Archive archive = InsideArchive::reading(reader);
    if (!options.is_trusted) {
        inside(archive).distrust();
    }
    inside(archive).set_translator(options.ids);
    archive(contents);
    return reader.finish(inside(archive).is_rejected());
}

} // namespace

Section write_section(const Part& part, PartContents contents, IdTranslator* ids) {
    Section section{part.full_name(), part.version, part.shape, part.is_minor};
    TypedWriter writer(section.bytes);
    Archive archive = InsideArchive::writing(writer);
    inside(archive).set_translator(ids);
    archive(contents);
    section.repeated_field = writer.repeated_field();
    return section;
}

ReadOutcome read_section(const Section& section, PartContents contents,
                         const ReadOptions& options) {
    if (section.has_types) {
        TypedReader reader(section.bytes, options);
        return read_with(reader, contents, options);
    }
    UntypedReader reader(section.bytes, options);
    return read_with(reader, contents, options);
}

Result<void> ensure_known_version(const Section& section, const Part& part) {
    if (section.version > part.version) {
        return Error(ErrorCode::bad_data,
                     fmt::format("the save is from a newer wits: its '{}' has version {}, and this "
                                 "wits reads up to version {}",
                                 part.full_name(), section.version, part.version));
    }
    return {};
}

void Sections::add(Section section) {
    remove(section.name);
    const auto place =
        std::lower_bound(sections_.begin(), sections_.end(), section.name, is_named_before);
    sections_.insert(place, std::move(section));
}

const Section* Sections::find(std::string_view name) const {
    const auto place = std::lower_bound(sections_.begin(), sections_.end(), name, is_named_before);
    return place != sections_.end() && place->name == name ? &*place : nullptr;
}

void Sections::remove(std::string_view name) {
    if (const Section* found = find(name)) {
        sections_.erase(sections_.begin() + (found - sections_.data()));
    }
}

Result<void> Sections::read_contents(const Part& part, PartContents contents,
                                     IdTranslator* ids) const {
    const Section* section = find(part.name);
    if (section == nullptr) {
        return unreadable(part.name);
    }
    if (auto known = ensure_known_version(*section, part); !known) {
        return known;
    }
    const bool is_read =
        section->version == part.version && read_section(*section, contents, {ids}).is_read;
    return is_read ? Result<void>() : unreadable(part.name);
}

Error Sections::unreadable(std::string_view name) {
    return {ErrorCode::bad_data,
            fmt::format("the save's section '{}' is missing or cannot be read", name)};
}

void Sections::fields(Archive& archive) {
    archive(sections_);
    const auto is_out_of_order = [](const Section& a, const Section& b) {
        return a.name >= b.name;
    };
    if (std::adjacent_find(sections_.begin(), sections_.end(), is_out_of_order) !=
        sections_.end()) {
        archive.reject();
    }
}

} // namespace wits::detail
