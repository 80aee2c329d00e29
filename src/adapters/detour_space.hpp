#pragma once

// Detour has Y up. With Z up, the game's (x, y, z) is Detour's (x, z, -y).

#include <wits/core/ground.hpp>

#include <array>
#include <memory>

namespace wits::detail {

using DetourPoint = std::array<float, 3>;

inline DetourPoint to_detour(glm::vec3 point, UpAxis up) {
    return up == UpAxis::y ? DetourPoint{point.x, point.y, point.z}
                           : DetourPoint{point.x, point.z, -point.y};
}

inline glm::vec3 from_detour(const float* point, UpAxis up) {
    return up == UpAxis::y ? glm::vec3(point[0], point[1], point[2])
                           : glm::vec3(point[0], -point[2], point[1]);
}

/// An object that one of Recast's own functions frees.
template <class T>
using RecastPointer = std::unique_ptr<T, void (*)(T*)>;

} // namespace wits::detail
