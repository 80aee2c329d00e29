add_library(wits
    agent/agent.cpp
    agent/agent_perception.cpp
    agent/agent_state.cpp
    agent/agent_update.cpp
    agent/allocators.cpp
    agent/archetype.cpp
    agent/archetype_builder.cpp
    agent/avoider.cpp
    agent/carry_over.cpp
    agent/caution.cpp
    agent/claim_lines.cpp
    agent/context.cpp
    agent/context_mind.cpp
    agent/context_perception.cpp
    agent/coordination_tasks.cpp
    agent/coordinator.cpp
    agent/course.cpp
    agent/deliveries.cpp
    agent/extra_senses.cpp
    agent/hash_log.cpp
    agent/hunt_tasks.cpp
    agent/inputs.cpp
    agent/kinematics.cpp
    agent/mind_tasks.cpp
    agent/move_tasks.cpp
    agent/movement.cpp
    agent/navigator.cpp
    agent/navigator_trip.cpp
    agent/path_ends.cpp
    agent/path_service.cpp
    agent/perception.cpp
    agent/place_tasks.cpp
    agent/publish.cpp
    agent/pursuit_tasks.cpp
    agent/rationing.cpp
    agent/save.cpp
    agent/save_agent.cpp
    agent/save_format.cpp
    agent/save_info.cpp
    agent/sense_tasks.cpp
    agent/shared_fields.cpp
    agent/simulation.cpp
    agent/simulation_state.cpp
    agent/snapshot.cpp
    agent/steering_tasks.cpp
    debug/describe.cpp
    debug/draw.cpp
    debug/draw_agent.cpp
    debug/draw_things.cpp
    debug/labels.cpp
    debug/svg.cpp
    io/csv.cpp
    io/csv_header.cpp
    io/csv_number.cpp
    io/csv_row.cpp
    io/csv_table.cpp
    io/knowledge_export.cpp
    io/mind_tables.cpp
    io/moving_ai.cpp
    io/save_file.cpp
    io/text.cpp
    memory/belief.cpp
    memory/map_memory.cpp
    memory/probe_memory.cpp
    memory/probe_scan.cpp
    memory/probe_store.cpp
    memory/probe_surroundings.cpp
    memory/settings.cpp
    memory/sounds.cpp
    memory/tracks.cpp
    nav/clearance.cpp
    nav/danger.cpp
    nav/flow_field.cpp
    nav/grid.cpp
    nav/grid_graph.cpp
    nav/grid_search.cpp
    nav/potential.cpp
    nav/regions.cpp
    nav/smooth.cpp
    sense/awareness.cpp
    sense/discrete.cpp
    sense/emotion.cpp
    sense/eye.cpp
    sense/hearing.cpp
    sense/look.cpp
    sense/noise.cpp
    sense/observer.cpp
    sense/prediction.cpp
    sense/quick_look.cpp
    sense/smell.cpp
    steer/crowd.cpp
    steer/crowd_avoidance.cpp
    steer/path_follower.cpp
    steer/reactions.cpp
    steer/steering.cpp
    steer/vehicle.cpp
    world/edges.cpp
    world/level.cpp
    world/spatial_index.cpp
    world/surroundings.cpp
    world/wall_fan.cpp
    world/wall_index.cpp
    world/world.cpp
)
add_library(wits::wits ALIAS wits)
target_include_directories(wits PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wits PUBLIC wits::headers fmt::fmt)
wits_enable_warnings(wits)

# The bits of these kernels must not depend on the flags of the project that builds them.
if(MSVC)
    set(exact_arithmetic /fp:precise)
else()
    set(exact_arithmetic -ffp-contract=off -fno-math-errno)
endif()
target_compile_options(wits PRIVATE ${exact_arithmetic})

if(WITS_BUILD_IO)
    wits_require(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.12.0)
    add_library(wits_io
        io/archetype/archetype_file.cpp
        io/archetype/documents.cpp
        io/archetype/expression.cpp
        io/archetype/expression_compiler.cpp
        io/archetype/faculties.cpp
        io/archetype/form.cpp
        io/archetype/form_parts.cpp
        io/archetype/form_values.cpp
        io/archetype/graph.cpp
        io/archetype/motives.cpp
        io/archetype/outline.cpp
        io/archetype/reading.cpp
        io/archetype/registry.cpp
        io/archetype/schema.cpp
        io/archetype/senses.cpp
        io/archetype/stand_ins.cpp
        io/archetype/stock_inputs.cpp
        io/archetype/stock_machines.cpp
        io/archetype/stock_planners.cpp
        io/archetype/stock_tasks.cpp
        io/archetype/stock_trees.cpp
        io/archetype/stock_types.cpp
        io/archetype/stock_utility.cpp
        io/archetype/tokens.cpp
        io/findings.cpp
        io/goap_file.cpp
        io/goap_terms.cpp
        io/json.cpp
        io/json_parser.cpp
    )
    add_library(wits::io ALIAS wits_io)
    target_include_directories(wits_io PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wits_io PUBLIC wits::wits PRIVATE nlohmann_json::nlohmann_json)
    target_compile_options(wits_io PRIVATE ${exact_arithmetic})
    wits_enable_warnings(wits_io)
    wits_skip_optimization_if_sanitized(wits_io)
    set_target_properties(wits_io PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endif()

if(WITS_BUILD_RECORD)
    find_package(ZLIB REQUIRED)
    include(${PROJECT_SOURCE_DIR}/cmake/inspector.cmake)
    wits_embed_inspector(${CMAKE_CURRENT_SOURCE_DIR}/debug/inspector generated/debug/inspector_page.inc)
    add_library(wits_record
        debug/record/agent_channels.cpp
        debug/record/channel.cpp
        debug/record/frame.cpp
        debug/record/gzip.cpp
        debug/record/page.cpp
        debug/record/recorder.cpp
        debug/record/tape.cpp
    )
    add_library(wits::record ALIAS wits_record)
    target_include_directories(wits_record PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
    target_compile_definitions(wits_record PRIVATE ZLIB_CONST)
    target_link_libraries(wits_record PUBLIC wits::wits PRIVATE ZLIB::ZLIB)
    wits_enable_warnings(wits_record)
    wits_skip_optimization_if_sanitized(wits_record)
endif()

if(WITS_BUILD_RECAST)
    add_library(wits_recast
        adapters/recast.cpp
        adapters/recast_bake.cpp
    )
    add_library(wits::recast ALIAS wits_recast)
    target_include_directories(wits_recast PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wits_recast
        PUBLIC wits::wits RecastNavigation::Detour PRIVATE RecastNavigation::Recast)
    wits_enable_warnings(wits_recast)
endif()

if(WITS_BUILD_TBB)
    find_package(TBB CONFIG REQUIRED)
    add_library(wits_tbb INTERFACE)
    add_library(wits::tbb ALIAS wits_tbb)
    target_link_libraries(wits_tbb INTERFACE wits::headers TBB::tbb)
endif()
