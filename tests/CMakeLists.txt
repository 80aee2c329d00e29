wits_require(Catch2 Catch2::Catch2 catchorg/Catch2 v3.8.1)
find_package(Threads REQUIRED)

set(modules core search decide nav mind world sense steer memory agent walking perception tactics saves io debug c)

# One binary holds the module tests, as each binary costs a link and a copy of Catch2.
add_executable(wits-tests
    agent/actions_test.cpp
    agent/allocator_test.cpp
    agent/budgets_test.cpp
    agent/coordination_test.cpp
    agent/counted_claims_test.cpp
    agent/crowd_test.cpp
    agent/deciders_test.cpp
    agent/detail_test.cpp
    agent/errands_test.cpp
    agent/explanations_test.cpp
    agent/foraging_test.cpp
    agent/gliding_test.cpp
    agent/hard_ways_test.cpp
    agent/hash_log_test.cpp
    agent/honesty_test.cpp
    agent/levels_test.cpp
    agent/life_cycle_test.cpp
    agent/local_cost_test.cpp
    agent/mass_order_test.cpp
    agent/mind_test.cpp
    agent/mistakes_test.cpp
    agent/movement_test.cpp
    agent/scale_test.cpp
    agent/snapshot_test.cpp
    agent/stations_test.cpp
    agent/tasks_test.cpp
    agent/unsensed_test.cpp
    c/action_state_test.cpp
    c/callbacks_test.cpp
    c/explanation_test.cpp
    c/faculties_test.cpp
    c/game_test.cpp
    c/handles_test.cpp
    c/hooks_test.cpp
    core/math_test.cpp
    core/state_test.cpp
    debug/draw_test.cpp
    debug/floors_test.cpp
    debug/recorder_test.cpp
    decide/composites_test.cpp
    decide/decider_test.cpp
    decide/decision_tree_test.cpp
    decide/decorators_test.cpp
    decide/explanation_test.cpp
    decide/goap_search_test.cpp
    decide/long_plans_test.cpp
    decide/planner_test.cpp
    decide/random_causes_test.cpp
    decide/random_trees_test.cpp
    decide/search_tasks_test.cpp
    decide/slow_stops_test.cpp
    decide/state_machine_test.cpp
    decide/utility_test.cpp
    io/archetype_file_test.cpp
    io/constants_test.cpp
    io/encoding_test.cpp
    io/expression_test.cpp
    io/file_test.cpp
    io/goap_file_test.cpp
    io/mind_tables_test.cpp
    io/moving_ai_test.cpp
    io/registry_test.cpp
    io/slips_test.cpp
    io/version1_test.cpp
    memory/belief_test.cpp
    memory/memory_test.cpp
    memory/probes_test.cpp
    memory/random_places_test.cpp
    memory/talk_test.cpp
    mind/decider_test.cpp
    mind/late_effects_test.cpp
    mind/learning_test.cpp
    mind/motives_test.cpp
    mind/reflection_test.cpp
    mind/uncertainty_test.cpp
    nav/fields_test.cpp
    nav/grid_search_test.cpp
    nav/hierarchy_test.cpp
    perception/crowding_test.cpp
    perception/firefight_test.cpp
    perception/gaze_test.cpp
    perception/oracle_test.cpp
    perception/pursuit_test.cpp
    perception/reactions_test.cpp
    perception/sound_ways_test.cpp
    perception/teams_test.cpp
    saves/forged_save_test.cpp
    saves/patched_level_test.cpp
    saves/patched_types_test.cpp
    saves/reload_place_test.cpp
    saves/save_test.cpp
    saves/stored_saves_test.cpp
    saves/streaming_test.cpp
    search/assignment_test.cpp
    search/graph_search_test.cpp
    search/minimax_test.cpp
    sense/awareness_test.cpp
    sense/custom_test.cpp
    sense/percepts_test.cpp
    sense/senses_test.cpp
    sense/sight_test.cpp
    steer/behaviors_test.cpp
    steer/steering_test.cpp
    tactics/cover_test.cpp
    tactics/fight_test.cpp
    tactics/files_test.cpp
    tactics/formation_test.cpp
    tactics/query_promises_test.cpp
    tactics/query_test.cpp
    tactics/squad_test.cpp
    tactics/stock_tasks_test.cpp
    walking/features_test.cpp
    walking/height_test.cpp
    walking/jams_test.cpp
    walking/motion_test.cpp
    walking/navmesh_test.cpp
    world/world_test.cpp
)

