# A build for an Apple system that lacks std::pmr stops with a message. Clang preprocesses for any target.
find_program(clang NAMES clang++-19 clang++)
if(NOT clang)
    message("skipped: this needs Clang")
    return()
endif()

function(expect_target target pattern)
    execute_process(COMMAND ${clang} -target ${target} -x c++ -E ${ROOT}/include/wits/core/detail/platform.hpp
        OUTPUT_QUIET ERROR_VARIABLE complaint RESULT_VARIABLE status)
    if(NOT "${status} ${complaint}" MATCHES "${pattern}")
        message(SEND_ERROR "${target} gave ${status}: ${complaint}")
    endif()
endfunction()

expect_target(arm64-apple-macos13.3 "^1 .*needs macOS 14")
expect_target(x86_64-apple-macos10.15 "^1 .*needs macOS 14")
expect_target(arm64-apple-ios16.4 "^1 .*needs iOS 17")
expect_target(arm64-apple-macos14.0 "^0 ")
expect_target(arm64-apple-ios17.0 "^0 ")
