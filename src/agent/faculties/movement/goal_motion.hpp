#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>

namespace wits::detail {

/// How fast a goal is moving, judged by the goals that an agent is given one after another. A
/// walker need not brake for a goal that will have gone on by the time that it gets there.
class GoalMotion {
public:
    /// Call it in each update that has a goal. A goal that outruns `fastest` is another goal.
    void observe(glm::vec3 goal, double now, float fastest) {
        const auto seconds = static_cast<float>(now - moved_at_);
        if (goal != goal_) {
            const bool is_same_thing =
                seconds > 0 && seconds <= 1 && math::distance(goal, goal_) <= fastest * seconds;
            velocity_ = is_same_thing ? (goal - goal_) / seconds : glm::vec3(0);
            interval_ = is_same_thing ? seconds : 0;
            goal_ = goal;
            moved_at_ = now;
        } else if (seconds > 1.5F * interval_) {
            velocity_ = glm::vec3(0);
        }
    }

    glm::vec3 velocity() const { return velocity_; }

    void fields(Archive& archive) { archive(goal_, velocity_, interval_, moved_at_); }

private:
    glm::vec3 goal_{0};
    glm::vec3 velocity_{0};
    float interval_ = 0; ///< Seconds between its last two moves.
    double moved_at_ = 0;
};

} // namespace wits::detail
