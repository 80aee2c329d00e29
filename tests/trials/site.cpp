#include "trials/site.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace trials {

bool Barrier::stops(float feet, const wits::TagSet& tags) const {
    return feet + body_climb < high && feet + body_height > low &&
           (kind != Kind::door || !access.admits(tags));
}

glm::vec2 Barrier::nearest_to(glm::vec2 point) const {
    const float squared = std::max(glm::dot(to - from, to - from), 1e-12F);
    return from + (to - from) * std::clamp(glm::dot(point - from, to - from) / squared, 0.0F, 1.0F);
}

Tile& Site::tile(int storey, int x, int y) {
    const int index = (storey * depth + y) * width + x;
    return tiles[static_cast<std::size_t>(index)];
}

const Tile& Site::tile(int storey, int x, int y) const {
    const int index = (storey * depth + y) * width + x;
    return tiles[static_cast<std::size_t>(index)];
}

float Site::hill_at(glm::vec2 point) const {
    return hill_height * std::sin(0.35F * point.x) * std::sin(0.3F * point.y);
}

std::optional<float> Site::floor_of(int storey, glm::vec2 point) const {
    const auto x = static_cast<int>(std::floor(point.x));
    const auto y = static_cast<int>(std::floor(point.y));
    if (!contains(x, y)) {
        return std::nullopt;
    }
    const Tile& here = tile(storey, x, y);
    const float base = storey_height * static_cast<float>(storey);
    const float rise = (point.x - here.foot) * here.slope;
    switch (here.kind) {
    case Tile::Kind::floor: return base + hill_at(point);
    case Tile::Kind::ramp: return base + rise;
    case Tile::Kind::steps: return base + 0.2F * std::ceil(rise / 0.2F);
    default: return std::nullopt;
    }
}

std::optional<float> Site::floor_under(glm::vec3 point) const {
    for (int storey = storeys - 1; storey >= 0; --storey) {
        if (const auto floor = floor_of(storey, point); floor && *floor <= point.z + body_climb) {
            return floor;
        }
    }
    return std::nullopt;
}

} // namespace trials
