#pragma once

#include "agent/faculties/faculty.hpp"

#include <glm/vec3.hpp>

namespace wits::detail {

/// Turns the eyes of an agent that has sight, within Sight::gaze. The intent holds where they look,
/// and AgentState::gaze_order where they are to look.
class GazeFaculty final : public Faculty {
public:
    static constexpr std::size_t slot = faculty_slot("gaze");

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override { return {}; }
    bool can_idle(const AgentState& agent) const override;
    void steer(Updates updates, const Tick& tick) const override;
};

/// Where an agent's eyes point as it senses. It is the body's facing unless they are turned.
glm::vec3 gaze_of(const AgentState& agent, const Entity& body);

/// Right after a decision: an agent that stands turns its body to what its eyes cannot reach.
void turn_body_to_gaze(AgentUpdate& update);

} // namespace wits::detail
