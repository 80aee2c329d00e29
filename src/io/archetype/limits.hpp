#pragma once

#include <cstddef>

// The limits of one load, which docs/archetype-files.md lists.

namespace wits::detail::limits {

inline constexpr std::size_t files = 1024;
inline constexpr std::size_t path_bytes = 1024;
inline constexpr std::size_t include_depth = 32;
inline constexpr std::size_t bytes = std::size_t{16} << 20U; ///< Of all files together.
inline constexpr std::size_t values = 1'000'000;             ///< Of all files together.

/// The same with each use of a subtree written out, and every 16 bytes of text counted as a value.
inline constexpr std::size_t expanded_values = 4'000'000;

inline constexpr std::size_t nesting = 256; ///< Of tasks, states and uses of subtrees.
inline constexpr std::size_t name_bytes = 256;
inline constexpr std::size_t names = 16'384;
inline constexpr std::size_t blackboard_keys = 1024;

/// In one list of states, transitions, facts, actions and the like, and of states in one machine.
inline constexpr std::size_t parts = 4096;

inline constexpr std::size_t expression_bytes = 4096;
inline constexpr std::size_t expression_nesting = 32;

} // namespace wits::detail::limits
