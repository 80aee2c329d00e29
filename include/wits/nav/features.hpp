#pragma once

// What a game adds to a grid or a navmesh while it runs: obstacles, costly areas, doors and links.

#include <wits/core/archive.hpp>
#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/tag.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits {

/// Names an obstacle, an area, a door or a link in its World. No id is ever used twice.
struct FeatureId {
    std::uint64_t value = 0;

    explicit operator bool() const { return value != 0; }
    friend bool operator==(const FeatureId&, const FeatureId&) = default;
    void fields(Archive& archive) { archive(value); }
};

/// An upright, convex volume. Seen from above, it is the outline round its points, widened by
/// `radius`. It reaches from its lowest point to `height` above its highest.
struct Footprint {
    static constexpr std::size_t max_points = 8;

    /// A box along the axes, between two opposite corners.
    static Footprint box(glm::vec3 low, glm::vec3 high);

    /// `base` is the middle of its underside.
    static Footprint cylinder(glm::vec3 base, float radius, float height);

    /// A thin sheet that stands on a line, such as the leaf of a door.
    static Footprint panel(glm::vec3 from, glm::vec3 to, float height);

    /// The shape round up to eight points, such as the corners of a turned box.
    static Footprint around(std::span<const glm::vec3> points, float height = 0);

    std::array<glm::vec3, max_points> points{};
    std::size_t count = 0; ///< How many of the points are in use.
    float radius = 0;
    float height = 0;
};

/// Who may pass a door or take a link. It goes by the tags of an agent's entity.
struct AccessRule {
    bool is_locked = false; ///< Whether it keeps everybody out.
    TagSet only{};          ///< Unless this is empty, an agent needs one of these tags.
    TagSet except{};        ///< An agent with any of these is kept out.
    /// Whether a door is closed for now, as a locked one always is. It muffles sound, and keeps
    /// nobody out.
    bool is_shut = false;

    bool admits(const TagSet& tags) const {
        return !is_locked && (only.empty() || tags.contains_any(only)) &&
               !tags.contains_any(except);
    }

    friend bool operator==(const AccessRule&, const AccessRule&) = default;

    void fields(Archive& archive) {
        archive(is_locked, only, except);
        archive.field("is_shut", is_shut);
    }
};

} // namespace wits
