#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/detail/save_stream.hpp>

#include "agent/save/stored_values.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wits::detail {

/// Appends values to a section, each with its type. docs/formats/save-format.md describes the
/// bytes.
class TypedWriter final : public SaveStream {
public:
    explicit TypedWriter(std::vector<std::uint8_t>& bytes) : bytes_(bytes) {}

    bool number(StoredType type, void* value) override {
        put(type);
        put(value, size_of_number(type));
        return true;
    }

    bool numbers(StoredType type, void* values, std::size_t count) override {
        const auto stored_count = static_cast<std::uint32_t>(count);
        put(StoredType::numbers);
        put(type);
        put(&stored_count, sizeof stored_count);
        put(values, count * size_of_number(type));
        return true;
    }

    bool open(StoredType group, const FieldOwner& /*owner*/) override {
        put(group);
        ++depth_;
        return true;
    }

    bool open_enum(std::uint32_t identity) override {
        put(StoredType::enumeration);
        put(&identity, sizeof identity);
        ++depth_;
        return true;
    }

    bool close() override {
        put(StoredType::end);
        while (!names_.empty() && names_.back().depth == depth_) {
            names_.pop_back();
        }
        --depth_;
        return true;
    }

    bool begin_field(std::string_view name) override {
        WITS_ASSERT(name.size() <= UINT8_MAX, "a field's name can have at most 255 bytes");
        note_name(name);
        put(StoredType::name);
        bytes_.push_back(static_cast<std::uint8_t>(name.size()));
        put(name.data(), name.size());
        return true;
    }

    /// A name that one type has listed twice, which a later patch could not tell apart.
    const std::string& repeated_field() const { return repeated_field_; }

private:
    struct Name {
        std::string text;
        std::size_t depth;
    };

    void note_name(std::string_view text) {
        for (auto name = names_.rbegin(); name != names_.rend() && name->depth == depth_; ++name) {
            if (name->text == text) {
                repeated_field_ = text;
            }
        }
        names_.push_back({std::string(text), depth_});
    }

    void put(StoredType type) { bytes_.push_back(static_cast<std::uint8_t>(type)); }

    void put(const void* data, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        bytes_.insert(bytes_.end(), first, first + size);
    }

    std::vector<std::uint8_t>& bytes_;
    std::size_t depth_ = 0;   ///< How many groups are open.
    std::vector<Name> names_; ///< Those of the open groups.
    std::string repeated_field_;
};

} // namespace wits::detail
