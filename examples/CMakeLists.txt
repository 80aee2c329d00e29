# The programs carry the characters' files, so that they run from any folder.
file(GLOB characters CONFIGURE_DEPENDS characters/*.json)
list(FILTER characters EXCLUDE REGEX "/schema.json$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${characters})
set(entries "")
foreach(file IN LISTS characters)
    file(READ ${file} text)
    cmake_path(GET file FILENAME name)
    string(APPEND entries "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/characters.inc CONTENT "@entries@" @ONLY)

add_library(wits_scenes STATIC
    scenes/cast.cpp
    scenes/crowd.cpp
    scenes/guard.cpp
    scenes/guard_words.cpp
    scenes/heist.cpp
    scenes/heist_cast.cpp
    scenes/maze.cpp
    scenes/personalities.cpp
    scenes/places.cpp
    scenes/player.cpp
    scenes/scene.cpp
    scenes/scenery.cpp
    scenes/shop.cpp
    scenes/shop_clerk.cpp
    scenes/shop_customer.cpp
    scenes/squads.cpp
    scenes/tag.cpp
    scenes/village.cpp
    scenes/village_cast.cpp
)
target_include_directories(wits_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
    PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(wits_scenes PUBLIC wits::io)
set_target_properties(wits_scenes PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
wits_enable_warnings(wits_scenes)
wits_skip_optimization_if_sanitized(wits_scenes)

add_executable(wits-demo
    demo/chart.cpp
    demo/chronicle.cpp
    demo/main.cpp
    demo/picture.cpp
    demo/replay.cpp
    demo/saved_game.cpp
    demo/watch.cpp
)
target_compile_definitions(wits-demo PRIVATE WITS_CHARACTERS="${CMAKE_CURRENT_SOURCE_DIR}/characters")
target_link_libraries(wits-demo PRIVATE wits_scenes wits_program wits::record)
wits_enable_warnings(wits-demo)

if(WITS_BUILD_WINDOW)
    find_package(PkgConfig REQUIRED)
    find_package(OpenGL REQUIRED)
    pkg_check_modules(window_libraries REQUIRED IMPORTED_TARGET imgui sdl2)
    target_sources(wits-demo PRIVATE
        window/agent_panel.cpp
        window/canvas.cpp
        window/panels.cpp
        window/screen.cpp
        window/session.cpp
        window/view.cpp
        window/window.cpp
    )
    target_link_libraries(wits-demo PRIVATE PkgConfig::window_libraries OpenGL::GL)
else()
    target_sources(wits-demo PRIVATE window/no_window.cpp)
endif()

foreach(example forager hello)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE wits::wits)
    wits_enable_warnings(${example})
    wits_skip_optimization(${example})
endforeach()

# These use the deciders and searches alone, with nothing to link.
foreach(example bit_game five_levels jumping_game morning_routine wizard)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE wits::headers)
    wits_enable_warnings(${example})
    wits_skip_optimization(${example})
endforeach()

add_custom_target(wits-examples)
add_dependencies(wits-examples wits-demo forager hello bit_game five_levels jumping_game morning_routine wizard)
