# Runs the programs in BIN as a user would, in the scratch folder WORK.
cmake_minimum_required(VERSION 3.22)

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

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

function(expect_picture name)
    file(READ ${WORK}/${name} svg)
    if(NOT svg MATCHES "^<svg .*<polyline .*</svg>\n$")
        message(SEND_ERROR "${name} is not a picture with a path in it")
    endif()
endfunction()

file(WRITE ${WORK}/réduit.map "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n...@.\n...@.\n")
file(WRITE ${WORK}/ragged.map "type octile\nheight 2\nwidth 2\nmap\n..\n.\n")
file(WRITE ${WORK}/a.scen "version 1\n0 a 5 3 0 0 2 2 3.4\n0 a 5 3 0 0 4 0 0\n0 a 5 3 2 2 2 2 0\n")

expect(0 "^3\\.414\nnone\n0\\.000\n$" wits path réduit.map --scen a.scen)
foreach(algorithm astar jps)
    expect(0 "^3\\.414\nnone\n0\\.000\n$" wits path réduit.map --scen a.scen --algorithm ${algorithm})
endforeach()
expect(2 "astar,jps" wits path réduit.map 0 0 1 1 --algorithm dijkstra)
expect(0 "^2\\.000\n$" wits path réduit.map 0 0 1 1 --svg path.svg)
expect_picture(path.svg)
expect(0 "^none\n$" wits path réduit.map 0 0 1 0)
expect(1 "\\(5, 0\\) is outside the map" wits path réduit.map 0 0 5 0)
expect(1 "\\(-1, 0\\) is outside the map" wits path réduit.map -1 0 1 1)
expect(1 "\\(10, 0\\) is outside the map" wits path réduit.map 010 0 1 1)
expect(1 "ragged.map:6: the row has 1 cells" wits path ragged.map 0 0 1 1)
expect(1 "missing.scen: cannot be read" wits path réduit.map --scen missing.scen)
expect(1 "cannot be written" wits path réduit.map 0 0 1 1 --svg no/folder.svg)
expect(2 "X0 Y0 X1 Y1" wits path réduit.map 0 0 1)
expect(2 "whole number" wits path réduit.map 0 0 1 nan)
expect(2 "subcommand" wits)

file(WRITE ${WORK}/room.json [=[{
  "start": { "locked": true, "coins": 1 },
  "goal": { "outside": true, "coins": ">= 2" },
  "actions": [
    { "name": "to key", "effects": { "at_key": true, "at_door": false } },
    { "name": "take \"key\"", "requires": { "at_key": true }, "effects": { "has_key": true } },
    { "name": "search", "cost": 2, "requires": { "at_key": true }, "effects": { "coins": "+1" } },
    { "name": "to door", "effects": { "at_door": true, "at_key": false } },
    { "name": "unlock", "requires": { "at_door": true, "has_key": true }, "effects": { "locked": false } },
    { "name": "open", "requires": { "at_door": true, "locked": false }, "effects": { "open": true } },
    { "name": "leave", "requires": { "at_door": true, "open": true }, "effects": { "outside": true } }
  ]
}]=])
file(WRITE ${WORK}/met.json [=[{"goal": {"gold": 0}, "actions": []}]=])
file(WRITE ${WORK}/gold.json [=[{"goal": {"gold": "> 0"}, "actions": [{"name": "chop", "effects": {"wood": "+1"}}]}]=])
file(WRITE ${WORK}/typo.json [=[{"goal": {}, "action": []}]=])

expect(0 "1\\. to key \\(1\\).*\n7 steps, cost 8\n$" wits plan room.json)
expect(0 "^{\"status\": \"found\", \"cost\": 8, " wits plan room.json --json)
string(JSON step GET "${output}" steps 1)
if(NOT step STREQUAL "take \"key\"")
    message(SEND_ERROR "wrong second step in ${output}")
endif()
expect(0 "\"out_of_budget\", \"cost\": 0, \"steps\": \\[\\]" wits plan room.json --json --budget 3)
expect(0 "Raise --budget" wits plan room.json --budget 3)
expect(0 "\"already_met\"" wits plan met.json --json)
expect(0 "\"impossible\"" wits plan gold.json --json)
expect(0 "cannot meet gold >= 1\n$" wits plan gold.json)
expect(1 "typo.json:1: action: unknown key 'action'; did you mean 'actions'" wits plan typo.json)
expect(1 "missing.json: cannot be read" wits plan missing.json)
expect(2 "--budget" wits plan room.json --budget -1)

