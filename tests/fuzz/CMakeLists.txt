# Each NAME.cpp is a libFuzzer target. `./run fuzz` gives it the seeds in NAME/ and the words in
# NAME.dict, if those exist.
function(wits_add_fuzzer name)
    add_executable(fuzz-${name} ${name}.cpp ${ARGN})
    target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz-${name} PRIVATE wits::io)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    wits_enable_warnings(fuzz-${name})
endfunction()

wits_add_fuzzer(archetypes)
wits_add_fuzzer(csv)
wits_add_fuzzer(expressions)
wits_add_fuzzer(goap)
wits_add_fuzzer(hash_logs)
wits_add_fuzzer(maps)
wits_add_fuzzer(navmeshes)
wits_add_fuzzer(saves)
wits_add_fuzzer(stations)
