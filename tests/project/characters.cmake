# The programs' commands for archetype files and saves.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

function(expect_warning pattern)
    execute_process(COMMAND ${BIN}/wits check ${ARGN} WORKING_DIRECTORY ${WORK}
        OUTPUT_QUIET ERROR_VARIABLE err RESULT_VARIABLE status)
    if(NOT status EQUAL 0 OR NOT err MATCHES "^wits: warning: ${pattern}")
        message(SEND_ERROR "wits check ${ARGN} gave ${status}: ${err}")
    endif()
endfunction()

function(edit file before after)
    file(READ ${WORK}/${file} text)
    string(REPLACE "${before}" "${after}" text "${text}")
    file(WRITE ${WORK}/${file} "${text}")
endfunction()

file(GLOB characters ${ROOT}/examples/characters/*.json)
file(COPY ${characters} DESTINATION ${WORK}/rôles)
expect(0 "guard.json: archetype 'guard', from 1 file.*human.json: archetype 'human', from 2 files.*schema.json: schema"
    wits check ${characters})
expect(0 "^{\"kind\": \"archetype\", \"name\": \"cow\", \"files\": \\[\"rôles/cow.json\", \"rôles/villager.json\"\\]"
    wits check rôles/cow.json --json)

file(COPY ${WORK}/rôles/guard.json ${WORK}/rôles/sentry.json DESTINATION ${WORK})
expect(0 "archetype 'sentry'" wits check sentry.json)
expect(1 "^wits: guard.json:[0-9]+: trees.pursue.sequence\\[2\\]: unknown task 'arrest'.*--schema" wits check guard.json)
expect(0 "archetype 'guard'" wits check guard.json --schema rôles/schema.json)
expect(1 "sentry.json:2: this schema is not from" wits check guard.json --schema sentry.json)

# A name from a file is escaped in the JSON that the demo prints.
file(COPY ${characters} DESTINATION ${WORK}/quoted)
file(WRITE ${WORK}/quoted/guard.json [=[{"version": 1, "blackboard": {"route": "route"},
    "behavior": {"emit": "a \"word\""}}]=])
expect(0 "\"a \\\\\"word\\\\\"\": [0-9]+" wits-demo --seconds 1 --json --characters quoted)

file(WRITE ${WORK}/lonely.json [=[{"version": 1, "behavior": {"machine": {"states": [{"name": "a"},
    {"name": "b"}]}}}]=])
file(WRITE ${WORK}/gold.json [=[{"goal": {"gold": "> 0"}, "actions": [{"name": "chop", "effects": {"wood": "+1"}}]}]=])
expect_warning("lonely.json:2: behavior.machine.states\\[1\\]: no transition .* 'b'" lonely.json)
expect_warning("gold.json:1: goal: no action can meet this goal: none gives 'gold >= 1'" gold.json)

expect(0 "^digraph .*chase.*on heard.*}\n$" wits graph sentry.json)
expect(0 "^flowchart .*health #60. 0.3" wits graph sentry.json --format mermaid)
expect(2 "dot,mermaid" wits graph sentry.json --format png)
expect(1 "gold.json:1: the key 'version' is missing" wits graph gold.json)

file(WRITE ${WORK}/a.map "type octile\nheight 1\nwidth 2\nmap\n..\n")
file(WRITE ${WORK}/a.map.scen "version 1\n0 a 2 1 0 0 1 0 1\n")
file(WRITE ${WORK}/b.scen "version 1\n0 a 2 1 0 0 2 0 1\n")
expect(0 "a.map.scen: 1 scenario" wits check a.map.scen)
expect(1 "b.scen: needs its map" wits check b.scen)

expect(0 "hash" wits-demo --seconds 5 --json --save slot)
string(JSON hash GET "${output}" hash)
expect(0 "^slot: save, 4 agents \\(guard, intruder\\)\n$" wits check slot)
expect(0 "agent save, 1 agent" wits check ${ROOT}/tests/data/version1/agent.sav)
file(WRITE ${WORK}/short.sav "WITSSAVE")
expect(1 "short.sav: the save is cut short" wits check short.sav)
expect(0 "navmesh, with z up" wits check ${ROOT}/tests/fuzz/navmeshes/two_storeys.navmesh)
file(WRITE ${WORK}/short.navmesh "WITSMESH")
expect(1 "short.navmesh: " wits check short.navmesh)

expect(0 "${hash}" wits-demo --seconds 5 --json --characters rôles)
edit(rôles/guard.json "\"speed\": 2" "\"speed\": 3")
expect(0 "hash" wits-demo --seconds 5 --json --characters rôles)
if(output MATCHES "${hash}")
    message(SEND_ERROR "a faster guard gave the same run")
endif()
expect(0 "\"ticks\": 60" wits-demo --seconds 1 --json --characters rôles --load slot)
expect(1 "nowhere/guard.json: cannot be read" wits-demo --characters nowhere)
expect(2 "maze has no archetype files" wits-demo maze --watch --characters .)
expect(2 "--watch requires --characters" wits-demo guard --watch)

# The editor reads the demo's output, and saves a broken file and then a good one.
if(UNIX)
    file(WRITE ${WORK}/editor.sh [=[
read -r _
cp rôles/guard.json good.json
echo '{"version": 1, "sihgt": {}}' > draft && mv draft rôles/guard.json
while read -r line; do
    case $line in
    *"nothing was reloaded"*) mv good.json rôles/guard.json ;;
    *"did you mean"*) echo "$line" ;;
    *reloaded*) echo "$line" && exit ;;
    esac
done
]=])
    execute_process(COMMAND sh -c "exec \"$0\" --watch --characters rôles --seconds 60 2>&1" ${BIN}/wits-demo
        COMMAND sh editor.sh WORKING_DIRECTORY ${WORK} OUTPUT_VARIABLE out)
    if(NOT out MATCHES "rôles/guard.json:1: sihgt: unknown key 'sihgt'.*reloaded 4 agents\n$")
        message(SEND_ERROR "--watch gave: ${out}")
    endif()
endif()
