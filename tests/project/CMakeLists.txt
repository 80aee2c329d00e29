# Tests of the project as a whole: its layers, its headers, its programs and its determinism.

function(wits_script_test name)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${ARGN}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endfunction()

wits_script_test(layers)
wits_script_test(programs -DBIN=$<TARGET_FILE_DIR:wits-demo> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/programs
    -DHAS_THREADS=${WITS_BUILD_TBB})
wits_script_test(obj_levels -DBIN=$<TARGET_FILE_DIR:wits-demo> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/obj_levels
    -DHAS_RECAST=${WITS_BUILD_RECAST})
wits_script_test(characters -DBIN=$<TARGET_FILE_DIR:wits-demo> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/characters)
wits_script_test(schema -DBIN=$<TARGET_FILE_DIR:wits-demo> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/schema)
set_tests_properties(schema PROPERTIES SKIP_REGULAR_EXPRESSION "skipped:")

if(MSVC)
    return() # The rest needs GCC's and Clang's flags.
endif()

add_executable(header-only header_only.cpp)
target_link_libraries(header-only PRIVATE wits::headers)
target_compile_options(header-only PRIVATE -fno-exceptions -fno-rtti)
wits_enable_warnings(header-only)
wits_skip_optimization(header-only)
add_test(NAME header_only COMMAND header-only)
set_tests_properties(header_only PROPERTIES PASS_REGULAR_EXPRESSION "^hunger 0.3\ncost 6\nhandler: a task cannot tick, stop")
foreach(search ida_star minimax)
    add_test(NAME unlimited_${search} COMMAND header-only ${search})
    set_tests_properties(unlimited_${search} PROPERTIES PASS_REGULAR_EXPRESSION "^handler: max_nodes cannot be unlimited")
endforeach()

# Most of utfcpp throws. The build fails here if wits comes to use that part.
add_library(unicode-without-exceptions OBJECT ${PROJECT_SOURCE_DIR}/src/io/unicode.cpp)
target_include_directories(unicode-without-exceptions PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(unicode-without-exceptions PRIVATE wits::headers fmt::fmt utf8cpp::utf8cpp)
target_compile_options(unicode-without-exceptions PRIVATE -fno-exceptions -fno-rtti)
wits_skip_optimization(unicode-without-exceptions)

add_test(NAME wrong_callbacks COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
    "-DINCLUDES=$<TARGET_PROPERTY:header-only,INCLUDE_DIRECTORIES>" -P ${CMAKE_CURRENT_SOURCE_DIR}/wrong_callbacks.cmake)

# Each public header must compile alone. The test builds this target.
option(WITS_CHECK_HEADERS "Test that each header compiles alone" ON)
if(WITS_CHECK_HEADERS)
    set(include_dir ${PROJECT_SOURCE_DIR}/include)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)
    list(FILTER headers EXCLUDE REGEX /detail/)
    add_library(headers-alone OBJECT EXCLUDE_FROM_ALL)
    foreach(header IN LISTS headers)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
        file(CONFIGURE OUTPUT ${source} CONTENT "#include <${header}>\n")
        target_sources(headers-alone PRIVATE ${source})
    endforeach()
    target_link_libraries(headers-alone PRIVATE wits::headers fmt::fmt)
    target_compile_options(headers-alone PRIVATE -O0 -fno-exceptions -fno-rtti)
    wits_enable_warnings(headers-alone)
    add_test(NAME headers_alone COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target headers-alone)
endif()

add_executable(hashes hashes.cpp)
target_include_directories(hashes PRIVATE ..)
target_link_libraries(hashes PRIVATE wits_scenes Threads::Threads)
wits_enable_warnings(hashes)
wits_skip_optimization_if_sanitized(hashes)

option(WITS_CHECK_FUSED "Build the scenes with fused multiply-add, to test that their hashes stay" OFF)
set(fused_flags -ffp-contract=fast)
set(can_fuse ${WITS_CHECK_FUSED})
if(can_fuse AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    include(CheckCXXSourceRuns)
    check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"fma\"); }" WITS_CPU_HAS_FMA)
    set(can_fuse ${WITS_CPU_HAS_FMA})
    list(APPEND fused_flags -mfma)
endif()
if(can_fuse)
    target_compile_options(hashes PRIVATE ${fused_flags})
    target_compile_options(wits_scenes PRIVATE ${fused_flags})
    set(arithmetic fused)
else()
    target_compile_options(hashes PRIVATE -ffp-contract=off)
    set(arithmetic plain)
endif()
set(hashes_options -DPROGRAM=$<TARGET_FILE:hashes> -DARITHMETIC=${arithmetic})
wits_script_test(hashes ${hashes_options})
foreach(order threads=2 threads=8 shuffle=1)
    add_test(NAME hashes_${order} COMMAND ${CMAKE_COMMAND} ${hashes_options} -DOPTION=${order}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/hashes.cmake)
endforeach()

if(WITS_BUILD_RECAST)
    add_executable(traces traces.cpp)
    target_include_directories(traces PRIVATE ..)
    target_compile_definitions(traces PRIVATE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(traces PRIVATE wits_scenes wits::recast)
    wits_enable_warnings(traces)
    wits_skip_optimization(traces)
    wits_script_test(traces -DPROGRAM=$<TARGET_FILE:traces>)
endif()
