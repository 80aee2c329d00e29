#pragma once

#include <wits/core/archive.hpp>

#include <cstdint>

namespace wits {

/// sRGB, with an opacity that is not premultiplied.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    constexpr Color with_alpha(std::uint8_t opacity) const { return {red, green, blue, opacity}; }
    friend bool operator==(const Color&, const Color&) = default;
    void fields(Archive& archive) { archive(red, green, blue, alpha); }
};

} // namespace wits
