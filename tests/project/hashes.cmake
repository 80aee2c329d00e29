# PLAIN and FUSED are two builds of hashes.cpp. Both must print the table in hashes.txt, which
# therefore also holds across compilers. After a change of behavior, write PLAIN's output into it.
file(READ ${CMAKE_CURRENT_LIST_DIR}/hashes.txt expected)

function(check_build program arithmetic)
    execute_process(COMMAND ${program} OUTPUT_VARIABLE table ERROR_VARIABLE kind RESULT_VARIABLE status)
    if(NOT status EQUAL 0 OR NOT kind STREQUAL arithmetic)
        message(FATAL_ERROR "${program} should be ${arithmetic}, but ended with '${status}': ${kind}")
    endif()
    if(NOT table STREQUAL expected)
        message(FATAL_ERROR "${program} gives\n${table}but hashes.txt has\n${expected}")
    endif()
endfunction()

check_build(${PLAIN} plain)
if(FUSED)
    check_build(${FUSED} fused)
else()
    message(STATUS "skipped the fused build: this processor has no fused multiply-add")
endif()
