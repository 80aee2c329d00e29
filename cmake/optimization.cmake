# For code that ends in an instant, and whose optimization would triple its build time.
function(wits_skip_optimization target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# For code that the sanitized tests spend little time in.
function(wits_skip_optimization_if_sanitized target)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT WITS_BUILD_FUZZERS)
        wits_skip_optimization(${target})
    endif()
endfunction()
