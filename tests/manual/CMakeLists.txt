# Each code block of the manual is a part of an example, or is compiled or run by a file here.
include(blocks.cmake)

option(WITS_CHECK_TRACY "Compile the manual's profiler against Tracy" OFF)

function(read_all result)
    foreach(file IN LISTS ARGN)
        file(READ ${file} text)
        string(APPEND all "${text}")
    endforeach()
    set(${result} "${all}" PARENT_SCOPE)
endfunction()

set(root ${PROJECT_SOURCE_DIR})
set(blocks ${PROJECT_BINARY_DIR}/manual)
file(GLOB pages CONFIGURE_DEPENDS ${root}/README.md ${root}/CONTRIBUTING.md ${root}/docs/*.md
    ${root}/docs/*/*.md)
file(GLOB examples ${root}/examples/*.cpp ${root}/bindings/csharp/Tests/Manual/*.cs ${root}/tests/package/csharp_game/*.cs
    ${root}/tests/godot/suite/manual_body.gd)
file(GLOB tests *.c *.cpp data.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${examples} ${tests})
read_all(examples ${examples} ${root}/examples/characters/sentry.json)
read_all(tests ${tests} ../hosts/CMakeLists.txt)
flatten("${examples}" examples)
foreach(page IN LISTS pages)
    extract_blocks(${page} ${blocks} "${examples}" "${tests}")
    list(APPEND all_unchecked ${unchecked})
endforeach()
# `./run godot --test` takes the Godot tutorial's listings from its page, and plays them.
list(FILTER all_unchecked EXCLUDE REGEX "^godot/")

# The blocks are compiled with stand-ins for the game, which are declared and never linked.
enable_language(C)
add_library(manual-blocks OBJECT agents.cpp c_api.c deciders.cpp parts.cpp tactics.cpp)
target_link_libraries(manual-blocks PRIVATE wits_scenes wits::record wits::c)
if(WITS_BUILD_TBB)
    target_link_libraries(manual-blocks PRIVATE wits::tbb)
    target_compile_definitions(manual-blocks PRIVATE WITS_HAS_TBB)
endif()
if(WITS_CHECK_TRACY)
    find_package(Tracy REQUIRED)
    target_sources(manual-blocks PRIVATE tracy.cpp)
    target_link_libraries(manual-blocks PRIVATE Tracy::TracyClient)
endif()

add_executable(manual-registry registry.cpp)
target_link_libraries(manual-registry PRIVATE wits::io)
add_dependencies(manual-registry manual-blocks)

# A faculty is a part of wits, and so is written against its private headers.
add_executable(manual-faculty faculty.cpp)
target_include_directories(manual-faculty PRIVATE ${root}/src)
target_link_libraries(manual-faculty PRIVATE wits::wits)
add_test(NAME manual_faculty COMMAND manual-faculty)

foreach(target manual-blocks manual-registry manual-faculty)
    target_include_directories(${target} PRIVATE ${blocks})
    set_target_properties(${target} PROPERTIES C_STANDARD 99)
    wits_skip_optimization(${target})
endforeach()

add_test(NAME manual COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DBLOCKS=${blocks} "-DUNCHECKED=${all_unchecked}"
    -DBIN=$<TARGET_FILE_DIR:wits-demo> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work "-DPREFIXES=${CMAKE_PREFIX_PATH}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/data.cmake)
