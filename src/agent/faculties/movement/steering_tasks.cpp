// The stock tasks that give a heading, not a goal.

#include <wits/agent/tasks.hpp>

#include <wits/nav/flow_field.hpp>
#include <wits/steer/steering.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/task_support.hpp"
#include "core/keep_nearest.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace wits::tasks {
namespace {

using detail::FilterArgument;
using detail::first_error;

/// The agent itself limits its acceleration.
SteeringLimits limits_at(const AgentContext& self, float pace) {
    return {.speed = self.archetype().movement()->speed * pace,
            .acceleration = std::numeric_limits<float>::infinity(),
            .ground = self.up()};
}

/// By its facing, since a host need not report velocities.
Motion cruising(const AgentContext& self, float speed) {
    return {self.body().position,
            math::direction_of(flatten(self.body().facing, self.up())) * speed};
}

Result<void> require_walking(TaskSetup& setup, float pace) {
    return first_error({setup.require("movement"), MoveOptions{.pace = pace}.validate()});
}

/// Gets a wanderer out from between bodies and walls. It turns away only from walls, and those can
/// lead it into a nook behind something solid.
class Unwedging {
public:
    /// The direction to try in place of its own, or zero while it is getting on.
    glm::vec3 update(const AgentContext& self, Step& step, float speed) {
        const Movement& movement = *self.archetype().movement();
        const glm::vec3 position = self.body().position;
        seconds_ = step.is_first() ? 0 : seconds_ + step.dt();
        checkpoint_ = step.is_first() ? position : checkpoint_;
        if (seconds_ >= 0.5F + movement.acceleration_time) {
            const bool is_wedged = math::distance(position, checkpoint_) < speed * seconds_ / 10;
            way_out_ = is_wedged ? next_try(self) : glm::vec3(0);
            checkpoint_ = position;
            seconds_ = 0;
        }
        return way_out_;
    }

    void fields(Archive& archive) { archive(checkpoint_, seconds_, way_out_); }

private:
    /// First back the way that it came. Steps of the golden angle then soon hit any opening.
    glm::vec3 next_try(const AgentContext& self) const {
        constexpr float golden_angle = 2.4F;
        const bool is_first = way_out_ == glm::vec3(0);
        const float heading = heading_of(is_first ? self.body().facing : way_out_, self.up());
        return from_heading(heading + (is_first ? math::pi : golden_angle), self.up());
    }

    glm::vec3 checkpoint_{0};
    float seconds_ = 0; ///< Since it was at the checkpoint.
    glm::vec3 way_out_{0};
};

struct Wandering {
    WanderOptions options;

    struct State {
        steer::Wander wander;
        Unwedging unwedging;

        void fields(Archive& archive) {
            wander.fields(archive);
            archive.field("unwedging", unwedging);
        }
    };

    Result<void> setup(TaskSetup& setup) const {
        return math::is_non_negative(options.curviness)
                   ? require_walking(setup, options.pace)
                   : detail::invalid("curviness cannot be negative or NaN");
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const SteeringLimits limits = limits_at(self, options.pace);
        const glm::vec3 curve = state.wander.next(cruising(self, limits.speed), step.random(),
                                                  limits, step.dt(), options.curviness);
        const glm::vec3 way_out = state.unwedging.update(self, step, limits.speed);
        if (way_out == glm::vec3(0)) {
            self.steer(curve);
        } else {
            step.explain("it is wedged, and tries another way");
            self.steer(way_out * limits.speed, 0);
        }
        return TaskStatus::running;
    }
};

struct Fleeing {
    FilterArgument threat;
    FleeOptions options;

    Result<void> setup(TaskSetup& setup) const {
        if (!math::is_non_negative(options.distance) || !math::is_non_negative(options.fright)) {
            return detail::invalid("distance and fright cannot be negative or NaN");
        }
        return first_error(
            {setup.require("sight"), require_walking(setup, options.pace), threat.declare(setup)});
    }

