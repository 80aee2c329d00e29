# Builds tests/project/hashes.cpp and the difficult host, for any compiler and target. It takes only
# the headers of the installed libraries, through a folder of links, since their binaries are native.
cmake_minimum_required(VERSION 3.22)
project(wits_platforms LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(folder glm fmt nlohmann utf8)
    find_file(${folder}_folder ${folder} PATHS /usr/include /usr/local/include /opt/homebrew/include
        PATH_SUFFIXES utf8cpp NO_DEFAULT_PATH REQUIRED)
    file(CREATE_LINK ${${folder}_folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()
foreach(target glm::glm fmt::fmt nlohmann_json::nlohmann_json utf8cpp::utf8cpp)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${borrowed})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
find_package(Threads REQUIRED)

set(WITS_BUILD_IO ON CACHE BOOL "")
add_subdirectory(../.. wits)
add_subdirectory(../../examples/scenes scenes)
add_subdirectory(../hosts/difficult difficult)

add_executable(hashes ../project/hashes.cpp)
target_include_directories(hashes PRIVATE ..)
target_link_libraries(hashes PRIVATE wits_scenes Threads::Threads)
