#include <wits/sense/discrete.hpp>

#include <algorithm>
#include <cmath>

namespace wits {

bool Threshold::update(bool was_on, float value) const {
    if (on >= off ? value >= on : value <= on) {
        return true;
    }
    return was_on && !(on >= off ? value <= off : value >= off);
}

std::size_t bucket_of(float value, std::span<const float> edges,
                      std::optional<std::size_t> previous, float margin) {
    if (std::isnan(value)) {
        return previous.value_or(0);
    }
    const auto reached_by = [&](float shifted) {
        return static_cast<std::size_t>(std::upper_bound(edges.begin(), edges.end(), shifted) -
                                        edges.begin());
    };
    if (!previous || !math::is_positive(margin)) {
        return reached_by(value);
    }
    return std::clamp(*previous, reached_by(value - margin), reached_by(value + margin));
}

std::optional<Compass> compass_of(glm::vec3 direction, UpAxis up) {
    if (!math::is_valid(direction) || to_ground(direction, up) == glm::vec2(0)) {
        return std::nullopt;
    }
    const float eighths = std::floor(heading_of(direction, up) / (math::pi / 4) + 0.5F);
    return static_cast<Compass>((static_cast<int>(eighths) + 8) % 8);
}

glm::ivec2 square_of(glm::vec3 position, float size, UpAxis up) {
    const auto index_of = [&](float coordinate) {
        const double index =
            std::floor(static_cast<double>(coordinate) / static_cast<double>(size));
        return std::isnan(index)
                   ? 0
                   : static_cast<int>(std::clamp<double>(index, INT32_MIN, INT32_MAX));
    };
    const glm::vec2 ground = to_ground(position, up);
    return {index_of(ground.x), index_of(ground.y)};
}

} // namespace wits
