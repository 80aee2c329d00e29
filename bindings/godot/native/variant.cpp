#include "variant.hpp"

namespace wits::godot {

Variant::Variant(std::string_view utf8) {
    void* string = nullptr;
    api.string_new_with_utf8_chars_and_len2(static_cast<void*>(&string),
                                            utf8.empty() ? "" : utf8.data(),
                                            static_cast<GDExtensionInt>(utf8.size()));
    hold(GDEXTENSION_VARIANT_TYPE_STRING, string);
    api.string_destroy(static_cast<void*>(&string));
}

Variant Variant::make(Type type) {
    Variant made;
    GDExtensionCallError error{};
    api.variant_construct(type, &made, nullptr, 0, &error);
    return made;
}

Variant Variant::convert(Type type, const Variant& value) {
    Variant made;
    const GDExtensionConstVariantPtr argument = &value;
    GDExtensionCallError error{};
    api.variant_construct(type, &made, &argument, 1, &error);
    return made;
}

Variant Variant::object(ObjectId id) {
    Variant made;
    if (GDExtensionObjectPtr found = api.object_get_instance_from_id(id)) {
        made.hold(GDEXTENSION_VARIANT_TYPE_OBJECT, found);
    }
    return made;
}

Variant Variant::bytes(std::span<const std::byte> bytes) {
    Variant made = make(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    if (!bytes.empty()) {
        made.call<"resize">(bytes.size());
        std::memcpy(api.packed_byte_array_operator_index(made.inside(), 0), bytes.data(),
                    bytes.size());
    }
    return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Variant made = make(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [text, value] : entries) {
        const Variant key(text);
        GDExtensionBool is_valid = 0;
        api.variant_set(&made, &key, &value, &is_valid);
    }
    return made;
}

double Variant::number() const {
    return type() == GDEXTENSION_VARIANT_TYPE_INT ? static_cast<double>(integer())
                                                  : value<double>(GDEXTENSION_VARIANT_TYPE_FLOAT);
}

glm::vec3 Variant::point() const {
    return type() == GDEXTENSION_VARIANT_TYPE_VECTOR2
               ? glm::vec3(value<glm::vec2>(GDEXTENSION_VARIANT_TYPE_VECTOR2), 0)
               : value<glm::vec3>(GDEXTENSION_VARIANT_TYPE_VECTOR3);
}

std::string Variant::text() const {
    const Variant string = type() == GDEXTENSION_VARIANT_TYPE_STRING_NAME
                               ? convert(GDEXTENSION_VARIANT_TYPE_STRING, *this)
                               : *this;
    if (string.type() != GDEXTENSION_VARIANT_TYPE_STRING) {
        return {};
    }
    const GDExtensionInt length = api.string_to_utf8_chars(string.inside(), nullptr, 0);
    std::string utf8(static_cast<std::size_t>(length), '\0');
    api.string_to_utf8_chars(string.inside(), utf8.data(), length);
    return utf8;
}

ObjectId Variant::object_id() const { return api.variant_get_object_instance_id(this); }

std::span<const std::byte> Variant::as_bytes() const {
    const bool has_bytes = type() == GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    const auto size = static_cast<std::size_t>(has_bytes ? call<"size">().integer() : 0);
    if (size == 0) {
        return {};
    }
    return std::as_bytes(std::span(api.packed_byte_array_operator_index_const(inside(), 0), size));
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> all;
    const std::int64_t size = call<"size">().integer();
    all.reserve(static_cast<std::size_t>(size));
    for (std::int64_t i = 0; i < size; ++i) {
        all.push_back((*this)[i]);
    }
    return all;
}

Variant Variant::operator[](const Variant& key) const {
    Variant found;
    GDExtensionBool is_valid = 0;
    api.variant_get(this, &key, &found, &is_valid);
    return is_valid != 0 ? found : Variant();
}

Variant Variant::call_with(const Name& method,
                           std::span<const GDExtensionConstVariantPtr> arguments) const {
    Variant result;
    GDExtensionCallError error{};
    api.variant_call(const_cast<Variant*>(this), method.get(), arguments.data(),
                     static_cast<GDExtensionInt>(arguments.size()), &result, &error);
    return result;
}

} // namespace wits::godot
