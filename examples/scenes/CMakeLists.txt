# The programs carry the characters' files, so that they run from any folder.
file(GLOB characters CONFIGURE_DEPENDS ../characters/*.json)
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
    breach.cpp
    breach_house.cpp
    building.cpp
    cast.cpp
    crowd.cpp
    guard.cpp
    guard_ground.cpp
    guard_words.cpp
    gunfight.cpp
    heist.cpp
    heist_cast.cpp
    maze.cpp
    mesh_level.cpp
    personalities.cpp
    places.cpp
    player.cpp
    scene.cpp
    scenery.cpp
    shop.cpp
    shop_clerk.cpp
    shop_customer.cpp
    skirmish.cpp
    squads.cpp
    tag.cpp
    triangle_tree.cpp
    village.cpp
    village_cast.cpp
)
target_include_directories(wits_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..
    PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(wits_scenes PUBLIC wits::io)
set_target_properties(wits_scenes PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
wits_enable_warnings(wits_scenes)
wits_skip_optimization_if_sanitized(wits_scenes)
