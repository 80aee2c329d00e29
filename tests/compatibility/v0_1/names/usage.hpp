#pragma once

// The words in which the use of each name is written. Functions named `use_` are compiled and
// linked, and never called.

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace v0_1 {

void* nowhere();
void report_moved_field(const char* type, std::size_t index);

void load_files();

void check_agent_fields();
void check_c_fields();
void check_core_fields();
void check_debug_fields();
void check_decide_fields();
void check_io_fields();
void check_memory_fields();
void check_mind_fields();
void check_nav_fields();
void check_search_fields();
void check_sense_fields();
void check_steer_fields();
void check_world_fields();
void check_recast_fields();

template <class T>
T& any() {
    return *static_cast<T*>(nowhere());
}

template <class T>
T& another() {
    return any<T>();
}

template <class Expected, class Actual>
void gives(const Actual& /*value*/) {
    static_assert(std::is_same_v<Actual, Expected>);
}

template <class Enum, class... Others>
constexpr bool count_from_zero(Enum first, Others... others) {
    int expected = 0;
    for (const Enum value : {first, others...}) {
        if (static_cast<int>(value) != expected++) {
            return false;
        }
    }
    return true;
}

template <class T, class Struct>
T Struct::* field(T Struct::* member) {
    return member;
}

/// Converts to a T, and to nothing else.
template <class T>
struct Exactly {
    template <std::same_as<T> Wanted>
    operator Wanted() const {
        return any<T>();
    }
};

/// A game may fill a struct by position, so these must stay its first fields, with none between.
template <class Struct, class... Types>
void starts_with(const char* name, Types Struct::*... members) {
    static_assert(std::is_aggregate_v<Struct> && std::is_copy_constructible_v<Struct>);
    if constexpr (!(std::is_array_v<Types> || ...)) {
        static_assert(requires { Struct{Exactly<Types>{}...}; });
    }
    union Room {
        Room() {}
        ~Room() {}
        Struct object;
    } room;
    const auto* start = reinterpret_cast<const std::byte*>(&room);
    std::size_t end = 0;
    std::size_t index = 0;
    const auto expect_next = [&](const void* member, std::size_t size, std::size_t alignment) {
        const std::size_t offset = (end + alignment - 1) / alignment * alignment;
        if (member != start + offset) {
            report_moved_field(name, index);
        }
        end = offset + size;
        ++index;
    };
    (expect_next(static_cast<const void*>(&(room.object.*members)), sizeof(Types), alignof(Types)),
     ...);
}

} // namespace v0_1
