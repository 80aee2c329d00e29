# Each library is a component with an export file of its own, so that a game needs only the
# dependencies of those that it links.

if(WITS_INSTALL)
    include(GNUInstallDirs)
    include(CMakePackageConfigHelpers)
    set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wits)

    write_basic_package_version_file(package/witsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES cmake/witsConfig.cmake cmake/recast.cmake ${PROJECT_BINARY_DIR}/package/witsConfigVersion.cmake
        DESTINATION ${package_folder})
    install(DIRECTORY include/wits TYPE INCLUDE)
    install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
    # The manual links to the examples. Godot and .NET leave these three folders among them.
    install(DIRECTORY docs examples TYPE DOC REGEX "/(\\.godot|bin|obj)$" EXCLUDE)
    install(FILES docs/archetype.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/wits)
endif()

# Lets an installed file in `folder` find the shared libraries, wherever the prefix is moved.
function(wits_find_libraries_from folder target)
    if(NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH way ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(${target} PROPERTIES
            INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${way}
            INSTALL_RPATH_USE_LINK_PATH ON)
    endif()
endfunction()

function(wits_install_program target)
    if(WITS_INSTALL)
        wits_find_libraries_from(${CMAKE_INSTALL_FULL_BINDIR} ${target})
        install(TARGETS ${target})
    endif()
endfunction()

# Offers a target as wits::NAME, by every route.
function(wits_publish target name)
    add_library(wits::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    if(WITS_INSTALL)
        wits_find_libraries_from(${CMAKE_INSTALL_FULL_LIBDIR} ${target})
        install(TARGETS ${target} EXPORT wits-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT wits-${name} NAMESPACE wits:: FILE ${name}.targets.cmake DESTINATION ${package_folder})
    elseif(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# wits_pkg_config(TARGET DESCRIPTION [REQUIRES packages] [FLAGS flags] [LIBRARIES linker flags])
function(wits_pkg_config target description)
    if(NOT WITS_INSTALL)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 2 given "" "REQUIRES" "FLAGS;LIBRARIES")
    list(JOIN given_FLAGS " " flags)
    list(JOIN given_LIBRARIES " " libraries)
    string(REPLACE "_" "-" name ${target})
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/wits.pc.in ${PROJECT_BINARY_DIR}/package/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
