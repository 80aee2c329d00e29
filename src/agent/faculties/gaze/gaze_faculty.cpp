#include "agent/faculties/gaze/gaze_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "core/plane.hpp"
#include "sense/eye.hpp"

#include <algorithm>
#include <cmath>

namespace wits {
namespace detail {
namespace {

/// How far a gaze is turned from a body's facing, in radians.
struct Turn {
    float yaw = 0;
    float pitch = 0;
};

float pitch_of(glm::vec3 direction, UpAxis up) {
    return math::atan2(height_of(direction, up), length2(to_ground(direction, up)));
}

Turn turn_between(glm::vec3 facing, glm::vec3 gaze, UpAxis up) {
    if (gaze == facing) {
        return {};
    }
    const glm::vec2 from = to_ground(facing, up);
    const glm::vec2 to = to_ground(gaze, up);
    return {math::atan2(cross2(from, to), dot2(from, to)),
            pitch_of(gaze, up) - pitch_of(facing, up)};
}

Turn within(const Gaze& limits, Turn turn) {
    return {std::clamp(turn.yaw, -limits.yaw, limits.yaw),
            std::clamp(turn.pitch, -limits.pitch, limits.pitch)};
}

/// A turn of less than a twentieth of a degree is none, so that a gaze at rest is the facing
/// itself. A gaze never points straight up, where it would have no heading.
glm::vec3 turned(glm::vec3 facing, Turn turn, UpAxis up) {
    if (std::abs(turn.yaw) < 1e-3F && std::abs(turn.pitch) < 1e-3F) {
        return facing;
    }
    const float pitch =
        std::clamp(pitch_of(facing, up) + turn.pitch, -degrees(89.9F), degrees(89.9F));
    const glm::vec3 level = from_heading(heading_of(facing, up) + turn.yaw, up);
    return at_height(level * math::cos(pitch), math::sin(pitch), up);
}

const Gaze& limits_of(const AgentState& agent) {
    return agent.data().settings_of<SightFaculty>()->gaze;
}

glm::vec3 next_gaze(const AgentUpdate& update, float dt) {
    const AgentState& agent = update.agent;
    const Gaze& limits = limits_of(agent);
    Turn wanted;
    if (const std::optional<GazeOrder>& order = agent.gaze_order) {
        wanted = within(limits, turn_between(agent.intent.facing, order->direction, agent.up));
        wanted.yaw = order->is_pitch_only ? 0 : wanted.yaw;
    }
    // The eyes go round with the body. If that swings faster than they could turn back, as a turret
    // does, they stay on what they are told to look at.
    const float most = limits.turn_rate * dt;
    const float swing = turn_between(update.facing_before, agent.intent.facing, agent.up).yaw;
    const bool stays =
        agent.gaze_order && !agent.gaze_order->is_pitch_only && std::abs(swing) > 1.01F * most;
    const glm::vec3 facing = stays ? agent.intent.facing : update.facing_before;
    const Turn held = within(limits, turn_between(facing, agent.intent.gaze, agent.up));
    return turned(agent.intent.facing,
                  {held.yaw + std::clamp(wanted.yaw - held.yaw, -most, most),
                   held.pitch + std::clamp(wanted.pitch - held.pitch, -most, most)},
                  agent.up);
}

} // namespace

bool GazeFaculty::can_idle(const AgentState& agent) const {
    return !agent.gaze_order && agent.intent.gaze == agent.intent.facing;
}

void GazeFaculty::steer(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        if (update->agent.gaze_order || update->agent.intent.gaze != update->facing_before) {
            update->gaze = next_gaze(*update, tick.dt);
        }
    }
}

/// The host may have turned the body since the intent was made, so the limits apply again.
glm::vec3 gaze_of(const AgentState& agent, const Entity& body) {
    if (agent.intent.gaze == agent.intent.facing || agent.data().find<SightFaculty>() == nullptr) {
        return body.facing;
    }
    const Turn turn = turn_between(body.facing, agent.intent.gaze, agent.up);
    return turned(body.facing, within(limits_of(agent), turn), agent.up);
}

void turn_body_to_gaze(AgentUpdate& update) {
    const AgentState& agent = update.agent;
    const std::optional<GazeOrder>& order = agent.gaze_order;
    if (order && !update.move && !update.look &&
        std::abs(turn_between(agent.intent.facing, order->direction, agent.up).yaw) >
            limits_of(agent).yaw) {
        update.look = math::direction_of(flatten(order->direction, agent.up), agent.intent.facing);
    }
}

} // namespace detail

void AgentContext::look_at(glm::vec3 point) {
    const std::optional<Sight>& sight = archetype().sight();
    if (!sight || !math::is_valid(point)) {
        return;
    }
    const glm::vec3 eyes =
        detail::lifted(body().position, detail::head_height(sight->eye_height, body()), up());
    if (const glm::vec3 direction = math::direction_of(point - eyes); direction != glm::vec3(0)) {
        decision_.gazes.give(decision_.task, {direction});
    }
}

/// It looks a tall thing in the face, if that is nearer to the level of its own eyes.
void AgentContext::look_at(const Track& target) {
    const std::optional<Sight>& sight = archetype().sight();
    const Entity& thing = target.entity;
    const float eyes = height_of(body().position - thing.position, up()) +
                       detail::head_height(sight ? sight->eye_height : 0, body());
    const float rise = std::max(thing.height / 2, std::min(eyes, 0.9F * thing.height));
    look_at(detail::lifted(thing.position, rise, up()));
}

glm::vec3 AgentContext::gaze() const { return detail::gaze_of(decision_.agent, body()); }

} // namespace wits
