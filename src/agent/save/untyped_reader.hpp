#pragma once

#include "agent/save/section_reader.hpp"
#include "agent/save/stored_values.hpp"

#include <string>
#include <vector>

namespace wits::detail {

/// Reads a section of format version 1, which is bare values with neither types nor names.
///
/// A named field that follows a positional one in its type was added since, and so is missing. One
/// that follows none has been given its name since, and takes the next value.
class UntypedReader final : public SectionReader {
public:
    UntypedReader(std::span<const std::uint8_t> bytes, const ReadOptions& options)
        : SectionReader(bytes, options) {}

    bool number(StoredType type, void* value) override { return numbers(type, value, 1); }

    bool numbers(StoredType type, void* values, std::size_t count) override {
        scopes_.back().has_positional = true;
        return take(values, count * size_of_number(type));
    }

    bool open(StoredType /*group*/, const FieldOwner& owner) override {
        scopes_.back().has_positional = true;
        scopes_.push_back({owner});
        return true;
    }

    bool open_enum(std::uint32_t /*identity*/) override {
        return open(StoredType::enumeration, {});
    }

    bool close() override {
        scopes_.pop_back();
        return true;
    }

    bool begin_field(std::string_view name) override {
        if (scopes_.back().has_positional || bytes_left() == 0) {
            return false;
        }
        outcome_.doubtful_fields.emplace(name);
        scopes_.emplace_back();
        return true;
    }

    bool end_field() override {
        scopes_.pop_back();
        return false;
    }

    FieldOwner owner_for_defaults() const override {
        return resets_missing_fields_ ? scopes_.back().owner : FieldOwner{};
    }

    bool lacks_names() override { return true; }

private:
    /// A group or a named field that is being read.
    struct Scope {
        FieldOwner owner{};
        bool has_positional = false;
    };

    std::vector<Scope> scopes_ = std::vector<Scope>(1);
};

} // namespace wits::detail
