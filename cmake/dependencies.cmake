include(FetchContent)

# Provides `target`: the host's own, else the installed package, else a pinned tag from GitHub.
# A macro, so that the package's variables reach the caller.
macro(wits_require package target repository tag)
    if(NOT TARGET ${target})
        find_package(${package} CONFIG QUIET)
    endif()
    if(NOT TARGET ${target})
        message(STATUS "wits: ${package} is not installed; fetching ${tag}")
        FetchContent_Declare(${package}
            GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW TRUE)
        FetchContent_MakeAvailable(${package})
        wits_silence_headers(${target})
    endif()
endmacro()

# Makes a fetched library's headers system headers, as an installed one's are.
function(wits_silence_headers target)
    get_target_property(aliased ${target} ALIASED_TARGET)
    if(aliased)
        set(target ${aliased})
    endif()
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
        $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# A fetched dependency of the installed headers is installed with them.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(FMT_INSTALL ${WITS_INSTALL})
set(GLM_BUILD_INSTALL ${WITS_INSTALL})
set(GLM_BUILD_LIBRARY OFF)

wits_require(glm glm::glm g-truc/glm 1.0.1)
wits_require(fmt fmt::fmt fmtlib/fmt 11.2.0)

# utfcpp is compiled into wits::wits, and no game includes or links it. It is found by its header,
# because its packages disagree on the target's name and conda-forge's has no CMake files.
if(NOT TARGET utf8cpp::utf8cpp)
    add_library(utf8cpp::utf8cpp INTERFACE IMPORTED)
    if(TARGET utf8cpp)
        target_link_libraries(utf8cpp::utf8cpp INTERFACE utf8cpp)
    else()
        find_path(WITS_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp
            DOC "The folder that holds utfcpp's utf8.h")
        set(utfcpp_folder ${WITS_UTFCPP_INCLUDE_DIR})
        if(NOT utfcpp_folder)
            message(STATUS "wits: utfcpp is not installed; fetching v4.0.8. "
                "To use a copy of your own, set WITS_UTFCPP_INCLUDE_DIR.")
            # SOURCE_SUBDIR names a folder with no CMakeLists.txt, which keeps utfcpp's install
            # rules out of the game's.
            FetchContent_Declare(utf8cpp GIT_REPOSITORY https://github.com/nemtrif/utfcpp.git
                GIT_TAG v4.0.8 GIT_SHALLOW TRUE GIT_SUBMODULES "" SOURCE_SUBDIR source)
            FetchContent_MakeAvailable(utf8cpp)
            FetchContent_GetProperties(utf8cpp)
            set(utfcpp_folder ${utf8cpp_SOURCE_DIR}/source)
        endif()
        target_include_directories(utf8cpp::utf8cpp INTERFACE ${utfcpp_folder})
    endif()
endif()
