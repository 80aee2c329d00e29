// Registers the one native class, WitsNative. The add-on's scripts are its only users.

#include "bridge.hpp"

namespace wits::godot {
namespace {

constexpr std::uint32_t usage_default = 6;
constexpr std::uint32_t usage_nil_is_variant = 1U << 17U;

const Name& class_name() { return name<"WitsNative">(); }

GDExtensionPropertyInfo describe(Type type) {
    static void* empty_string = nullptr;
    const bool is_any = type == GDEXTENSION_VARIANT_TYPE_NIL;
    return {.type = type,
            .name = name<"value">().get(),
            .class_name = name<"">().get(),
            .hint = 0,
            .hint_string = static_cast<void*>(&empty_string),
            .usage = usage_default | (is_any ? usage_nil_is_variant : 0)};
}

GDExtensionObjectPtr create_instance(void* /*user*/, GDExtensionBool /*notifies*/) {
    GDExtensionObjectPtr object = api.classdb_construct_object2(name<"RefCounted">().get());
    api.object_set_instance(object, class_name().get(), new Bridge());
    return object;
}

void free_instance(void* /*user*/, void* instance) { delete static_cast<Bridge*>(instance); }

void initialize(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.create_instance_func = create_instance;
    info.free_instance_func = free_instance;
    api.classdb_register_extension_class5(api.library, class_name().get(),
                                          name<"RefCounted">().get(), &info);
    add_agent_methods();
    add_debug_methods();
    add_file_methods();
    add_level_methods();
    add_member_methods();
    add_tick_methods();
    add_word_methods();
}

void deinitialize(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        api.classdb_unregister_extension_class(api.library, class_name().get());
    }
}

} // namespace

void add_method(const char* name, GDExtensionClassMethodCall call, std::span<const Type> result,
                std::span<const Type> parameters) {
    std::vector<GDExtensionPropertyInfo> arguments;
    for (const Type type : parameters) {
        arguments.push_back(describe(type));
    }
    std::vector metadata(arguments.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);
    GDExtensionPropertyInfo returned =
        describe(result.empty() ? GDEXTENSION_VARIANT_TYPE_NIL : result.front());
    const Name method_name(name);

    GDExtensionClassMethodInfo info{};
    info.name = method_name.get();
    info.call_func = call;
    // Godot passes Variants to such a method, so there need be no second form for typed calls.
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = result.empty() ? 0 : 1;
    info.return_value_info = &returned;
    info.argument_count = static_cast<std::uint32_t>(arguments.size());
    info.arguments_info = arguments.data();
    info.arguments_metadata = metadata.data();
    api.classdb_register_extension_class_method(api.library, class_name().get(), &info);
}

} // namespace wits::godot

extern "C" WITS_API GDExtensionBool wits_godot_start(GDExtensionInterfaceGetProcAddress find,
                                                     GDExtensionClassLibraryPtr library,
                                                     GDExtensionInitialization* initialization) {
    using namespace wits::godot;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    return load_interface(find, library) ? 1 : 0;
}
