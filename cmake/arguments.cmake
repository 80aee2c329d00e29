# Windows gives a program its arguments in the user's legacy code page, unless the program's manifest
# asks for UTF-8. That is what every path in wits is.
if(MINGW)
    enable_language(RC)
endif()

function(wits_take_utf8_arguments target)
    set(manifest ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest)
    if(MSVC)
        target_sources(${target} PRIVATE ${manifest})
    elseif(MINGW)
        # 1 is the number of a program's own manifest, and 24 the type of resource.
        file(CONFIGURE OUTPUT ${target}.rc CONTENT "1 24 \"${manifest}\"\n")
        add_library(${target}_manifest OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
        target_link_libraries(${target} PRIVATE ${target}_manifest)
    endif()
endfunction()
