find_package(Boost CONFIG REQUIRED)
find_package(dlib CONFIG REQUIRED)

add_executable(wits-bench
    assignment.cpp
    avoidance.cpp
    behavior_tree.cpp
    crowd.cpp
    goap.cpp
    grid_paths.cpp
    harness.cpp
    learning.cpp
    main.cpp
    sight.cpp
    sight_scene.cpp
    state_machine.cpp
    utility.cpp
)
target_link_libraries(wits-bench PRIVATE wits_program wits_scenes wits::tbb wits::recast RecastNavigation::DetourCrowd
    Boost::headers dlib::dlib)
target_compile_definitions(wits-bench PRIVATE WITS_DEFAULT_TEST_DATA="${WITS_DEFAULT_TEST_DATA}")
wits_enable_warnings(wits-bench)
