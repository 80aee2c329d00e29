#pragma once

#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// Whose eye it is, where its body stands, and which way it faces.
struct Pose {
    glm::vec3 position{0};
    glm::vec3 facing{1, 0, 0};
    std::uint64_t host_id = 0;
};

/// The rules of sight for one pose. The settings must be valid, and must outlive it.
class Eye {
public:
    /// The points of a target that are in a cone and in range. Only a ray can still hide them.
    struct Glimpse {
        float distance = 0;
        float clarity = 0; ///< If nothing hid it.
        std::uint32_t count = 0;
        std::array<glm::vec3, 5> points;
    };

    /// It takes no place to be brighter than `brightest`, and counts its rays in any `rays`.
    Eye(const World& world, const Pose& pose, const Sight& sight, std::size_t* rays,
        float brightest = 1);
    Eye(const World& world, const Entity& body, const Sight& sight, std::size_t* rays = nullptr)
        : Eye(world, {body.position, body.facing, body.host_id}, sight, rays) {}

    const World& world() const { return world_; }
    const Sight& sight() const { return sight_; }
    glm::vec3 position() const { return position_; }
    glm::vec3 facing() const { return facing_; }

    /// Of half the angle of the central cone, and of the wider one.
    float central_cosine() const { return central_cosine_; }
    float widest_cosine() const { return std::min(central_cosine_, peripheral_cosine_); }

    float light_at(glm::vec3 point) const { return std::min(world_.light_at(point), brightest_); }

    bool notices(const Entity& target) const {
        return sight_.notices.empty() || target.tags.contains_any(sight_.notices);
    }

    float light_share_at(glm::vec3 point) const {
        return sight_.dark_range + (1 - sight_.dark_range) * light_at(point);
    }

    /// The clarity that is lost over a unit of distance.
    float haze() const { return 0.8F / sight_.range; }

    // These three ignore Sight::notices.

    void glimpse(const Entity& target, Glimpse& found) const;

    /// The share of the target's samples that are in view.
    float exposure(const Glimpse& found, std::uint64_t host_id) const;

    /// Whether it would see this.
    bool sees(const Entity& target) const;

    void count_rays(std::size_t count) const {
        if (rays_ != nullptr) {
            *rays_ += count;
        }
    }

private:
    bool is_hidden(glm::vec3 point, std::uint64_t host_id) const {
        count_rays(1);
        return world_.is_blocked({position_, point, host_id_, host_id});
    }

    /// Returns whether any is in the central cone.
    bool add_samples(const Entity& target, glm::vec3 middle, float lowest, Glimpse& found) const;

    const World& world_;
    const Sight& sight_;
    std::size_t* rays_;
    glm::vec3 upward_;
    glm::vec3 position_;
    glm::vec3 facing_;
    std::uint64_t host_id_;
    float brightest_;
    float central_cosine_;
    float peripheral_cosine_;
};

} // namespace wits::detail
