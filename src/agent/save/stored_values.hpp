#pragma once

#include <wits/core/detail/stored_type.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

// What the readers and the writer know of each StoredType.

namespace wits::detail {

/// In bytes. It is 0 for anything that is not a number.
inline std::size_t size_of_number(StoredType type) {
    constexpr std::array<std::uint8_t, 12> sizes{1, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8};
    const auto index =
        static_cast<std::size_t>(type) - static_cast<std::size_t>(StoredType::boolean);
    return index < sizes.size() ? sizes[index] : 0;
}

inline bool is_group(StoredType type) {
    return type >= StoredType::record && type <= StoredType::target;
}

/// For an error message.
inline const char* describe(StoredType type) {
    switch (type) {
    case StoredType::end: return "no more fields";
    case StoredType::name: return "a named field";
    case StoredType::numbers: return "a row of numbers";
    case StoredType::boolean: return "a bool";
    case StoredType::character: return "a char";
    case StoredType::int8: return "an int8_t";
    case StoredType::int16: return "an int16_t";
    case StoredType::int32: return "an int32_t";
    case StoredType::int64: return "an int64_t";
    case StoredType::uint8: return "a uint8_t";
    case StoredType::uint16: return "a uint16_t";
    case StoredType::uint32: return "a uint32_t";
    case StoredType::uint64: return "a uint64_t";
    case StoredType::float32: return "a float";
    case StoredType::float64: return "a double";
    case StoredType::record: return "a struct";
    case StoredType::list: return "a vector";
    case StoredType::array: return "an array";
    case StoredType::optional: return "an optional";
    case StoredType::text: return "a string";
    case StoredType::enumeration: return "an enum";
    case StoredType::vec2: return "a vec2";
    case StoredType::vec3: return "a vec3";
    case StoredType::tag: return "a Tag";
    case StoredType::entity_id: return "an EntityId";
    case StoredType::target: return "a Target";
    }
    return "an unknown type";
}

} // namespace wits::detail