expect(0 "^guard +[a-z].*\nshop +[a-z]" wits-demo --list)
expect(0 "pays.*Picture: shop.svg\n$" wits-demo shop)
expect_picture(shop.svg)
expect(0 "is gone: the vase.*tells a colleague" wits-demo heist)
expect_picture(heist.svg)
expect(0 "anything with.*Good choices.*termite" wits-demo village --seconds 30)
expect_picture(village.svg)
expect(0 "tags it" wits-demo tag)
expect_picture(tag.svg)
expect(0 "gives chase.*Picture: guard.svg\n$" wits-demo)
expect_picture(guard.svg)
expect(0 "^{\"hash\": \"[0-9a-f]+\", \"ticks\": 0, \"events\": {}}\n$" wits-demo --seconds 0 --json)
expect(0 "^{[^\n]*}\n$" wits-demo guard --map réduit.map --seed 3 --seconds 2.5 --agents 2 --headless --json)
string(JSON ticks GET "${output}" ticks)
string(JSON patrols GET "${output}" events patrol)
string(JSON hash GET "${output}" hash)
if(NOT ticks EQUAL 150 OR patrols LESS 1)
    message(SEND_ERROR "wrong counts in ${output}")
endif()
expect(0 "State hash: ${hash}" wits-demo guard --map réduit.map --seed 3 --seconds 2.5 --agents 2)
expect(1 "ragged.map:6:" wits-demo --map ragged.map)
expect(2 "no scene 'nope'" wits-demo nope)
foreach(option --seconds=-1 --seconds=nan --seconds=inf --seconds=soon --agents=0 --agents=1.5 --seed=-1 --colour)
    string(REGEX REPLACE "=.*" "" name ${option})
    expect(2 ${name} wits-demo ${option})
endforeach()

expect(0 "0 is worth 4\\.\n.*1 is worth 7\\.\n.*opens with 1\\.\n$" bit_game)

expect(0 ": fireball\n.*: run\n.*: melee\n" wizard)
expect(0 "cook breakfast\n.*cycle\n.*flat tire.*dress\n[0-9:]+ take the bus" morning_routine)
expect(0 "success, with 4 jumps\n$" jumping_game)
expect(0 "hammer down.\nHides.\nAfter the alarm: smith/hide\nAfter the restore: [^\n]*/forge/hammer" five_levels)

expect(0 "berry" forager)
file(READ ${ROOT}/docs/mind.md mind_page)
string(FIND "${mind_page}" "${output}" output_at)
if(output_at EQUAL -1)
    message(SEND_ERROR "docs/mind.md must show what forager prints:\n${output}")
endif()

expect(0 "heard\n.*seen\n.*arrived\n$" hello)
file(READ ${ROOT}/examples/hello.cpp hello)
file(READ ${ROOT}/README.md readme)
string(FIND "${readme}" "${hello}" program_at)
string(FIND "${readme}" "${output}" output_at)
string(REGEX MATCHALL "\n" lines "${hello}")
list(LENGTH lines line_count)
if(program_at EQUAL -1 OR output_at EQUAL -1 OR line_count GREATER_EQUAL 40)
    message(SEND_ERROR "the README must show hello.cpp (under 40 lines) and its output")
endif()

file(WRITE ${WORK}/motives.csv "Motives;;\nSpecies;Motive;Kind;Level;Weight;Drift;Toward\nhuman;hunger;satiable;0,5;1;0,01;1\n")
file(WRITE ${WORK}/wrong.csv "species,behavior,tags,motive,change\nhuman,eat,bread,hunger,-3\n")
expect(0 "^motives.csv: motives, 1 row for 1 species\n$" wits check motives.csv)
expect(0 "^{\"kind\": \"motives\", \"version\": 1, .*\"level\": 0\\.5, " wits check motives.csv --json)
expect(0 "map, 5 x 3\nmet.json: GOAP problem" wits check réduit.map met.json)
expect(1 "wrong.csv: row 2, column E \\(change\\): must be from -2 to 2.*missing.csv: cannot be read"
    wits check wrong.csv missing.csv)
expect(2 "FILE is required" wits check)
file(WRITE ${WORK}/misspelt.csv "species,behavior,tags,motive,change\nhuman,eat,bread,hungre,-0.3\n")
execute_process(COMMAND ${BIN}/wits check motives.csv misspelt.csv WORKING_DIRECTORY ${WORK}
    OUTPUT_QUIET ERROR_VARIABLE err RESULT_VARIABLE status)
if(NOT status EQUAL 1 OR NOT err MATCHES "misspelt.csv: human: instinct 'eat bread': there is no motive 'hungre'")
    message(SEND_ERROR "tables that disagree gave ${status}: ${err}")
endif()
