#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/glm_settings.hpp>

#include <glm/vec3.hpp>

#include <compare>
#include <cstdint>

namespace wits::detail {

/// Names one convex piece of floor: a cell, a polygon, or a part of either. After a change to the
/// level an id may name another piece or none, and using it is then harmless.
struct AreaId {
    std::uint32_t tile = UINT32_MAX;
    std::uint32_t slot = 0; ///< Within the tile.

    explicit operator bool() const { return tile != UINT32_MAX; }
    friend auto operator<=>(const AreaId&, const AreaId&) = default;
    void fields(Archive& archive) { archive(tile, slot); }
};

/// A point on a floor. On a grid it has no height.
struct Place {
    glm::vec3 point{0};
    AreaId area{};

    /// False for "nowhere".
    explicit operator bool() const { return static_cast<bool>(area); }
    void fields(Archive& archive) { archive(point, area); }
};

} // namespace wits::detail
