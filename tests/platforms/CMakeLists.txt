# Builds the programs that check a platform, for any compiler and target.
cmake_minimum_required(VERSION 3.22)
project(wits_platforms LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(../../tools/borrowed_headers.cmake)
find_package(Threads REQUIRED)

set(WITS_BUILD_C ON CACHE BOOL "")
set(WITS_BUILD_RECORD OFF CACHE BOOL "")
add_subdirectory(../.. wits)
add_subdirectory(../../examples/scenes scenes)
add_subdirectory(../hosts/difficult difficult)

add_executable(hashes ../project/hashes.cpp)
target_include_directories(hashes PRIVATE ..)
target_link_libraries(hashes PRIVATE wits_scenes Threads::Threads)

add_executable(aligned-state aligned_state.cpp)
target_link_libraries(aligned-state PRIVATE wits::wits)

# Only the platforms that check the C API name a C compiler.
if(CMAKE_C_COMPILER)
    enable_language(C)
    add_executable(hello_c ../../examples/hello.c)
    target_link_libraries(hello_c PRIVATE wits::c)
    set_target_properties(hello_c PROPERTIES LINKER_LANGUAGE CXX)
endif()
