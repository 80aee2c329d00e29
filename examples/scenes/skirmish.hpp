#pragma once

// Two trials that measure what tactics are worth. The benchmarks and the tests both run them.

#include <cstdint>

namespace scenes {

enum class Winner : std::uint8_t { nobody, soldiers, rushers };

/// Four of the breach scene's soldiers against four with the same senses, speed, guns and health,
/// who only chase and shoot. Each pair of seeds has its own yard of crates, with the sides swapped.
/// Nobody wins if both sides still stand after two minutes.
Winner fight_skirmish(std::uint64_t seed);

/// The seconds that three searchers take to find somebody who has run from them, and hides in a
/// room of the breach scene's house. It is two minutes if they do not.
double time_to_find(std::uint64_t seed, bool are_one_squad);

} // namespace scenes
