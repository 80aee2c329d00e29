#include "scenes/scenery.hpp"

#include <wits/debug/draw.hpp>

#include <array>

namespace scenes {
namespace {

using namespace wits;

void fill_cells(Cell first, Cell last, Color color, DebugDraw& draw) {
    draw.polygon(std::array{glm::vec3(first.x, first.y, 0), glm::vec3(last.x + 1, first.y, 0),
                            glm::vec3(last.x + 1, last.y + 1, 0),
                            glm::vec3(first.x, last.y + 1, 0)},
                 color);
}

void fill_solids(const Decor& decor, const Grid& grid, DebugDraw& draw) {
    for (int y = decor.first.y; y <= decor.last.y; ++y) {
        int start = decor.first.x;
        for (int x = start; x <= decor.last.x + 1; ++x) {
            if (x <= decor.last.x && !grid.is_walkable({x, y})) {
                continue;
            }
            if (x > start) {
                fill_cells({start, y}, {x - 1, y}, decor.color, draw);
            }
            start = x + 1;
        }
    }
}

} // namespace

void draw_decor(const Decor& decor, const Grid& grid, DebugDraw& draw) {
    if (decor.kind == Decor::Kind::floor) {
        fill_cells(decor.first, decor.last, decor.color, draw);
    } else if (decor.kind == Decor::Kind::solids) {
        fill_solids(decor, grid, draw);
    } else {
        std::array<glm::vec3, 18> crown{};
        for (std::size_t i = 0; i < crown.size(); ++i) {
            const glm::vec3 outward = from_heading(degrees(20) * static_cast<float>(i), UpAxis::z);
            crown[i] = math::advance(grid.center_of(decor.first), outward, 0.8F);
        }
        draw.polygon(crown, decor.color);
    }
    if (!decor.name.empty()) {
        const float middle = static_cast<float>(decor.first.x + decor.last.x + 1) / 2;
        draw.text({middle, static_cast<float>(decor.first.y) + 1.5F, 0}, decor.name,
                  palette::wall.with_alpha(170));
    }
}

} // namespace scenes
