#pragma once

#include <cstdint>
#include <string_view>

namespace wits::detail {

inline constexpr std::uint64_t golden_ratio_bits = 0x9E3779B97F4A7C15U;

/// The SplitMix64 finalizer: every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/// 32-bit FNV-1a. Stored state depends on these values, so they can never change. Given the hash of
/// a name, it returns that of the name with more letters after it.
constexpr std::uint32_t hash_name(std::string_view name, std::uint32_t hash = 2166136261U) {
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
    return hash;
}

} // namespace wits::detail
