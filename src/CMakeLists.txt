add_library(wits
    agent/agent.cpp
    agent/agent_state.cpp
    agent/archetype.cpp
    agent/claim_lines.cpp
    agent/context.cpp
    agent/coordination_tasks.cpp
    agent/coordinator.cpp
    agent/hunt_tasks.cpp
    agent/inputs.cpp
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

if(WITS_BUILD_IO)
    wits_require(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.12.0)
    add_library(wits_io
        io/goap_file.cpp
        io/json.cpp
        io/json_parser.cpp
    )
    add_library(wits::io ALIAS wits_io)
    target_include_directories(wits_io PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wits_io PUBLIC wits::wits PRIVATE nlohmann_json::nlohmann_json)
    wits_enable_warnings(wits_io)
endif()
