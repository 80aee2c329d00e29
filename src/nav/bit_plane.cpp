#include <wits/nav/detail/bit_plane.hpp>

#include <algorithm>

namespace wits::detail {

void BitPlane::reset(int lines, int length, bool value) {
    stride_ = static_cast<std::size_t>(length + 7) / 8 + 2 * padding;
    bytes_.assign(static_cast<std::size_t>(lines + 2) * stride_, 0);
    for (int line = 0; line < lines && value; ++line) {
        std::uint8_t* bytes = &bytes_[offset_of(line, 0)];
        std::fill_n(bytes, length / 8, std::uint8_t{0xFF});
        bytes[length / 8] = static_cast<std::uint8_t>((1U << bit_of(length)) - 1);
    }
}

} // namespace wits::detail
