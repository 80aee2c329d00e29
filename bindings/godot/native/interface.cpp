#include "interface.hpp"

namespace wits::godot {

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool has_all = true;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        has_all = has_all && function != nullptr;
    };
#define WITS_LOAD(name) load(api.name, #name)
    WITS_LOAD(variant_new_copy);
    WITS_LOAD(variant_destroy);
    WITS_LOAD(variant_call);
    WITS_LOAD(variant_construct);
    WITS_LOAD(variant_get);
    WITS_LOAD(variant_set);
    WITS_LOAD(variant_get_type);
    WITS_LOAD(variant_booleanize);
    WITS_LOAD(variant_get_object_instance_id);
    WITS_LOAD(string_new_with_utf8_chars_and_len2);
    WITS_LOAD(string_to_utf8_chars);
    WITS_LOAD(string_name_new_with_latin1_chars);
    WITS_LOAD(packed_byte_array_operator_index);
    WITS_LOAD(packed_byte_array_operator_index_const);
    WITS_LOAD(object_get_instance_from_id);
    WITS_LOAD(object_set_instance);
    WITS_LOAD(classdb_construct_object2);
    WITS_LOAD(classdb_register_extension_class5);
    WITS_LOAD(classdb_register_extension_class_method);
    WITS_LOAD(classdb_unregister_extension_class);
#undef WITS_LOAD

    GDExtensionInterfaceVariantGetPtrDestructor destructor_of = nullptr;
    GDExtensionInterfaceGetVariantFromTypeConstructor constructor_of = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc getter_of = nullptr;
    load(destructor_of, "variant_get_ptr_destructor");
    load(constructor_of, "get_variant_from_type_constructor");
    load(getter_of, "variant_get_ptr_internal_getter");
    if (!has_all) {
        return false;
    }
    api.library = library;
    api.string_destroy = destructor_of(GDEXTENSION_VARIANT_TYPE_STRING);
    for (std::size_t type = 1; type < api.variant_from_value.size(); ++type) {
        api.variant_from_value[type] = constructor_of(static_cast<GDExtensionVariantType>(type));
        api.value_in_variant[type] = getter_of(static_cast<GDExtensionVariantType>(type));
    }
    return true;
}

} // namespace wits::godot
