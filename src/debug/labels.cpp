#include <wits/debug/labels.hpp>

#include <algorithm>
#include <array>

namespace wits {

std::optional<glm::vec2> LabelPlacer::place(glm::vec2 anchor, glm::vec2 size) {
    constexpr float gap = 9;
    if (anchor.x < 0 || anchor.y < 0 || anchor.x > picture_size_.x || anchor.y > picture_size_.y) {
        return std::nullopt;
    }
    const std::array<glm::vec2, 6> offsets{{{-size.x / 2, -size.y - gap},
                                            {-size.x / 2, gap},
                                            {gap + 2, -size.y / 2},
                                            {-size.x - gap - 2, -size.y / 2},
                                            {-size.x / 2, -2 * size.y - gap},
                                            {-size.x / 2, size.y + gap}}};
    for (const glm::vec2 offset : offsets) {
        const glm::vec2 low(std::max(0.0F, std::min(anchor.x + offset.x, picture_size_.x - size.x)),
                            anchor.y + offset.y);
        const Box box{low, low + size};
        const auto overlaps = [&](const Box& other) {
            return box.low.x < other.high.x && other.low.x < box.high.x &&
                   box.low.y < other.high.y && other.low.y < box.high.y;
        };
        if (low.y >= 0 && box.high.y <= picture_size_.y &&
            std::none_of(taken_.begin(), taken_.end(), overlaps)) {
            taken_.push_back(box);
            return low;
        }
    }
    return std::nullopt;
}

} // namespace wits
