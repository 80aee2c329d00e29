find_package(Boost CONFIG REQUIRED)
find_package(dlib CONFIG REQUIRED)
find_path(WITS_GLM_DIR glm/glm.hpp HINTS ${glm_SOURCE_DIR} REQUIRED)

add_executable(wits-bench
    assignment.cpp
    avoidance.cpp
    behavior_tree.cpp
    crowd.cpp
    goap.cpp
    grid_paths.cpp
    harness.cpp
    include_time.cpp
    learning.cpp
    local_cost.cpp
    main.cpp
    maps.cpp
    mass_order.cpp
    navmesh_crowd.cpp
    sight.cpp
    sight_scene.cpp
    state_machine.cpp
    tactics.cpp
    utility.cpp
)
target_link_libraries(wits-bench PRIVATE wits_obj_file wits_program wits_scenes wits::tbb wits::recast RecastNavigation::DetourCrowd
    Boost::headers dlib::dlib)
target_compile_definitions(wits-bench PRIVATE WITS_DEFAULT_TEST_DATA="${WITS_DEFAULT_TEST_DATA}"
    WITS_COMPILER="${CMAKE_CXX_COMPILER}" WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WITS_GLM_DIR="${WITS_GLM_DIR}"
    WITS_SCRATCH_FILE="${CMAKE_CURRENT_BINARY_DIR}/included.o")
wits_enable_warnings(wits-bench)
