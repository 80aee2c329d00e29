#pragma once

#include <wits/core/detail/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace wits::detail {

/// The byte that a save puts before each value. These numbers are a part of the save format, which
/// docs/formats/save-format.md describes, so they can never change.
enum class StoredType : std::uint8_t {
    end = 0,     ///< Closes a group.
    name = 1,    ///< Names the value that follows.
    numbers = 2, ///< A row of numbers of one type.

    boolean = 8,
    character = 9,
    int8 = 10,
    int16 = 11,
    int32 = 12,
    int64 = 13,
    uint8 = 14,
    uint16 = 15,
    uint32 = 16,
    uint64 = 17,
    float32 = 18,
    float64 = 19,

    // Each of these opens a group of further values.
    record = 32, ///< A type with `fields`, unless it has a number of its own below.
    list = 33,
    array = 34,
    optional = 35,
    text = 36,
    enumeration = 37,
    vec2 = 38,
    vec3 = 39,
    tag = 40,
    entity_id = 41,
    target = 42,
};

/// The stored type of a number, or of the number in an enum. It is the same with every compiler,
/// although they disagree on whether a `char` or a plain enum has a sign.
template <class T>
constexpr StoredType number_type() {
    if constexpr (std::is_same_v<T, char>) {
        return StoredType::character;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? StoredType::float32 : StoredType::float64;
    } else {
        constexpr StoredType smallest = std::is_signed_v<T> ? StoredType::int8 : StoredType::uint8;
        constexpr int doublings = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
        return static_cast<StoredType>(static_cast<int>(smallest) + doublings);
    }
}

/// The stored type of a type with `fields`. Those that could pass for a game's own struct of plain
/// numbers specialize it.
template <class T>
inline constexpr StoredType record_type = StoredType::record;

/// Text that ends in the name of T and a few characters more, as the compiler spells it.
template <class T>
constexpr const char* signature_with() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

/// The name of a type without its scopes, on which all compilers agree. It is empty for a type that
/// has no name.
template <class T>
constexpr std::string_view unqualified_name() {
    constexpr std::string_view known = signature_with<double>();
    constexpr std::size_t tail = known.size() - known.rfind("double") - sizeof "double" + 1;
    std::string_view text = signature_with<T>();
    text.remove_suffix(tail);
    if (text.ends_with('>') || text.ends_with(')')) {
        return {};
    }
    return text.substr(text.find_last_of(": <") + 1);
}

/// What tells one enum from another in a save: a hash of its name, or of the name that a function
/// `stored_name(Enum)` beside it gives.
template <class Enum>
std::uint32_t enum_identity() {
    if constexpr (requires { stored_name(Enum{}); }) {
        return hash_name(stored_name(Enum{}));
    } else {
        constexpr std::uint32_t identity = hash_name(unqualified_name<Enum>());
        return identity;
    }
}

} // namespace wits::detail
