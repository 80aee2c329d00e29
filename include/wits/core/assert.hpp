#pragma once

#include <cstdio>
#include <cstdlib>

#ifdef WITS_ASSERT_HANDLER
/// The host's function for programmers' mistakes. The program aborts if it returns.
void WITS_ASSERT_HANDLER(const char* message, const char* file, int line);
#endif

namespace wits::detail {

[[noreturn]] inline void assertion_failed(const char* message, const char* file, int line) {
#ifdef WITS_ASSERT_HANDLER
    ::WITS_ASSERT_HANDLER(message, file, line);
#else
    std::fprintf(stderr, "%s:%d: wits: %s\n", file, line, message);
#endif
    std::abort();
}

} // namespace wits::detail

/// Stops on a programmer's mistake, in every build type. Bad data gives a Result instead.
#define WITS_ASSERT(condition, message) \
    ((condition) ? static_cast<void>(0) \
                 : ::wits::detail::assertion_failed(message, __FILE__, __LINE__))
