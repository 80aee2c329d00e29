#pragma once

#include <wits/core/debug_draw.hpp>
#include <wits/nav/grid.hpp>

#include <string_view>

namespace scenes {

/// A patch of paint that makes a level look like a place. No agent senses it.
struct Decor {
    enum class Kind : std::uint8_t { floor, solids, tree };

    Kind kind;
    wits::Cell first;
    wits::Cell last;
    wits::Color color;
    std::string_view name{};
};

namespace paint {

inline constexpr wits::Color grass{120, 170, 90, 44};
inline constexpr wits::Color boards{176, 128, 64, 36};
inline constexpr wits::Color carpet{170, 80, 90, 26};
inline constexpr wits::Color stone{90, 115, 150, 28};
inline constexpr wits::Color hedge{84, 122, 88};
inline constexpr wits::Color timber{160, 122, 84};

} // namespace paint

void draw_decor(const Decor& decor, const wits::Grid& grid, wits::DebugDraw& draw);

} // namespace scenes
