#pragma once

#include <wits/steer/crowd.hpp>
#include <wits/world/world.hpp>

#include "agent/faculties/movement/walker.hpp"

#include <array>
#include <optional>
#include <span>

namespace wits::detail {

/// The next few legs of one body's way, on the ground.
struct Lane {
    /// Where a point lies in relation to it.
    struct Position {
        float along = 0; ///< Below zero behind its start.
        float aside = 0;
        glm::vec2 nearest{0};
    };

    void add(glm::vec2 point) { points[count++] = point; }
    bool is_full() const { return count == points.size(); }

    /// These need at least two points.
    Position position_of(glm::vec2 point) const;
    glm::vec2 direction() const;

    /// The point this far along, or the first corner after `from` if that comes sooner.
    glm::vec2 onward(float from, float distance) const;

    std::array<glm::vec2, 7> points{};
    std::size_t count = 0;
    float radius = 0; ///< Of the body.
};

/// A body near one that looks for a refuge.
struct Bystander {
    glm::vec2 position{0};
    float radius = 0;
    bool can_make_way = false;
};

/// Finds where a body should go so that another can pass.
class RefugeFinder {
public:
    RefugeFinder(const World& world, const Level& level, const Walker& walker,
                 std::span<const Bystander> bystanders)
        : world_(world), level_(level), walker_(walker), bystanders_(bystanders),
          position_(to_ground(walker.position, walker.up)) {}

    /// `lane` is that of the one who goes first. `pusher` is the same, or that of a body which is
    /// itself making way. A spot beside the lane is best, and otherwise it backs away along it. It
    /// keeps to the spot `chosen` while that will do.
    glm::vec3 find(const Lane& lane, const Lane& pusher, std::optional<glm::vec3> chosen) const;

private:
    /// Where the body would stand near a point, if it can walk straight there.
    std::optional<glm::vec3> standing_point(glm::vec2 point) const;

    /// Lower is better. It is empty if the spot will not do.
    std::optional<float> cost_of(glm::vec3 spot, const Lane& lane, const Lane& pusher) const;
    bool leaves_room(glm::vec3 spot, const Lane& lane) const;
    glm::vec3 back_away(const Lane& lane, const Lane& pusher) const;
    float room_for(const Lane& lane) const;

    const World& world_;
    const Level& level_;
    const Walker& walker_;
    std::span<const Bystander> bystanders_;
    glm::vec2 position_;
};

} // namespace wits::detail
