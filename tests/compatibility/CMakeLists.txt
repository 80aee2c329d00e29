# Each folder is what the manual of one release shows. It must keep building, and never changes.
# A new release adds a folder for what its manual adds.
#
#   examples/  The short examples, each in a namespace of its own.
#   blocks/    The code blocks. These and the examples are only compiled.
#   names/     A use of each name and setting in the text and tables, with the types that those take
#              and give. This is linked, checks the order of fields, and loads the JSON and CSV blocks.
enable_language(C)

# hello.cpp comes first in the unit, and so sees no header but wits.hpp.
file(GLOB shown v0_1/blocks/*.c v0_1/blocks/*.cpp v0_1/examples/*)
list(FILTER shown EXCLUDE REGEX "/hello.cpp$")
add_library(compatibility-blocks OBJECT v0_1/examples/hello.cpp ${shown})
set_source_files_properties(v0_1/examples/hello.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB names v0_1/names/*.cpp)
list(FILTER names EXCLUDE REGEX "/(recast|tbb).cpp$")
add_executable(compatibility ${names})
add_dependencies(compatibility compatibility-blocks)

foreach(target compatibility compatibility-blocks)
    target_link_libraries(${target} PRIVATE wits::io wits::record wits::c)
    # One unit each, since parsing the headers is most of the work. Nobody may fix a finding of
    # clang-tidy here, so it is not told of these files.
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 C_STANDARD 99 EXPORT_COMPILE_COMMANDS OFF)
    wits_skip_optimization(${target})
endforeach()
if(WITS_BUILD_RECAST)
    target_sources(compatibility PRIVATE v0_1/names/recast.cpp)
    target_link_libraries(compatibility PRIVATE wits::recast)
    target_compile_definitions(compatibility PRIVATE WITS_HAS_RECAST)
endif()
if(WITS_BUILD_TBB)
    target_sources(compatibility PRIVATE v0_1/names/tbb.cpp)
    target_link_libraries(compatibility PRIVATE wits::tbb)
    target_link_libraries(compatibility-blocks PRIVATE wits::tbb)
    target_compile_definitions(compatibility-blocks PRIVATE WITS_HAS_TBB)
endif()

add_test(NAME compatibility COMMAND compatibility)
add_test(NAME compatibility_unchanged COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/unchanged.cmake)
