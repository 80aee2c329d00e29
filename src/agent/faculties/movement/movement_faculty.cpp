#include "agent/faculties/movement/movement_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/avoidance/avoidance_faculty.hpp"
#include "agent/faculties/avoidance/crowd_service.hpp"
#include "agent/faculties/caution/caution_faculty.hpp"
#include "agent/faculties/learned_map/learned_map_faculty.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/metering.hpp"

#include <utility>

namespace wits {
namespace detail {
namespace {

Navigator::Step step_of(AgentUpdate& update, const Tick& tick) {
    return {.world = tick.world,
            .crowd = tick.services.get<CrowdService>().crowd(),
            .body = update.body,
            .now = update.agent.now,
            .dt = tick.dt,
            .events = update.agent.events,
            .arrivals = tick.counters.arrivals,
            .intent = update.agent.intent,
            .glide = update.agent.hot->glide,
            .far_interval = update.agent.hot->is_far() ? update.agent.schedule.interval() : 0};
}

void catch_up(AgentState& agent, const World& world, const Entity& body) {
    navigator_of(agent).catch_up(world, body, agent.hot->glide, agent.intent.velocity);
}

bool is_in_mid_walk(const AgentState& agent) {
    return agent.hot->glide.is_on && agent.hot->glide.is_in_mid_walk;
}

void end_glide(AgentUpdate& update) {
    update.is_gliding = update.agent.hot->glide.is_on = false;
    update.agent.hot->glide.is_clear_of_walls = false;
}

} // namespace

void interrupt_glide(AgentState& agent, const World& world) {
    if (Glide& glide = agent.hot->glide; glide.is_on) {
        catch_up(agent, world, inside(world.view()).slots()[agent.id.index].entity);
        glide.cut_short();
    }
}

Navigator& navigator_in(const Decision& decision) {
    if (is_in_mid_walk(decision.agent) && decision.tick != nullptr) {
        catch_up(decision.agent, decision.tick->world, decision.body);
    }
    return navigator_of(decision.agent);
}

Result<void> require_movement(const ArchetypeDescription& archetype) {
    if (archetype.find<MovementFaculty>() == nullptr) {
        return invalid("avoidance, caution and learned_map need movement; add .movement({...}) to "
                       "the archetype");
    }
    return {};
}

void MovementFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("movement");
    archetype.measures.speed = settings().speed;
}

void MovementFaculty::add_to(AgentState& agent) const {
    const Sight* sight = agent.data().settings_of<SightFaculty>();
    const Navigator::Helpers helpers{
        agent.data().settings_of<AvoidanceFaculty>(), agent.states.find<LearnedMapFaculty>(),
        agent.states.find<CautionFaculty>(), sight != nullptr ? sight->eye_height : 0};
    agent.states.add<MovementFaculty>(settings(), agent.up, agent.hot->foothold, helpers,
                                      &agent.memory, agent.pool);
}

void MovementFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    const ArchetypeData& data = agent.data();
    const std::uint64_t shape =
        shape_of(settings().max_waypoints, data.find<AvoidanceFaculty>() != nullptr,
                 data.find<CautionFaculty>() != nullptr, data.find<LearnedMapFaculty>() != nullptr);
    parts.add({.name = "walk", .version = 2, .shape = shape, .stays_behind = true},
              navigator_of(agent));
    parts.add_with(
        {.name = "glide", .shape = shape, .is_minor = true, .stays_behind = true},
        [&](Archive& archive) { inside(archive).plain(agent.hot->glide, agent.hot->foothold); });
}

/// The host may update the agent before the next publish.
void MovementFaculty::settle(AgentState& agent, const Arrival& arrival) const {
    agent.hot->glide = {};
    agent.hot->foothold = {};
    agent.hot->can_idle = false;
    if (agent.hot->is_published) {
        navigator_of(agent).prepare(arrival.world, arrival.body);
    }
}

void MovementFaculty::drop_orders(AgentState& agent) const {
    navigator_of(agent).set_orders(std::nullopt, std::nullopt);
    agent.hot->glide.cut_short();
}

void MovementFaculty::observe_body(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        const Glide& glide = agent.hot->glide;
        update->is_gliding = glide.holds(update->body, agent.intent, tick.dt,
                                         inside(tick.world).revision(), agent.up);
        if (update->is_gliding) {
            continue;
        }
        if (glide.is_on) {
            catch_up(agent, tick.world, update->body);
            end_glide(*update);
        }
        navigator_of(agent).observe(step_of(*update, tick));
    }
}

/// A glide that would run out before the next decision ends now, so that the agent is loaded once
/// for both. In mid-walk, the navigator catches up only if a task needs it to.
void MovementFaculty::before_decision(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        const Glide& glide = agent.hot->glide;
        const float interval = agent.data().decision_interval;
        const bool runs_out = !agent.hot->is_far() && interval >= longest_swerve / 2 &&
                              glide.seconds_left < 0.99F * interval;
        if (!update->is_gliding || (glide.is_in_mid_walk && !runs_out)) {
            continue;
        }
        catch_up(agent, tick.world, update->body);
        if (Navigator& navigator = navigator_of(agent); navigator.is_near_goal()) {
            // Otherwise its task could go on to the next goal with no arrival reported.
            end_glide(*update);
            navigator.observe(step_of(*update, tick));
        } else if (runs_out) {
            end_glide(*update);
        }
    }
}

