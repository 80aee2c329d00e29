#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/hash.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/math.hpp>

#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace wits::detail {

struct AgentState;

/// Tells types apart without RTTI, also across shared libraries. It differs between compilers,
/// so it is never stored.
template <class T>
constexpr std::uint32_t type_signature() {
#ifdef _MSC_VER
    return hash_name(__FUNCSIG__);
#else
    return hash_name(__PRETTY_FUNCTION__);
#endif
}

/// Tells apart the types of one size that a save could mistake for each other. It is the same with
/// every compiler.
template <class T>
constexpr std::uint8_t stored_kind() {
    if constexpr (std::is_floating_point_v<T>) {
        return 1;
    } else if constexpr (std::is_integral_v<T>) {
        return std::is_signed_v<T> ? 2 : 3;
    } else if constexpr (std::is_same_v<T, EntityId>) {
        return 4;
    } else {
        return std::is_same_v<T, glm::vec2> || std::is_same_v<T, glm::vec3> ? 5 : 6;
    }
}

template <class T>
bool is_storable(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
        return math::is_finite(value);
    } else if constexpr (std::is_same_v<T, double>) {
        return std::isfinite(value);
    } else if constexpr (std::is_same_v<T, glm::vec2>) {
        return math::is_finite(value.x) && math::is_finite(value.y);
    } else if constexpr (std::is_same_v<T, glm::vec3>) {
        return math::is_finite(value.x) && math::is_finite(value.y) && math::is_finite(value.z);
    } else {
        return true;
    }
}

template <class T>
void archive_unaligned(Archive& archive, std::byte* place) {
    T value{};
    std::memcpy(static_cast<void*>(&value), place, sizeof(T));
    inside(archive).unbounded(value);
    if (archive.is_reading() && archive.expect([&] { return is_storable(value); })) {
        std::memcpy(place, &value, sizeof(T));
    }
}

struct BlackboardEntry {
    std::string name;
    std::uint32_t signature = 0; ///< Of the name and the type.
    std::uint32_t offset = 0;
    std::vector<std::byte> initial;
    void (*archive)(Archive&, std::byte*) = nullptr;
    std::uint8_t kind = 0;
};

} // namespace wits::detail
