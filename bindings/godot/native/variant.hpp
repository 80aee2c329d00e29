#pragma once

#include "interface.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wits::godot {

using Type = GDExtensionVariantType;

/// Godot's name for an object, which is harmless once that is freed. 0 is none.
using ObjectId = std::uint64_t;

/// A StringName that lasts as long as the program.
class Name {
public:
    explicit Name(const char* literal) { api.string_name_new_with_latin1_chars(get(), literal, 1); }
    void* get() const { return static_cast<void*>(&data_); }

private:
    mutable void* data_ = nullptr; ///< The interface takes it as mutable, and only reads it.
};

/// A string literal as a template's argument.
template <std::size_t Size>
struct Literal {
    constexpr Literal(const char (&given)[Size]) {
        for (std::size_t i = 0; i < Size; ++i) {
            text[i] = given[i];
        }
    }
    char text[Size]{};
};

template <Literal Text>
const Name& name() {
    static const Name made(Text.text);
    return made;
}

/// Owns one of Godot's values. All else in the extension reaches the engine through this class, by
/// the names of methods, so it depends on no table of a particular Godot.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept : bits_(std::exchange(other.bits_, {})) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(bits_, other.bits_);
        return *this;
    }
    ~Variant() { api.variant_destroy(this); }

    template <std::same_as<bool> Bool>
    Variant(Bool value) {
        hold(GDEXTENSION_VARIANT_TYPE_BOOL, static_cast<GDExtensionBool>(value));
    }
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    Variant(Integer value) {
        hold(GDEXTENSION_VARIANT_TYPE_INT, static_cast<std::int64_t>(value));
    }
    template <std::floating_point Real>
    Variant(Real value) {
        hold(GDEXTENSION_VARIANT_TYPE_FLOAT, static_cast<double>(value));
    }
    Variant(glm::vec2 value) { hold(GDEXTENSION_VARIANT_TYPE_VECTOR2, value); }
    Variant(glm::vec3 value) { hold(GDEXTENSION_VARIANT_TYPE_VECTOR3, value); }
    Variant(std::string_view utf8);
    Variant(const std::string& utf8) : Variant(std::string_view(utf8)) {}
    Variant(const char* utf8) : Variant(std::string_view(utf8)) {}

    /// The empty value of a type, or another value converted to it.
    static Variant make(Type type);
    static Variant convert(Type type, const Variant& value);

    /// It is nil if the object has been freed.
    static Variant object(ObjectId id);
    static Variant bytes(std::span<const std::byte> bytes);

    /// A packed array of `type`, whose items are laid out as a `T` is.
    template <class T>
    static Variant packed(Type type, const std::vector<T>& items);

    template <class... Items>
    static Variant array(const Items&... items) {
        Variant made = make(GDEXTENSION_VARIANT_TYPE_ARRAY);
        (made.append(items), ...);
        return made;
    }
    static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);

    Type type() const { return api.variant_get_type(this); }
    bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }

    // Each of these gives zero or nothing if the value is of another type.
    bool flag() const { return api.variant_booleanize(this) != 0; }
    std::int64_t integer() const { return value<std::int64_t>(GDEXTENSION_VARIANT_TYPE_INT); }
    double number() const;
    float real() const { return static_cast<float>(number()); }
    glm::vec3 point() const; ///< A Vector2 gets a z of 0.
    std::string text() const;
    ObjectId object_id() const;
    std::span<const std::byte> as_bytes() const; ///< It views this value's own bytes.

    /// The value itself, for a type that is plain data.
    template <class T>
    T value(Type wanted) const {
        T copy{};
        if (type() == wanted) {
            std::memcpy(static_cast<void*>(&copy), inside(), sizeof copy);
        }
        return copy;
    }

    /// The items of a packed array, which are laid out as a `T` is.
    template <class T>
    std::vector<T> unpacked() const {
        const Variant all = call<"to_byte_array">();
        const std::span<const std::byte> from = all.as_bytes();
        std::vector<T> items(from.size() / sizeof(T));
        if (!items.empty()) {
            std::memcpy(static_cast<void*>(items.data()), from.data(), from.size());
        }
        return items;
    }

    /// The items of any kind of array.
    std::vector<Variant> items() const;
    void append(const Variant& item) { call<"append">(item); }

    /// An item, an entry or a property. It is nil if there is none.
    Variant operator[](const Variant& key) const;

    /// Calls a method. If that cannot be done, the result is nil.
    template <Literal Method, class... Arguments>
    Variant call(const Arguments&... arguments) const {
        const std::array<Variant, sizeof...(Arguments)> values{Variant(arguments)...};
        std::array<GDExtensionConstVariantPtr, sizeof...(Arguments)> pointers{};
        for (std::size_t i = 0; i != values.size(); ++i) {
            pointers[i] = &values[i];
        }
        return call_with(name<Method>(), pointers);
    }

private:
    template <class T>
    void hold(Type type, T value) {
        api.variant_from_value[type](this, static_cast<void*>(&value));
    }

    void* inside() const { return api.value_in_variant[type()](const_cast<Variant*>(this)); }
    Variant call_with(const Name& method,
                      std::span<const GDExtensionConstVariantPtr> arguments) const;

    /// This size is that of a Godot with single precision. All zeros is nil.
    std::array<std::uint64_t, 3> bits_{};
};

static_assert(sizeof(glm::vec3) == 12, "GLM's vectors must be laid out as Godot's are");

template <class T>
Variant Variant::packed(Type type, const std::vector<T>& items) {
    if (items.empty()) {
        return make(type);
    }
    const Variant all = bytes(std::as_bytes(std::span(items)));
    switch (type) {
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY: return all.call<"to_vector2_array">();
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY: return all.call<"to_vector3_array">();
    case GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY: return all.call<"to_color_array">();
    default: return {};
    }
}

} // namespace wits::godot