    /// Running puts a threat behind it. So before it feels safe, it turns to where that was.
    bool look_back(AgentContext& self) const {
        const Movement& movement = detail::state_for<detail::MovementFaculty>(self)->settings();
        const float until = options.fright + math::pi / movement.turn_rate + 0.5F;
        const Track* lost = nullptr;
        for (const Track& track : self.tracks()) {
            if (is_feared(track) && !track.visible &&
                self.now() - track.last_seen < static_cast<double>(until) &&
                (lost == nullptr || track.last_seen > lost->last_seen)) {
                lost = &track;
            }
        }
        if (lost != nullptr) {
            self.face(lost->entity.position - self.body().position);
        }
        return lost != nullptr;
    }

    bool is_feared(const Track& track) const { return detail::matches(track, threat.filter); }

    /// Calls `visit(const Motion&)` for each threat. One that it has turned its back on is taken to
    /// be where it was. With no tag to go by, not every sound is a threat.
    template <class Visit>
    void for_each_threat(const AgentContext& self, Visit visit) const {
        const auto is_fresh = [&](double time) {
            return self.now() - time < static_cast<double>(options.fright);
        };
        for (const Track& track : self.tracks()) {
            if (is_feared(track) && (track.visible || is_fresh(track.last_seen))) {
                visit(
                    {track.entity.position, track.visible ? track.entity.velocity : glm::vec3(0)});
            }
        }
        for (const HeardSound& sound : self.sounds()) {
            if (!threat.filter.empty() && is_fresh(sound.time) &&
                threat.filter.matches(sound.tags, sound.attitude)) {
                visit({sound.position});
            }
        }
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        const SteeringLimits limits = limits_at(self, options.pace);
        const Motion body = cruising(self, limits.speed);
        std::optional<glm::vec3> away;
        std::array<Motion, 8> threats;
        std::size_t count = 0;
        const auto distance_to = [&](const Motion& seen) {
            return math::distance(body.position, seen.position);
        };
        for_each_threat(self, [&](const Motion& seen) {
            const float distance = distance_to(seen);
            count = detail::keep_nearest<Motion>(threats, count, seen, distance_to);
            if (options.distance == 0 || distance < options.distance) {
                const glm::vec3 escape = steer::evade(body, seen, limits, 1);
                away =
                    away.value_or(glm::vec3(0)) + escape / std::max(distance, limits.speed / 100);
            }
        });
        if (!away && !step.is_first() && look_back(self)) {
            step.explain("looking back");
            return TaskStatus::running;
        }
        if (!away) {
            step.explain("nothing threatens it");
            return step.is_first() ? TaskStatus::failure : TaskStatus::success;
        }
        const detail::Escape::Flight flight{
            std::span(threats).first(count),
            math::direction_of(*away, math::direction_of(body.velocity)), limits.speed, self.now()};
        if (const std::optional<glm::vec3> way_out =
                detail::navigator_in(detail::AgentAccess::decision_of(self))
                    .way_out(flight, self.body())) {
            step.explain("making for a way out");
            self.steer(*way_out * limits.speed, 0);
        } else {
            self.steer(flight.away * limits.speed);
        }
        return TaskStatus::running;
    }
};

struct Flocking {
    FilterArgument fellow;
    FlockOptions options;

    using State = steer::Wander;
    using Fellows = std::array<Motion, 16>;

    Result<void> setup(TaskSetup& setup) const {
        if (!math::is_positive(options.spacing) || !math::is_non_negative(options.separation) ||
            !math::is_non_negative(options.alignment) || !math::is_non_negative(options.cohesion)) {
            return detail::invalid("spacing must be above zero, and no weight negative or NaN");
        }
        return first_error(
            {setup.require("sight"), require_walking(setup, options.pace), fellow.declare(setup)});
    }

    std::span<const Motion> find_fellows(const AgentContext& self, Fellows& fellows) const {
        const auto distance_to = [&](const Motion& fellow_seen) {
            return math::distance(fellow_seen.position, self.body().position);
        };
        std::size_t count = 0;
        for (const Track& track : self.tracks()) {
            if (track.visible && detail::matches(track, fellow.filter)) {
                const Motion seen{track.entity.position, track.entity.velocity};
                count = detail::keep_nearest<Motion>(fellows, count, seen, distance_to);
            }
        }
        return {fellows.data(), count};
    }

