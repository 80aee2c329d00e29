# For code that ends in an instant, and whose optimization would triple its build time.
function(wits_skip_optimization target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()
