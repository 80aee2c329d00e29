#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

constexpr std::array<std::uint32_t, 256> tabulate_crc() {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t remainder = byte;
        for (int bit = 0; bit < 8; ++bit) {
            remainder = (remainder >> 1U) ^ ((remainder & 1U) != 0 ? 0xEDB88320U : 0);
        }
        table[byte] = remainder;
    }
    return table;
}

/// CRC-32, as in zip and PNG.
inline std::uint32_t checksum_of(std::span<const std::byte> bytes) {
    static constexpr std::array<std::uint32_t, 256> table = tabulate_crc();
    std::uint32_t crc = UINT32_MAX;
    for (const std::byte byte : bytes) {
        crc = table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFFU] ^ (crc >> 8U);
    }
    return ~crc;
}

} // namespace wits::detail
