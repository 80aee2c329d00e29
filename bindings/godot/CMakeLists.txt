# The native half of the Godot add-on. It has the C API inside, so it is the add-on's only library.

# Godot writes the header of its own C interface.
set(interface ${CMAKE_CURRENT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface})
set(header ${interface}/gdextension_interface.h)
if(NOT EXISTS ${header} OR (EXISTS ${WITS_GODOT} AND ${WITS_GODOT} IS_NEWER_THAN ${header}))
    execute_process(COMMAND ${WITS_GODOT} --headless --dump-gdextension-interface
        WORKING_DIRECTORY ${interface} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()

add_library(wits_godot MODULE
    native/agents.cpp
    native/body.cpp
    native/bridge.cpp
    native/debug.cpp
    native/entry.cpp
    native/files.cpp
    native/hooks.cpp
    native/interface.cpp
    native/level.cpp
    native/library_internals.cpp
    native/members.cpp
    native/tick.cpp
    native/variant.cpp
    native/words.cpp
    $<TARGET_OBJECTS:wits_c>
)
wits_enable_warnings(wits_godot)
target_include_directories(wits_godot SYSTEM PRIVATE ${interface})
target_include_directories(wits_godot PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wits_godot PRIVATE WITS_C_EXPORTS)
target_link_libraries(wits_godot PRIVATE wits::io wits::record)
set_target_properties(wits_godot PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD_BATCH_SIZE 0)

# Players have no C++ runtime that is sure to match.
if(MINGW)
    target_link_options(wits_godot PRIVATE -static)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(wits_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
endif()
