#pragma once

// What wits needs of the system that a game is built for.

// Apple's systems ship the library behind std::pmr, and older ones lack it. A game that is built
// for one of those would link, and then fail to launch there.
#if defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__) && \
    __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ < 140000
#error "wits needs macOS 14 for std::pmr; set CMAKE_OSX_DEPLOYMENT_TARGET to 14.0 or later"
#elif defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__) && \
    __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ < 170000
#error "wits needs iOS 17 for std::pmr; set CMAKE_OSX_DEPLOYMENT_TARGET to 17.0 or later"
#elif defined(__ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__) && \
    __ENVIRONMENT_TV_OS_VERSION_MIN_REQUIRED__ < 170000
#error "wits needs tvOS 17 for std::pmr; set CMAKE_OSX_DEPLOYMENT_TARGET to 17.0 or later"
#endif

namespace wits::detail {

/// The most alignment that the State of a task or a sense may ask for, in bytes. It is that of a
/// vector register, and so of an aligned glm::vec3. std::max_align_t has only 8 on some systems.
inline constexpr unsigned max_state_alignment = 16;

} // namespace wits::detail
