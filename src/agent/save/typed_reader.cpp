#include "agent/save/typed_reader.hpp"

#include "agent/save/stored_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

/// For a place beyond the bytes.
constexpr auto no_type = static_cast<StoredType>(UINT8_MAX);

std::string wrong_type(StoredType saved, StoredType listed) {
    return fmt::format("the save has {} where `fields` lists {}", describe(saved),
                       describe(listed));
}

} // namespace

StoredType TypedReader::type_at(std::size_t offset) const {
    return offset < bytes_.size() ? static_cast<StoredType>(bytes_[offset]) : no_type;
}

/// Where the value that begins here ends, with its name if it has one. Empty if it is malformed.
std::optional<std::size_t> TypedReader::end_of_value(std::size_t offset) const {
    std::size_t depth = 0;
    StoredType type = no_type;
    do {
        type = type_at(offset++);
        const std::size_t left = bytes_.size() - std::min(offset, bytes_.size());
        std::uint64_t size = size_of_number(type);
        if (type == StoredType::name && left >= 1) {
            size = 1U + bytes_[offset];
        } else if (std::uint32_t count = 0;
                   type == StoredType::numbers && left >= 1 + sizeof count) {
            std::memcpy(&count, &bytes_[offset + 1], sizeof count);
            size = 1 + sizeof count + std::uint64_t{count} * size_of_number(type_at(offset));
        } else if (is_group(type)) {
            size = type == StoredType::enumeration ? sizeof(std::uint32_t) : 0;
            ++depth;
        } else if (type == StoredType::end && depth > 0) {
            --depth;
        } else if (size == 0) {
            return std::nullopt;
        }
        if (size > left) {
            return std::nullopt;
        }
        offset += static_cast<std::size_t>(size);
    } while (depth > 0 || type == StoredType::name);
    return offset;
}

/// Those of the innermost group. It stops at a malformed value, at which close() will fail.
std::vector<TypedReader::NamedValue>& TypedReader::named_values() {
    Scope& group = scopes_.back();
    if (std::exchange(group.is_indexed, true)) {
        return group.named;
    }
    std::size_t offset = group.offset;
    while (const std::optional<std::size_t> end = end_of_value(offset)) {
        if (type_at(offset) == StoredType::name) {
            const std::size_t length = bytes_[offset + 1];
            const auto* name = reinterpret_cast<const char*>(&bytes_[offset + 2]);
            group.named.push_back({{name, length}, offset + 2 + length});
        }
        offset = *end;
    }
    return group.named;
}

void TypedReader::skip_named_values() {
    while (type_at(offset_) == StoredType::name) {
        named_values();
        offset_ = end_of_value(offset_).value_or(bytes_.size());
    }
}

/// Steps over the type of the next value, which must be this one.
bool TypedReader::expect(StoredType type) {
    if (scopes_.back().type != StoredType::name) {
        scopes_.back().lists_positional = true;
        skip_named_values();
    }
    if (type_at(offset_) != type) {
        return refuse(wrong_type(type_at(offset_), type));
    }
    ++offset_;
    return true;
}

bool TypedReader::number(StoredType type, void* value) {
    return expect(type) && take(value, size_of_number(type));
}

bool TypedReader::numbers(StoredType type, void* values, std::size_t count) {
    StoredType saved_type = no_type;
    std::uint32_t saved_count = 0;
    if (!expect(StoredType::numbers) || !take(&saved_type, sizeof saved_type) ||
        !take(&saved_count, sizeof saved_count)) {
        return false;
    }
    if (saved_type != type) {
        return refuse(wrong_type(saved_type, type));
    }
    if (saved_count != count) {
        return refuse(
            fmt::format("the save has {} numbers where `fields` lists {}", saved_count, count));
    }
    return take(values, count * size_of_number(type));
}

bool TypedReader::open(StoredType group, const FieldOwner& owner) {
    if (!expect(group)) {
        return false;
    }
    scopes_.push_back({group, offset_, owner});
    return true;
}

bool TypedReader::open_enum(std::uint32_t identity) {
    std::uint32_t saved = 0;
    if (!expect(StoredType::enumeration) || !take(&saved, sizeof saved)) {
        return false;
    }
    if (saved != identity) {
        return refuse("the save has an enum of another name; if the enum was renamed, let a "
                      "function `stored_name` beside it return the old name");
    }
    scopes_.push_back({StoredType::enumeration, offset_});
    return true;
}

bool TypedReader::close() {
    const Scope& group = scopes_.back();
    const bool lists_only_names = group.lists_names && !group.lists_positional;
    if (!expect(StoredType::end)) {
        return lists_only_names && refuse_unnamed();
    }
    for (const NamedValue& value : group.named) {
        if (!value.is_taken) {
            outcome_.dropped_fields.insert(path_to(value.name));
        }
    }
    scopes_.pop_back();
    return true;
}

bool TypedReader::begin_field(std::string_view name) {
    scopes_.back().lists_names = true;
    const std::vector<NamedValue>& named = named_values();
    const auto value = std::find_if(named.begin(), named.end(), [&](const NamedValue& each) {
        return !each.is_taken && each.name == name;
    });
    if (value == named.end()) {
        return false;
    }
    const auto place = static_cast<std::size_t>(value - named.begin());
    const std::size_t resume_at = std::exchange(offset_, value->offset);
    scopes_.push_back({.type = StoredType::name, .offset = resume_at, .value = place});
    return true;
}

/// After a mismatch, the groups within the field are still open.
bool TypedReader::end_field() {
    while (scopes_.back().type != StoredType::name) {
        scopes_.pop_back();
    }
    const std::size_t value = scopes_.back().value;
    offset_ = scopes_.back().offset;
    scopes_.pop_back();
    const bool has_fitted = std::exchange(outcome_.mismatch, {}).empty();
    scopes_.back().named[value].is_taken = has_fitted;
    return !has_fitted;
}

bool TypedReader::lacks_names() {
    return named_values().empty() && type_at(scopes_.back().offset) != StoredType::end;
}

} // namespace wits::detail
