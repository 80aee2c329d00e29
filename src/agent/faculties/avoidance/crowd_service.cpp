#include "agent/faculties/avoidance/crowd_service.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {

void CrowdService::begin_publish(Publish& publish) {
    if (publish.have_agents_changed) {
        avoiders_ = 0;
        longest_range_ = 0;
        publish.agents.for_each([&](const AgentState& agent) {
            if (const Avoidance* avoidance = agent.data().settings_of<AvoidanceFaculty>()) {
                Navigator& navigator = navigator_of(agent);
                navigator.avoider().set_place(avoiders_++);
                longest_range_ =
                    std::max(longest_range_, range_for(*avoidance, navigator.settings().speed, 0));
            }
        });
    }
    crowd_.reserve(avoiders_ > 0 ? inside(publish.world).slot_capacity() : 0);
    crowd_.resize(avoiders_);
}

void CrowdService::prepare(std::span<AgentState* const> agents, const Publish& publish) {
    const std::span<const EntitySlot> slots = InsideWorld::slots(publish.world);
    for (const AgentState* agent : agents) {
        if (agent->data().find<AvoidanceFaculty>() != nullptr) {
            Navigator& navigator = navigator_of(*agent);
            navigator.avoider().join(crowd_, slots[agent->id.index].entity, agent->intent.velocity,
                                     navigator.trip().wish(), navigator.trip().resting_at());
        }
    }
}

void CrowdService::after_freeze(Publish& publish) {
    if (avoiders_ == 0) {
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

void CrowdService::list_parts(PartVisitor& parts) { parts.add({"crowd"}, crowd_); }

std::shared_ptr<FacultyService> make_avoidance_service(const SimulationSettings& settings) {
    return make_service<CrowdService>(settings, settings.world.up, settings.host.memory);
}

} // namespace wits::detail
