#pragma once

// Makes a C++ function a method of the class WitsNative. Its first parameter is the Bridge.

#include "variant.hpp"

#include <type_traits>

namespace wits::godot {

struct Bridge;

/// A value that GDScript's type checker knows to be of one type.
template <Type Kind>
struct Typed : Variant {
    Typed() : Variant(make(Kind)) {}
    Typed(Variant value) : Variant(std::move(value)) {}
};

using Array = Typed<GDEXTENSION_VARIANT_TYPE_ARRAY>;
using Dictionary = Typed<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;
using Bytes = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY>;

/// What a method that can fail returns: why it did, or "".
using Failure = std::string;

/// Nil stands for any type.
template <class T>
inline constexpr Type type_of = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr Type type_of<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr Type type_of<std::int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr Type type_of<float> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr Type type_of<std::string> = GDEXTENSION_VARIANT_TYPE_STRING;
template <Type Kind>
inline constexpr Type type_of<Typed<Kind>> = Kind;

template <class T>
T argument_as(const Variant& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value.flag();
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        return value.integer();
    } else if constexpr (std::is_same_v<T, float>) {
        return value.real();
    } else if constexpr (std::is_same_v<T, std::string>) {
        return value.text();
    } else if constexpr (std::is_same_v<T, glm::vec3>) {
        return value.point();
    } else {
        return value;
    }
}

/// `result` is empty for a method that returns nothing.
void add_method(const char* name, GDExtensionClassMethodCall call, std::span<const Type> result,
                std::span<const Type> parameters);

template <auto Function, class Result, class... Parameters>
void add_method(const char* name, Result (* /*signature*/)(Bridge&, Parameters...)) {
    const auto call = [](void* /*user*/, void* instance, const GDExtensionConstVariantPtr* given,
                         GDExtensionInt count, void* result, GDExtensionCallError* error) {
        if (std::cmp_less(count, sizeof...(Parameters))) {
            *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, sizeof...(Parameters)};
            return;
        }
        const auto invoke = [&]<std::size_t... Index>(std::index_sequence<Index...> /*all*/) {
            return Function(*static_cast<Bridge*>(instance),
                            argument_as<std::decay_t<Parameters>>(
                                *static_cast<const Variant*>(given[Index]))...);
        };
        if constexpr (std::is_void_v<Result>) {
            invoke(std::index_sequence_for<Parameters...>());
        } else {
            *static_cast<Variant*>(result) = invoke(std::index_sequence_for<Parameters...>());
        }
    };
    const std::array<Type, sizeof...(Parameters)> parameters{type_of<std::decay_t<Parameters>>...};
    const std::array result{type_of<Result>};
    add_method(name, call, std::span(result).first(std::is_void_v<Result> ? 0 : 1), parameters);
}

#define WITS_ADD_METHOD(function) add_method<function>(#function, function)

// Each of these adds the methods of one source file.
void add_agent_methods();
void add_debug_methods();
void add_file_methods();
void add_level_methods();
void add_member_methods();
void add_tick_methods();
void add_word_methods();

} // namespace wits::godot
