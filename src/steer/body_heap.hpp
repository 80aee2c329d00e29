#pragma once

#include "steer/encounters.hpp"
#include "steer/velocity_program.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace wits::detail {

/// Bodies that stand within each other, as those do that were spawned on one spot or have come back
/// to full detail. Their limits would leave each of them only standing still. So they push each
/// other apart like soft balls, and the pressure from inside drives the rim outward.
class BodyHeap {
public:
    /// One that is under way counts as in a heap only if it is far into another.
    BodyHeap(bool is_idle, float dt) // NOLINT(*-member-init)
        : least_share_(is_idle ? 0.995F : 0.5F), dt_(dt) {}

    /// `radius` is that of both together.
    void add(glm::vec2 offset, float radius, float priority) {
        if (priority == 0) {
            fixed_[fixed_count_++] = {offset, radius};
        }
        if (dot2(offset, offset) < radius * radius) {
            const float distance = length2(offset);
            push_ -=
                offset / distance * ((radius - distance) / std::max(parting_time / 4, 4 * dt_));
            holds_body_ = holds_body_ || (priority > 0 && distance < least_share_ * radius);
        }
    }

    bool holds_body() const { return holds_body_; }

    /// `walls` has the limits of the walls. Bodies that never give way are added to them.
    glm::vec2 way_out(VelocityProgram& walls, glm::vec2 wish) const {
        for (const auto& [offset, radius] : std::span(fixed_).first(fixed_count_)) {
            const float distance = length2(offset);
            walls.add_firm(offset / distance, (distance - radius) / dt_);
        }
        walls.close();
        return walls.solve(wish + push_);
    }

private:
    struct Fixed {
        glm::vec2 offset;
        float radius;
    };

    float least_share_; ///< Of the two radii.
    float dt_;
    glm::vec2 push_{0};
    bool holds_body_ = false;
    std::array<Fixed, Avoidance::max_neighbors> fixed_;
    std::size_t fixed_count_ = 0;
};

} // namespace wits::detail