    TaskStatus tick(AgentContext& self, Step& step, State& wander) const {
        const SteeringLimits limits = limits_at(self, options.pace);
        const Motion body = cruising(self, limits.speed);
        Fellows room;
        const std::span<const Motion> fellows = find_fellows(self, room);
        const float dt = step.dt();
        steer::Blend blend(body, limits, dt);
        blend.weigh(wander.next(body, step.random(), limits, dt), 1)
            .weigh(steer::separate(body, fellows, options.spacing, limits, dt), options.separation)
            .weigh(steer::align(body, fellows, limits, dt), options.alignment)
            .weigh(steer::cohere(body, fellows, limits, dt), options.cohesion);
        self.steer(math::direction_of(blend.velocity()) * limits.speed);
        return TaskStatus::running;
    }
};

struct FollowingField {
    std::shared_ptr<const FlowField> field;
    float pace;

    struct State {
        float least_cost = math::largest_input;
        Timer since_gain;
        void fields(Archive& archive) { archive(least_cost, since_gain); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return field ? require_walking(setup, pace) : detail::invalid("the field cannot be null");
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const glm::vec3 position = self.body().position;
        const Cell cell = field->settings().cell_at(position);
        if (field->width() > 0 && field->settings().up != self.up()) {
            step.explain("the field has another up axis; make it from World::grid()");
            return TaskStatus::failure;
        }
        if (!field->covers(cell)) {
            step.explain(field->is_complete() ? "no way leads from here" : "waiting for the field");
            return field->is_complete() ? TaskStatus::failure : TaskStatus::running;
        }
        if (const std::optional<Cell> goal = goal_near(cell)) {
            return finish(*goal, self, step);
        }
        if (const float cost = field->cost_from(cell).value_or(0); cost < state.least_cost) {
            state.least_cost = cost;
            state.since_gain.start(step);
        } else if (state.since_gain.has_reached(step, 10 * self.archetype().movement()->patience)) {
            step.explain("the body is stuck");
            return TaskStatus::failure;
        }
        self.steer(field->direction_at(position) * limits_at(self, pace).speed, 0);
        return TaskStatus::running;
    }

    std::optional<Cell> goal_near(Cell cell) const {
        for (int steps = 0; steps < 8; ++steps) {
            const Cell next = field->next_from(cell).value_or(cell);
            if (next == cell) {
                return cell;
            }
            cell = next;
        }
        return std::nullopt;
    }

    /// The last steps are an ordinary walk, at whose end a group settles.
    TaskStatus finish(Cell goal, AgentContext& self, Step& step) const {
        const glm::vec3 center = flatten(field->settings().center_of(goal), self.up());
        const glm::vec3 lift = self.body().position - flatten(self.body().position, self.up());
        const MoveStatus status = self.move_to(center + lift, {.pace = pace});
        if (status == MoveStatus::moving || status == MoveStatus::arrived) {
            return status == MoveStatus::moving ? TaskStatus::running : TaskStatus::success;
        }
        step.explain("it cannot walk the last steps");
        return TaskStatus::failure;
    }
};

} // namespace

AgentTask wander(const WanderOptions& options) { return make_task("wander", Wandering{options}); }

AgentTask flee(std::string_view tag, const FleeOptions& options) {
    const FilterArgument threat(tag);
    return make_task(threat.label("flee"), Fleeing{threat, options});
}

AgentTask flock(std::string_view tag, const FlockOptions& options) {
    const FilterArgument fellow(tag);
    return make_task(fellow.label("flock"), Flocking{fellow, options});
}

AgentTask follow_field(std::shared_ptr<const FlowField> field, float pace) {
    return make_task("follow_field", FollowingField{std::move(field), pace});
}

} // namespace wits::tasks
