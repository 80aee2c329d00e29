# Walking trials. The test is a sample, and `./run verify trials` runs many more.
add_executable(wits-trials generator.cpp main.cpp oracle.cpp physics.cpp site.cpp stage.cpp trial.cpp)
target_include_directories(wits-trials PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wits-trials PRIVATE wits::recast)
wits_enable_warnings(wits-trials)
add_test(NAME trials COMMAND wits-trials 0 200)
