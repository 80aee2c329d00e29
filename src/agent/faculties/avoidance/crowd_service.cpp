#include "agent/faculties/avoidance/crowd_service.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {

void CrowdService::begin_publish(Publish& publish) {
    if (publish.have_agents_changed) {
        longest_range_ = 0;
        members_.clear();
        members_.reserve(publish.agents.capacity());
        publish.agents.for_each([&](AgentState& agent) {
            if (const Avoidance* avoidance = agent.data().settings_of<AvoidanceFaculty>()) {
                Navigator& navigator = navigator_of(agent);
                navigator.avoider().set_place(static_cast<std::uint32_t>(members_.size()));
                members_.push_back(&agent);
                longest_range_ =
                    std::max(longest_range_, range_for(*avoidance, navigator.settings().speed, 0));
            }
        });
    }
    crowd_.reserve(members_.empty() ? 0 : inside(publish.world).slot_capacity());
    crowd_.resize(members_.size());
    jammed_.make_room(publish.agents);
}

void CrowdService::prepare(std::span<AgentState* const> agents, const Publish& publish) {
    const std::span<const EntitySlot> slots = InsideWorld::slots(publish.world);
    for (const AgentState* agent : agents) {
        if (agent->data().find<AvoidanceFaculty>() != nullptr) {
            Navigator& navigator = navigator_of(*agent);
            navigator.avoider().join(crowd_, slots[agent->id.index].entity, agent->intent.velocity,
                                     navigator.preferred_velocity(), navigator.resting_at());
            if (navigator.right_of_way().is_jammed()) {
                jammed_.mark(*agent);
            }
        }
    }
}

void CrowdService::after_freeze(Publish& publish) {
    if (members_.empty()) {
        return;
    }
    for (const EntityId id : inside(publish.world.view()).solids()) {
        const AgentState* agent = publish.agents.find(id);
        if (agent == nullptr || agent->data().find<AvoidanceFaculty>() == nullptr) {
            const Entity& entity = *publish.world.find(id);
            crowd_.add({entity.position, entity.velocity, entity.radius, 0, entity.height}).value();
        }
    }
}

void CrowdService::deliver(Publish& publish) {
    traffic_.begin(members_, publish.world);
    jammed_.take_each(publish.agents, [&](AgentState& agent) { traffic_.add_jammed(agent); });
    traffic_.settle();
}

void CrowdService::list_parts(PartVisitor& parts) { parts.add({"crowd"}, crowd_); }

std::shared_ptr<FacultyService> make_avoidance_service(const SimulationSettings& settings) {
    return make_service<CrowdService>(settings, settings.world.up, settings.host.memory);
}

} // namespace wits::detail
