# Puts the game beside the Lua wrapper, so that LÖVE can run that folder.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.lua guard.json)
foreach(file IN LISTS files)
    configure_file(${file} ${PROJECT_BINARY_DIR}/love/${file} COPYONLY)
endforeach()
