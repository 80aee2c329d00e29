// The stock tasks and inputs of a squad's members.

#include <wits/agent/squad.hpp>

#include <wits/core/detail/quoted_name.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/squad/squad_faculty.hpp"
#include "agent/task_support.hpp"

#include <algorithm>

namespace wits {
namespace {

/// With no role, it asks whether the agent leads. It serves as a task and as an input.
struct HasPlaceInSquad {
    std::optional<detail::TagArgument> role;

    Result<void> setup(TaskSetup& setup) const {
        if (role && setup.has("squad") && !setup.has("role " + role->name)) {
            return Error(ErrorCode::not_found,
                         "the archetype's squad has no role " + detail::quoted_name(role->name));
        }
        return setup.require("squad");
    }

    bool operator()(const AgentContext& self) const {
        const SquadView squad = self.squad();
        return role ? squad.role == role->tag : squad.leader == self.id();
    }

    TaskStatus tick(const AgentContext& self, Step& /*step*/) const {
        return (*this)(self) ? TaskStatus::success : TaskStatus::failure;
    }
};

struct SquadSize {
    static Result<void> setup(TaskSetup& setup) { return setup.require("squad"); }
    std::size_t operator()(const AgentContext& self) const { return self.squad().members.size(); }
};

struct FollowsLeader {
    Formation formation;
    float pace;

    struct State {
        bool is_resting = false;
        void fields(Archive& archive) { archive(is_resting); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return detail::first_error({setup.require("squad"), setup.require("movement"),
                                    formation.validate(), MoveOptions{.pace = pace}.validate()});
    }

    /// It matches the leader's speed, and closes the gap to its place over about this many seconds.
    static constexpr float closing_time = 0.6F;

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const EntityId leader = self.squad().leader;
        if (!leader || leader == self.id()) {
            step.explain(leader ? "it is the leader" : "it is in no squad");
            return TaskStatus::failure;
        }
        detail::Following& own = detail::state_for<detail::SquadFaculty>(self)->following;
        own.formation = formation;
        step.is_waiting(step.now(), 0.1F); // Its place moves on, also at a low level of detail.
        if (!own.place) {
            step.explain("it gets its place at the next publish");
            return TaskStatus::running;
        }
        const detail::FormationPlace& place = *own.place;
        const glm::vec3 gap = flatten(place.goal - self.body().position, self.up());
        const float near_enough = formation.spacing() / (state.is_resting ? 2.0F : 6.0F);
        state.is_resting = place.is_in_straight_line && place.velocity == glm::vec3(0) &&
                           math::length(gap) <= near_enough;
        if (state.is_resting) {
            self.face(place.heading);
            step.explain("it is in its place");
        } else if (place.is_in_straight_line) {
            const glm::vec3 wanted = place.velocity + gap / closing_time;
            const float most = pace * self.archetype().movement()->speed;
            self.steer(math::direction_of(wanted) * std::min(math::length(wanted), most), 0);
            step.explain("keeping its place");
        } else {
            self.move_to(place.goal, {.pace = pace, .get_close = true});
            step.explain("finding the way to its place");
        }
        return TaskStatus::running;
    }
};

} // namespace

AgentTask tasks::is_leader() { return make_task("is_leader", HasPlaceInSquad{}); }
AgentInput inputs::is_leader() { return input("is_leader", HasPlaceInSquad{}); }
AgentInput inputs::squad_size() { return input("squad_size", SquadSize{}); }

AgentTask tasks::has_role(std::string_view role) {
    const detail::TagArgument named(role);
    return make_task(named.label("has_role"), HasPlaceInSquad{named});
}

AgentInput inputs::has_role(std::string_view role) {
    const detail::TagArgument named(role);
    return input(named.label("has_role"), HasPlaceInSquad{named});
}

AgentTask tasks::follow_leader(const Formation& formation, float pace) {
    return make_task("follow_leader", FollowsLeader{formation, pace});
}

} // namespace wits
