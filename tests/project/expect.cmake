# For tests that run the programs in BIN as a user would, in the scratch folder WORK.
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
set(ENV{SDL_VIDEODRIVER} dummy) # So that no window opens.

# Checks the exit status, and a pattern for stdout (on success) or stderr (on failure).
function(expect status pattern program)
    execute_process(COMMAND ${BIN}/${program} ${ARGN} WORKING_DIRECTORY ${WORK}
        RESULT_VARIABLE actual OUTPUT_VARIABLE out ERROR_VARIABLE err)
    set(shown "${out}")
    set(silent "${err}")
    if(NOT status EQUAL 0)
        set(shown "${err}")
        set(silent "${out}")
    endif()
    if(NOT actual STREQUAL status OR NOT shown MATCHES "${pattern}" OR NOT silent STREQUAL "")
        message(SEND_ERROR "${program} ${ARGN}\nwanted ${status} and '${pattern}', got ${actual}:\n${out}${err}")
    endif()
    set(output "${out}" PARENT_SCOPE)
endfunction()
