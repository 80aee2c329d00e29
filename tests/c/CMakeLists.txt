# Lists each function of the C API that takes a simulation, so that the tests of handles and pointers
# cover a new one by themselves.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/wits/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(entries "")
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX REPLACE "\n +" " " text "${text}")
    string(REGEX MATCHALL "wits_[a-z_]+\\(WitsSimulation simulation[^)]*" functions "${text}")
    list(TRANSFORM functions REPLACE "(.*)\\((.*)" "c_function(\\1, \"\\1\", \"\\2\"),\n")
    string(APPEND entries ${functions})
endforeach()
file(CONFIGURE OUTPUT generated/c_functions.inc CONTENT "${entries}")
target_include_directories(wits-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated ${PROJECT_SOURCE_DIR}/src)

# This sees only the header of release 0.1, and so is the binary that a user built then. The
# library of that release wrote its save.
enable_language(C)
add_executable(old-game v0_1/old_game.c)
target_include_directories(old-game PRIVATE v0_1)
target_link_libraries(old-game PRIVATE $<LINK_ONLY:wits::c>)
set_target_properties(old-game PROPERTIES C_STANDARD 99 LINKER_LANGUAGE CXX UNITY_BUILD OFF)
add_test(NAME old_game COMMAND old-game load ${CMAKE_CURRENT_SOURCE_DIR}/v0_1/old_game.sav)
