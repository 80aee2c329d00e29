# For a build for another system: gives it the installed header-only dependencies through a folder
# of links, so that it sees none of this system's other headers or binaries.
include_guard(GLOBAL)

set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(folder glm fmt nlohmann utf8 CLI)
    find_file(${folder}_folder ${folder} PATHS /usr/include /usr/local/include /opt/homebrew/include
        PATH_SUFFIXES utf8cpp NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${folder}_folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()
foreach(target glm::glm fmt::fmt nlohmann_json::nlohmann_json utf8cpp::utf8cpp CLI11::CLI11)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${borrowed})
endforeach()

# wits's libraries are told that fmt is a shared library, as vcpkg's is. There is none to link, so
# the build fails if they use it.
set(is_wits_library "$<IN_LIST:$<TARGET_PROPERTY:NAME>,wits$<SEMICOLON>wits_io$<SEMICOLON>wits_record$<SEMICOLON>wits_c>")
target_compile_definitions(fmt::fmt INTERFACE $<IF:${is_wits_library},FMT_SHARED,FMT_HEADER_ONLY>)
