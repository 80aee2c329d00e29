# Provides tinyobjloader::tinyobjloader: the host's own, else the installed package, else a pinned
# tag from GitHub. wits_require() cannot, as only the installed package has a target of that name.
if(NOT TARGET tinyobjloader::tinyobjloader)
    find_package(tinyobjloader CONFIG QUIET)
endif()
if(NOT TARGET tinyobjloader::tinyobjloader)
    message(STATUS "wits: tinyobjloader is not installed (Debian: libtinyobjloader-dev); fetching v2.0.0rc13")
    # SOURCE_SUBDIR names no folder, which keeps tinyobjloader's install rules out of wits's.
    FetchContent_Declare(tinyobjloader GIT_REPOSITORY https://github.com/tinyobjloader/tinyobjloader.git
        GIT_TAG v2.0.0rc13 GIT_SHALLOW TRUE SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(tinyobjloader)
    add_library(wits_tinyobjloader STATIC ${tinyobjloader_SOURCE_DIR}/tiny_obj_loader.cc)
    target_include_directories(wits_tinyobjloader SYSTEM PUBLIC ${tinyobjloader_SOURCE_DIR})
    add_library(tinyobjloader::tinyobjloader ALIAS wits_tinyobjloader)
endif()
