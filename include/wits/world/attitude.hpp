#pragma once

#include <cstdint>

namespace wits {

/// How the members of one team regard those of another.
enum class Attitude : std::uint8_t { neutral, ally, hostile };
/// A save with a later value is refused.
constexpr Attitude last_enumerator(Attitude /*any*/) { return Attitude::hostile; }

} // namespace wits