/// Failed goals expire only after a decision, so that a slow decider cannot miss them.
void MovementFaculty::after_decision(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        Navigator& navigator = navigator_of(update->agent);
        if (update->is_gliding && !navigator.has_orders(update->move, update->look)) {
            catch_up(update->agent, tick.world, update->body);
            end_glide(*update);
        }
        navigator.set_orders(update->move, std::exchange(update->look, std::nullopt));
        navigator.trip().expire_failures(update->agent.now);
    }
}

void MovementFaculty::steer(Updates updates, const Tick& tick) const {
    const Profiled profiled(tick.profiler, TickStage::steer);
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        if (update->is_gliding) {
            agent.hot->glide.advance(update->body, agent.intent, tick.dt, agent.up);
        } else {
            navigator_of(agent).steer(step_of(*update, tick));
        }
    }
}

} // namespace detail

Result<void> Movement::validate() const {
    if (!math::is_positive(speed)) {
        return detail::invalid("speed must be a number above zero");
    }
    if (!math::is_non_negative(acceleration_time)) {
        return detail::invalid("acceleration_time cannot be negative or NaN");
    }
    if (!math::is_positive(turn_rate) || !math::is_positive(patience)) {
        return detail::invalid("turn_rate and patience must be numbers above zero");
    }
    if (max_waypoints < 3 || max_waypoints > 65'536) {
        return detail::invalid("max_waypoints must be from 3 to 65536");
    }
    return {};
}

Result<void> MoveOptions::validate() const {
    if (!math::is_positive(pace)) {
        return detail::invalid("pace must be a number above zero");
    }
    if (!math::is_non_negative(reach)) {
        return detail::invalid("reach cannot be negative or NaN");
    }
    return {};
}

ArchetypeBuilder& ArchetypeBuilder::movement(const Movement& settings) {
    description_->edit<detail::MovementFaculty>().given = settings;
    return *this;
}

const std::optional<Movement>& Archetype::movement() const {
    return data_->optional_settings_of<detail::MovementFaculty>();
}

std::span<const glm::vec3> Agent::path() const {
    auto* navigator = detail::state_for<detail::MovementFaculty>(*this);
    return navigator != nullptr ? navigator->course().corridor().ahead()
                                : std::span<const glm::vec3>();
}

WalkFailure Agent::walk_failure() const {
    auto* navigator = detail::state_for<detail::MovementFaculty>(*this);
    return navigator != nullptr ? navigator->trip().last_failure() : WalkFailure::none;
}

glm::vec3 Agent::preferred_velocity() const {
    const auto* navigator = detail::state_for<detail::MovementFaculty>(*this);
    return navigator != nullptr ? navigator->preferred_velocity() : glm::vec3(0);
}

MoveStatus detail::give_move_order(AgentContext& self, const MoveOrder& order, EntityId pursued) {
    auto* navigator = state_for<MovementFaculty>(self);
    if (navigator == nullptr || !math::is_valid(order.goal) || !order.options.validate()) {
        return MoveStatus::refused;
    }
    Decision& decision = AgentAccess::decision_of(self);
    const MoveStatus status = is_in_mid_walk(decision.agent) && navigator->has_order(order)
                                  ? MoveStatus::moving
                                  : navigator_in(decision).status_of(order, self.body());
    if (status == MoveStatus::moving) {
        decision.moves.give(decision.task, order);
        if (pursued) {
            decision.pursuits.give(decision.task, pursued);
        }
    }
    return status;
}

MoveStatus AgentContext::move_to(glm::vec3 goal, const MoveOptions& options) {
    return detail::give_move_order(*this, {goal, options});
}

/// A target that it sees has moved on since its last look. One that it has lost is not followed
/// into the unknown.
MoveStatus AgentContext::pursue(const Track& target, const MoveOptions& options) {
    const Entity& known = target.entity;
    if (!detail::validate(known)) {
        return MoveStatus::refused;
    }
    if (!decision_.gazes.last()) {
        look_at(target);
    }
    const glm::vec3 velocity = target.visible ? flatten(known.velocity, up()) : glm::vec3(0);
    const auto age = static_cast<float>(now() - target.last_seen);
    return detail::give_move_order(
        *this,
        {.goal = math::advance(known.position, velocity, age),
         .options = options,
         .target = {{velocity, known.radius, known.height, known.host_id, target.visible, true}}},
        target.id);
}

WalkFailure AgentContext::walk_failure() const {
    auto* navigator = detail::state_for<detail::MovementFaculty>(*this);
    return navigator != nullptr ? navigator->trip().last_failure() : WalkFailure::none;
}

std::optional<Link> AgentContext::link() const { return decision_.agent.intent.link; }

Result<void> AgentContext::steer(glm::vec3 velocity, float lookahead) {
    if (detail::state_for<detail::MovementFaculty>(*this) == nullptr) {
        return detail::invalid("needs movement; add .movement({...}) to the archetype");
    }
    if (!math::is_valid(velocity) || !math::is_non_negative(lookahead)) {
        return detail::invalid("a velocity cannot be NaN or infinite, nor a lookahead negative");
    }
    decision_.moves.give(decision_.task, {.heading = {{flatten(velocity, up()), lookahead}}});
    return {};
}

} // namespace wits