# In the binary above, the linker would give the scenes the tests' unoptimized copies of wits's
# inline functions.
add_executable(wits-scene-tests
    inspector/sample.cpp
    scenes/breach_test.cpp
    scenes/endurance_test.cpp
    scenes/guard_test.cpp
    scenes/heist_test.cpp
    scenes/movement_scenes_test.cpp
    scenes/play_test.cpp
    scenes/promises_test.cpp
    scenes/shop_test.cpp
    scenes/survival_test.cpp
    scenes/tag_test.cpp
    scenes/village_test.cpp
)

add_library(wits_test_support OBJECT support/allocations.cpp support/main.cpp support/testing.cpp)
if(TARGET Catch2::Catch2WithMain AND NOT Catch2_VERSION MATCHES "^2")
    set(catch_version 3)
else()
    set(catch_version 2)
endif()
target_compile_definitions(wits_test_support PUBLIC
    WITS_CATCH_VERSION=${catch_version} WITS_DEFAULT_TEST_DATA="${WITS_DEFAULT_TEST_DATA}"
    WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(wits_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wits_test_support PUBLIC wits_scenes wits::record Catch2::Catch2 Threads::Threads)
set_target_properties(wits_test_support PROPERTIES UNITY_BUILD OFF)
wits_enable_warnings(wits_test_support)

foreach(tests wits-tests wits-scene-tests)
    target_link_libraries(${tests} PRIVATE wits_test_support)
    wits_enable_warnings(${tests})
    # Parsing Catch2 costs more than a test file does, so they are compiled in batches.
    set_target_properties(${tests} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
endforeach()
target_link_libraries(wits-tests PRIVATE wits::c)
add_subdirectory(c)
set_source_files_properties(agent/honesty_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
wits_skip_optimization(wits-tests)
wits_skip_optimization(wits_test_support)

# The longest start first, so that they do not end up running alone.
add_test(NAME promises COMMAND wits-scene-tests [promises] --warn NoAssertions)
add_test(NAME survival COMMAND wits-scene-tests [survival] --warn NoAssertions)
add_test(NAME scenes COMMAND wits-scene-tests [scenes] --warn NoAssertions)
foreach(module IN LISTS modules)
    add_test(NAME ${module} COMMAND wits-tests [${module}] --warn NoAssertions)
endforeach()

set_tests_properties(${modules} PROPERTIES LABELS modules)

add_test(NAME moving_ai COMMAND wits-tests [moving_ai])
set_tests_properties(moving_ai PROPERTIES LABELS modules SKIP_REGULAR_EXPRESSION "skipped:")

if(WITS_BUILD_RECAST)
    target_sources(wits-tests PRIVATE adapters/bake_test.cpp adapters/recast_test.cpp)
    target_link_libraries(wits-tests PRIVATE wits::recast)
    target_sources(wits-scene-tests PRIVATE scenes/guard_3d_test.cpp scenes/obj_file_test.cpp)
    target_link_libraries(wits-scene-tests PRIVATE wits_obj_level wits_obj_file)
    target_compile_definitions(wits-tests PRIVATE WITS_HAS_RECAST)
    add_test(NAME recast COMMAND wits-tests [recast] --warn NoAssertions)
    set_tests_properties(recast PROPERTIES LABELS modules)
    add_subdirectory(trials)
endif()

if(TARGET wits_imgui)
    add_test(NAME window COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/window_test.sh $<TARGET_FILE:wits-demo>
        $<$<BOOL:${WITS_BUILD_RECAST}>:${PROJECT_SOURCE_DIR}/examples/levels/lodge.obj>)
    set_tests_properties(window PROPERTIES SKIP_REGULAR_EXPRESSION "skipped:")
endif()

option(WITS_CHECK_INSPECTOR "Test the inspector in browsers, after `npm ci` in tests/inspector" OFF)
set(WITS_INSPECTOR_BROWSERS "chromium;firefox" CACHE STRING "The browsers that the inspector is tested in")
if(WITS_CHECK_INSPECTOR)
    foreach(browser IN LISTS WITS_INSPECTOR_BROWSERS)
        add_test(NAME inspector_${browser} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/inspector/inspector.test.js)
        set_tests_properties(inspector_${browser} PROPERTIES COST 100
            ENVIRONMENT "WITS_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};WITS_BROWSER=${browser}")
    endforeach()
endif()

add_subdirectory(compatibility)
add_subdirectory(manual)
add_subdirectory(project)
add_subdirectory(hosts)
add_subdirectory(package)
