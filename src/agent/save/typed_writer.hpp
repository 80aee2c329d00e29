#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/detail/save_stream.hpp>

#include "agent/save/stored_values.hpp"

#include <cstdint>
#include <vector>

namespace wits::detail {

/// Appends values to a section, each with its type. docs/save-format.md describes the bytes.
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
        return true;
    }

    bool open_enum(std::uint32_t identity) override {
        put(StoredType::enumeration);
        put(&identity, sizeof identity);
        return true;
    }

    bool close() override {
        put(StoredType::end);
        return true;
    }

    bool begin_field(std::string_view name) override {
        WITS_ASSERT(name.size() <= UINT8_MAX, "a field's name can have at most 255 bytes");
        put(StoredType::name);
        bytes_.push_back(static_cast<std::uint8_t>(name.size()));
        put(name.data(), name.size());
        return true;
    }

private:
    void put(StoredType type) { bytes_.push_back(static_cast<std::uint8_t>(type)); }

    void put(const void* data, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        bytes_.insert(bytes_.end(), first, first + size);
    }

    std::vector<std::uint8_t>& bytes_;
};

} // namespace wits::detail
