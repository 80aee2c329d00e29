# PROGRAM is hashes.cpp, built with plain or with fused ARITHMETIC. Every build must print the table
# in hashes.txt. After a change of behavior, write its output into that file.
file(READ ${CMAKE_CURRENT_LIST_DIR}/hashes.txt expected)

if(OPTION)
    string(REPLACE "=" ";" OPTION --${OPTION})
endif()
execute_process(COMMAND ${PROGRAM} ${OPTION} OUTPUT_VARIABLE table ERROR_VARIABLE kind RESULT_VARIABLE status)
if(NOT status EQUAL 0 OR NOT kind STREQUAL ARITHMETIC)
    message(FATAL_ERROR "${PROGRAM} should be ${ARITHMETIC}, but ended with '${status}': ${kind}")
endif()
if(NOT table STREQUAL expected)
    message(FATAL_ERROR "${PROGRAM} gives\n${table}but hashes.txt has\n${expected}")
endif()
