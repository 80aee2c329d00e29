# Tests of wits as a guest: in real engines, and in a difficult one.

add_test(NAME hello_c COMMAND hello_c)
set_tests_properties(hello_c PROPERTIES PASS_REGULAR_EXPRESSION "^2.0 s: heard\n.*seen\n.*arrived\n6.7 s: arrested\n$")

if(WITS_BUILD_BOX2D)
    target_sources(wits-scene-tests PRIVATE box2d_test.cpp)
    target_link_libraries(wits-scene-tests PRIVATE wits_warehouse)
    add_test(NAME box2d COMMAND wits-scene-tests [box2d] --warn NoAssertions)
endif()

# LÖVE cannot load a library that needs a sanitizer's runtime, and nor can a plain consumer.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME love COMMAND ${CMAKE_COMMAND} -DGAME=${PROJECT_BINARY_DIR}/love
        -DWORK=${CMAKE_CURRENT_BINARY_DIR}/love -DMANUAL=${PROJECT_BINARY_DIR}/manual/lua/1.lua
        -P ${CMAKE_CURRENT_SOURCE_DIR}/love_test.cmake)
    set_tests_properties(love PROPERTIES SKIP_REGULAR_EXPRESSION "skipped:")
endif()

# UBSan's check of virtual calls reads RTTI, which this host's tasks do not have.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=.*undefined")
    add_subdirectory(difficult)
    add_test(NAME difficult_host COMMAND difficult-host)
endif()

add_executable(aligned-state ../platforms/aligned_state.cpp)
target_link_libraries(aligned-state PRIVATE wits::wits)
wits_skip_optimization(aligned-state)
add_test(NAME aligned_state COMMAND aligned-state)

add_test(NAME apple_versions COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/apple_versions_test.cmake)
set_tests_properties(apple_versions PROPERTIES SKIP_REGULAR_EXPRESSION "skipped:")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    find_file(WITS_FMT_HEADER fmt/format.h HINTS ${fmt_SOURCE_DIR}/include REQUIRED)
    file(STRINGS ${WITS_FMT_HEADER} calls REGEX malloc)
    list(LENGTH calls fmt_calls_malloc)
    add_test(NAME symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DREADELF=${CMAKE_READELF} -DROOT=${PROJECT_SOURCE_DIR}
        "-DLIBRARIES=$<TARGET_FILE:wits>;$<TARGET_FILE:wits_io>;$<TARGET_FILE:wits_record>"
        -DC_LIBRARY=$<TARGET_FILE:wits_c> -DFMT_CALLS_MALLOC=${fmt_calls_malloc}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/symbols_test.cmake)
endif()
