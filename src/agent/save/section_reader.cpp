#include "agent/save/section_reader.hpp"

#include <cstring>
#include <utility>

namespace wits::detail {

/// A plain member takes its default from the outermost object that holds it through named fields
/// and arrays, so that `Stats boss{.armor = 50}` counts. An optional, or a variant that the game
/// unpacks itself, ends that chain, since it may hold something else in a new object.
FieldOwner SectionReader::owner_for_default(const void* member, bool is_plain) const {
    if (!resets_missing_fields_) {
        return {};
    }
    FieldOwner owner = scopes_.back().owner;
    for (std::size_t i = scopes_.size() - 1; is_plain && i > 0; --i) {
        const Scope& outer = scopes_[i - 1];
        const bool is_link = outer.type == StoredType::name || outer.type == StoredType::array;
        if (!is_link && scopes_[i].type != StoredType::name) {
            break;
        }
        owner = outer.owner.has_default_for(member) ? outer.owner : owner;
    }
    return owner;
}

ReadOutcome SectionReader::finish(bool is_rejected) {
    if (!is_rejected && bytes_left() > 0) {
        outcome_.mismatch = "the save has more than `fields` lists";
    }
    outcome_.is_read = !is_rejected && bytes_left() == 0;
    return std::move(outcome_);
}

bool SectionReader::take(void* data, std::size_t size) {
    if (size > bytes_left()) {
        return refuse("the save has less than `fields` lists");
    }
    if (size > 0) {
        std::memcpy(data, &bytes_[offset_], size);
        offset_ += size;
    }
    return true;
}

std::string SectionReader::path_to(std::string_view name) const {
    std::string path;
    for (std::size_t i = 1; i < scopes_.size(); ++i) {
        if (scopes_[i].type == StoredType::name) {
            path.append(scopes_[i - 1].named[scopes_[i].value].name).append(".");
        }
    }
    return path.append(name);
}

bool SectionReader::refuse(const std::string& why) {
    outcome_.mismatch = why;
    return false;
}

bool SectionReader::refuse_unnamed() {
    return refuse("a type that lists only named fields was saved without names; let it list its "
                  "old fields by position if Archive::lacks_names()");
}

} // namespace wits::detail
