#pragma once

#include <gdextension_interface.h>

#include <array>

namespace wits::godot {

/// The functions of Godot's C interface that the extension uses.
struct Interface {
    GDExtensionClassLibraryPtr library;

    GDExtensionInterfaceVariantNewCopy variant_new_copy;
    GDExtensionInterfaceVariantDestroy variant_destroy;
    GDExtensionInterfaceVariantCall variant_call;
    GDExtensionInterfaceVariantConstruct variant_construct;
    GDExtensionInterfaceVariantGet variant_get;
    GDExtensionInterfaceVariantSet variant_set;
    GDExtensionInterfaceVariantGetType variant_get_type;
    GDExtensionInterfaceVariantBooleanize variant_booleanize;
    GDExtensionInterfaceVariantGetObjectInstanceId variant_get_object_instance_id;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 string_new_with_utf8_chars_and_len2;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
    GDExtensionInterfaceStringNameNewWithLatin1Chars string_name_new_with_latin1_chars;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
    GDExtensionInterfaceObjectGetInstanceFromId object_get_instance_from_id;
    GDExtensionInterfaceObjectSetInstance object_set_instance;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 classdb_register_extension_class5;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;
    GDExtensionPtrDestructor string_destroy;

    // By the type of the value. The entries for nil are null.
    template <class Function>
    using ByType = std::array<Function, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;
    ByType<GDExtensionVariantFromTypeConstructorFunc> variant_from_value;
    ByType<GDExtensionVariantGetInternalPtrFunc> value_in_variant;
};

/// It is filled once, when Godot loads the extension.
inline Interface api{};

/// Fills `api`. It is false if this Godot lacks one of the functions.
bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

} // namespace wits::godot
