add_library(wits_scenes STATIC
    scenes/guard.cpp
    scenes/heist.cpp
    scenes/heist_cast.cpp
    scenes/maze.cpp
    scenes/personalities.cpp
    scenes/places.cpp
    scenes/scene.cpp
    scenes/shop.cpp
    scenes/shop_clerk.cpp
    scenes/shop_customer.cpp
    scenes/squads.cpp
    scenes/tag.cpp
    scenes/village.cpp
    scenes/village_cast.cpp
)
target_include_directories(wits_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wits_scenes PUBLIC wits::wits)
wits_enable_warnings(wits_scenes)

add_executable(wits-demo demo/chart.cpp demo/chronicle.cpp demo/main.cpp demo/picture.cpp)
target_link_libraries(wits-demo PRIVATE wits_scenes wits_program)
wits_enable_warnings(wits-demo)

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
