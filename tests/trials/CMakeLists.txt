# Walking trials. The tests are samples, and `./run verify walking` runs many more.
add_executable(wits-trials generator.cpp main.cpp oracle.cpp physics.cpp site.cpp stage.cpp trial.cpp)
target_include_directories(wits-trials PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wits-trials PRIVATE wits::recast)
wits_enable_warnings(wits-trials)
add_test(NAME trials COMMAND wits-trials 0 300)

add_executable(wits-mesh-walks mesh_walks.cpp)
target_link_libraries(wits-mesh-walks PRIVATE wits::recast wits_obj_file)
target_compile_definitions(wits-mesh-walks PRIVATE WITS_DEFAULT_TEST_DATA="${WITS_DEFAULT_TEST_DATA}")
wits_enable_warnings(wits-mesh-walks)
add_test(NAME meshes COMMAND wits-mesh-walks 20)
set_tests_properties(meshes PROPERTIES SKIP_REGULAR_EXPRESSION "skipped:")
