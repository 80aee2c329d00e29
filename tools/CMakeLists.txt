wits_require(CLI11 CLI11::CLI11 CLIUtils/CLI11 v2.5.0)
wits_require(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.12.0)

add_library(wits_program INTERFACE)
target_include_directories(wits_program INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits_program INTERFACE wits::io CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(wits_tool archetype_loading.cpp bake_command.cpp check_command.cpp inspect_command.cpp
    main.cpp path_command.cpp plan_command.cpp)
set_target_properties(wits_tool PROPERTIES OUTPUT_NAME wits)
target_link_libraries(wits_tool PRIVATE wits_program wits::record)
wits_enable_warnings(wits_tool)
wits_skip_optimization_if_sanitized(wits_tool)
wits_take_utf8_arguments(wits_tool)
wits_install_program(wits_tool)

# Only a build that can bake a navmesh has a use for OBJ files.
if(WITS_BUILD_RECAST)
    include(${PROJECT_SOURCE_DIR}/cmake/tinyobjloader.cmake)
    add_library(wits_obj_file STATIC obj_file.cpp)
    target_include_directories(wits_obj_file PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(wits_obj_file PUBLIC wits::wits PRIVATE tinyobjloader::tinyobjloader)
    wits_enable_warnings(wits_obj_file)
    target_compile_definitions(wits_tool PRIVATE WITS_HAS_RECAST)
    target_link_libraries(wits_tool PRIVATE wits_obj_file wits::recast)
endif()
