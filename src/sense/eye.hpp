#pragma once

#include <wits/sense/filter.hpp>
#include <wits/sense/observer.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// Where a body stands, and which way it looks.
struct Pose {
    glm::vec3 position{0};
    glm::vec3 gaze{1, 0, 0};
};

/// The height of eyes or ears above a body's position, from a setting that may be 0.
inline float head_height(float setting, const Entity& body) {
    return setting != 0 ? setting : 0.93F * body.height;
}

inline Pose pose_of(const Observer& observer, const Entity& body) {
    return {body.position, observer.gaze.value_or(body.facing)};
}

/// The rules of sight for one pose. The settings must be valid, and must outlive it.
class Eye {
public:
    /// The points of a target that are in a cone and in range. Only a ray can still hide them.
    struct Glimpse {
        float distance = 0;
        float clarity = 0; ///< If nothing hid it.
        std::uint32_t count = 0;
        std::array<glm::vec3, 5> points;

        // These are for a Sight::samples of 0.
        bool starts_with_middle = false;
        std::uint32_t shoulders = 0; ///< How many of the points, at their end.
        glm::vec3 chest{0};          ///< Between the shoulders.

        std::uint32_t most_rays() const { return count + shoulders; }
    };

    /// It takes no place to be brighter than `brightest`, and counts its rays in any `rays`.
    Eye(const World& world, const Entity& body, const Pose& pose, const Sight& sight,
        std::size_t* rays, float brightest = 1);
    Eye(const World& world, const Entity& body, const Sight& sight, std::size_t* rays = nullptr)
        : Eye(world, body, {body.position, body.facing}, sight, rays) {}
    Eye(const Observer& observer, const Entity& body)
        : Eye(observer.world, body, pose_of(observer, body), *observer.sight, observer.rays) {}

    const World& world() const { return world_; }
    const Sight& sight() const { return sight_; }
    glm::vec3 position() const { return position_; }
    glm::vec3 gaze() const { return gaze_; }

    /// Nothing with no height that is further than this from the eye is within the close range.
    float close_bound() const { return close_range_ + std::abs(eye_height_); }

    /// Of half the angle of the central cone, and of the wider one.
    float central_cosine() const { return central_cosine_; }
    float widest_cosine() const { return std::min(central_cosine_, peripheral_cosine_); }

    float light_at(glm::vec3 point) const { return std::min(world_.light_at(point), brightest_); }

    bool notices(const Entity& target) const {
        return sight_.notices.empty() ||
               is_noticed(sight_.notices, target.tags, world_.attitude(team_, target.team));
    }

    float light_share_at(glm::vec3 point) const {
        return sight_.dark_range + (1 - sight_.dark_range) * light_at(point);
    }

    /// The clarity that is lost over a unit of distance.
    float haze() const { return 0.8F / sight_.range; }

    // These three ignore Sight::notices.

    void glimpse(const Entity& target, Glimpse& found) const;

    /// How much of the target is in view, from 0 to 1. It casts no more than `rays_left`, and takes
    /// what it casts from that.
    float exposure(const Glimpse& found, std::uint64_t host_id, std::uint32_t& rays_left) const;
    float exposure(const Glimpse& found, std::uint64_t host_id) const {
        std::uint32_t rays_left = found.most_rays();
        return exposure(found, host_id, rays_left);
    }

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

    bool is_close(const Entity& target) const;
    float size_share(const Entity& target) const;
    glm::vec3 sideways_at(glm::vec3 point) const;

    // These add the points that are at a cosine of `lowest` or more, and return whether any is in
    // the central cone.
    bool add_point(glm::vec3 point, float lowest, Glimpse& found) const;
    bool add_samples(const Entity& target, glm::vec3 middle, float lowest, Glimpse& found) const;
    bool add_body_parts(const Entity& target, float lowest, Glimpse& found) const;

    const World& world_;
    const Sight& sight_;
    std::size_t* rays_;
    glm::vec3 upward_;
    float eye_height_;
    glm::vec3 position_;
    glm::vec3 gaze_;
    std::uint64_t host_id_;
    std::uint32_t team_;
    float close_range_;
    float brightest_;
    float central_cosine_;
    float peripheral_cosine_;
};

} // namespace wits::detail
