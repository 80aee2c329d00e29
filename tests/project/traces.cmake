# PROGRAM is traces.cpp. After an intended change of behavior, write its output into traces.txt.
file(READ ${CMAKE_CURRENT_LIST_DIR}/traces.txt expected)

execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE traces COMMAND_ERROR_IS_FATAL ANY)
if(NOT traces STREQUAL expected)
    string(REPLACE "\n" ";" lines "${traces}")
    string(REPLACE "\n" ";" expected_lines "${expected}")
    list(REMOVE_ITEM lines ${expected_lines})
    list(JOIN lines "\n" differing)
    message(FATAL_ERROR "The agents behave differently from traces.txt here:\n${differing}")
endif()
