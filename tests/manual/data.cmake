# Gives the manual's JSON, CSV and CMake to the programs that read them.
include(${ROOT}/tests/project/expect.cmake)

if(UNCHECKED)
    message(SEND_ERROR "nothing checks these blocks of the manual, which are in ${BLOCKS}: ${UNCHECKED}")
endif()

function(expect_shown block)
    file(READ ${BLOCKS}/${block} shown)
    string(FIND "${shown}" "${output}" place)
    if(place EQUAL -1)
        message(SEND_ERROR "${block} must show:\n${output}")
    endif()
endfunction()

function(expect_task task)
    file(WRITE ${WORK}/task.json "{\"version\": 1, \"sight\": {\"range\": 9}, \"movement\": {\"speed\": 2},
        \"actions\": {}, \"coordination\": {}, \"tactics\": {}, \"motives\": {\"hunger\": {}}, \"behavior\": ${task}\n}")
    expect(0 "^task.json: archetype" wits check task.json)
endfunction()

file(STRINGS ${BLOCKS}/archetype-files/2.jsonc tasks)
file(STRINGS ${BLOCKS}/stations/2.jsonc station_tasks)
foreach(task IN LISTS tasks station_tasks)
    expect_task("${task}")
endforeach()
foreach(block archetype-files/3.jsonc queries/1.jsonc tactics/1.jsonc)
    file(READ ${BLOCKS}/${block} task)
    expect_task("${task}")
endforeach()
foreach(block archetype-files/4.jsonc squads/1.jsonc)
    file(COPY_FILE ${BLOCKS}/${block} ${WORK}/whole.json)
    expect(0 "^whole.json: archetype" wits check whole.json)
endforeach()

file(COPY_FILE ${BLOCKS}/archetype-files/5.jsonc ${WORK}/variant.json)
file(WRITE ${WORK}/guard.json [[{"version": 1, "sight": {"range": 9}, "hearing": {"radius": 9},
    "trees": {"rounds": {"wait": 1}}, "behavior": {"use": "rounds"}}]])
file(WRITE ${WORK}/shared/combat.json [[{"version": 1, "trees": {"stand_watch": {"wait": 2}}}]])
expect(0 "^variant.json: archetype" wits check variant.json)

file(COPY_FILE ${BLOCKS}/stations/1.jsonc ${WORK}/stations.json)
expect(0 "^stations.json: 2 stations" wits check stations.json)
file(READ ${BLOCKS}/mind/1.jsonc keys)
file(WRITE ${WORK}/eater.json "{\"version\": 1, \"motives\": {\"hunger\": {}, \"pain\": {}}, ${keys}}")
expect(0 "^eater.json: archetype" wits check eater.json)

file(READ ${BLOCKS}/registry/1.jsonc keys)
file(WRITE ${WORK}/soldier.json "{\"version\": 1, \"sight\": {\"range\": 9}, ${keys}}")
expect(0 "^5 rounds left, 1 salute\n$" manual-registry)

expect(0 "found" wits plan ${BLOCKS}/goap/1.json --json)
expect_shown(programs/1.json)

expect(0 "motives, 2 rows.*knowledge, 2 rows" wits check ${BLOCKS}/spreadsheets/1.csv ${BLOCKS}/spreadsheets/2.csv)
file(STRINGS ${BLOCKS}/spreadsheets/2.csv rows LIMIT_COUNT 2)
list(JOIN rows "\n" rows)
file(WRITE ${WORK}/knowledge.csv "${rows}")
expect(0 "bread" wits check knowledge.csv --json)
expect_shown(spreadsheets/1.json)

# These are only configured. tests/package builds a game by each route.
file(CREATE_LINK ${ROOT} ${WORK}/wits SYMBOLIC)
foreach(block README/1.cmake integration/1.cmake building/1.cmake)
    file(READ ${BLOCKS}/${block} commands)
    file(WRITE ${WORK}/CMakeLists.txt "cmake_minimum_required(VERSION 3.22)\nproject(my_game CXX)
        set(url_of_your_clone unused)\nadd_executable(my_game wits/examples/hello.cpp)\n${commands}
        get_target_property(type wits::wits TYPE)\n")
    execute_process(COMMAND ${CMAKE_COMMAND} -S ${WORK} -B ${WORK}/out -DFETCHCONTENT_SOURCE_DIR_WITS=${ROOT}
        "-DCMAKE_PREFIX_PATH=${PREFIXES}" --no-warn-unused-cli OUTPUT_QUIET RESULT_VARIABLE failed)
    if(failed)
        message(SEND_ERROR "${block} does not configure")
    endif()
endforeach()
file(REMOVE ${WORK}/wits)
