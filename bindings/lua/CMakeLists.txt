# Puts the wrapper, the C declarations and the library into the folder `love` of the build.

set(headers ${PROJECT_SOURCE_DIR}/include/wits/c)

# Appends a header's declarations to `declarations`, after those of the headers that it includes.
function(append_declarations name)
    if(name IN_LIST appended)
        return()
    endif()
    list(APPEND appended ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers}/${name})
    file(READ ${headers}/${name} text)
    string(REGEX MATCHALL "<wits/c/[a-z]+.h>" includes "${text}")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "<wits/c/(.*)>" "\\1" included ${include})
        append_declarations(${included})
    endforeach()
    if(text MATCHES "NOLINTBEGIN[^\n]*\n+(.*)\n/\\* NOLINTEND")
        string(REPLACE "WITS_API " "" own "${CMAKE_MATCH_1}")
        string(APPEND declarations "${own}\n")
    endif()
    set(appended ${appended} PARENT_SCOPE)
    set(declarations "${declarations}" PARENT_SCOPE)
endfunction()

set(appended "")
set(declarations "")
append_declarations(wits.h)

set(folder ${PROJECT_BINARY_DIR}/love)
set(to_library .)
if(WITS_INSTALL)
    file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_DATADIR}/wits/love ${CMAKE_INSTALL_FULL_LIBDIR})
endif()
file(CONFIGURE OUTPUT ${folder}/wits/generated.lua @ONLY CONTENT [[
-- Made by CMake, from the headers in wits/c and the install's folders.
return { to_library = "@to_library@", declarations = [==[
@declarations@]==] }
]])
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.lua)
foreach(file IN LISTS files)
    configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()

if(WIN32)
    set(library wits_c.dll)
else()
    set(library libwits_c${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
add_custom_target(wits-love ALL ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:wits_c> ${folder}/${library})

if(WITS_INSTALL)
    install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/wits PATTERN ${library} EXCLUDE)
endif()
