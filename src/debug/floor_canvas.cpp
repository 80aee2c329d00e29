#include <wits/debug/floors.hpp>

#include "debug/faded_draw.hpp"
#include "debug/floor_splitter.hpp"

namespace wits {

FloorCanvas::FloorCanvas(DebugDraw& target, const Floors& floors, const FloorSettings& settings)
    : target_(target), floors_(floors), settings_(settings) {
    WITS_ASSERT(settings.floor < floors.count() && math::is_share(settings.opacity_of_others),
                "`floor` must be below Floors::count(), and `opacity_of_others` from 0 to 1");
}

template <class Draw>
void FloorCanvas::route(Draw draw) {
    detail::FadedDraw faded(target_, settings_.opacity_of_others);
    detail::FloorSplitter splitter(floors_, [&](std::size_t floor) -> DebugDraw& {
        return floor == settings_.floor ? target_ : faded;
    });
    draw(splitter);
}

void FloorCanvas::polyline(std::span<const glm::vec3> points, Color color) {
    route([&](DebugDraw& draw) { draw.polyline(points, color); });
}

void FloorCanvas::polygon(std::span<const glm::vec3> points, Color color) {
    route([&](DebugDraw& draw) { draw.polygon(points, color); });
}

void FloorCanvas::circle(glm::vec3 center, float radius, Color color) {
    route([&](DebugDraw& draw) { draw.circle(center, radius, color); });
}

void FloorCanvas::point(glm::vec3 position, Color color) {
    route([&](DebugDraw& draw) { draw.point(position, color); });
}

void FloorCanvas::text(glm::vec3 position, std::string_view words, Color color) {
    route([&](DebugDraw& draw) { draw.text(position, words, color); });
}

} // namespace wits
