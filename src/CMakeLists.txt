add_library(wits
    agent/agent.cpp
    agent/agent_state.cpp
    agent/archetype.cpp
    agent/context.cpp
    agent/hunt_tasks.cpp
    agent/kinematics.cpp
    agent/move_tasks.cpp
    agent/navigator.cpp
    agent/path_service.cpp
    agent/sense_tasks.cpp
    agent/simulation.cpp
    agent/simulation_state.cpp
    agent/snapshot.cpp
    debug/draw.cpp
    debug/svg.cpp
    io/moving_ai.cpp
    io/text.cpp
    memory/sounds.cpp
    memory/tracks.cpp
    nav/grid.cpp
    nav/grid_graph.cpp
    nav/grid_search.cpp
    nav/smooth.cpp
    sense/hearing.cpp
    sense/sight.cpp
    steer/steering.cpp
    world/spatial_index.cpp
    world/wall_index.cpp
    world/world.cpp
)
add_library(wits::wits ALIAS wits)
target_include_directories(wits PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wits PUBLIC wits::headers fmt::fmt)
wits_enable_warnings(wits)

# The bits of these kernels must not depend on the flags of the project that builds them.
if(MSVC)
    target_compile_options(wits PRIVATE /fp:precise)
else()
    target_compile_options(wits PRIVATE -ffp-contract=off)
endif()
