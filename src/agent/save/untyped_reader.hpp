#pragma once

#include "agent/save/section_reader.hpp"
#include "agent/save/stored_values.hpp"

namespace wits::detail {

/// Reads a section of format version 1, which is bare values with neither types nor names.
///
/// Every named field is missing. That is right for fields that were added beside positional ones.
/// A type with named fields alone has probably had its old ones named, and does not fit, since
/// nothing could confirm a match by position.
class UntypedReader final : public SectionReader {
public:
    UntypedReader(std::span<const std::uint8_t> bytes, const ReadOptions& options)
        : SectionReader(bytes, options) {}

    bool number(StoredType type, void* value) override { return numbers(type, value, 1); }

    bool numbers(StoredType type, void* values, std::size_t count) override {
        scopes_.back().lists_positional = true;
        return take(values, count * size_of_number(type));
    }

    bool open(StoredType group, const FieldOwner& owner) override {
        scopes_.back().lists_positional = true;
        scopes_.push_back({group, offset_, owner});
        return true;
    }

    bool open_enum(std::uint32_t /*identity*/) override {
        return open(StoredType::enumeration, {});
    }

    bool close() override {
        if (scopes_.back().lists_names && !scopes_.back().lists_positional) {
            return refuse_unnamed();
        }
        scopes_.pop_back();
        return true;
    }

    bool begin_field(std::string_view /*name*/) override {
        scopes_.back().lists_names = true;
        return false;
    }

    bool lacks_names() override {
        scopes_.back().lists_positional = true;
        return true;
    }
};

} // namespace wits::detail
