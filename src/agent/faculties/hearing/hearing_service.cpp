#include "agent/faculties/hearing/hearing_service.hpp"

#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "agent/simulation/ray_budget.hpp"
#include "sense/ears.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {

void HearingService::begin_publish(Publish& publish) {
    if (!publish.have_agents_changed) {
        return;
    }
    listeners_.list(publish.agents);
    bool may_go_round_corners = false;
    publish.agents.for_each([&](const AgentState& agent) {
        if (const Hearing* hearing = agent.data().settings_of<HearingFaculty>()) {
            may_go_round_corners |= hearing->round_corners && hearing->muffling > 0;
        }
    });
    if (may_go_round_corners) {
        detours_.reserve();
    }
}

void HearingService::deliver(Publish& publish) {
    const std::uint64_t rays_before = publish.counters.rays;
    are_listeners_placed_ = false;
    for (const Sound& sound : publish.world.view().sounds()) {
        deliver_sound(sound, publish);
    }
    for (const auto& [sender, request] : publish.requests) {
        if (request->kind == Request::Kind::sound) {
            deliver_sound({request->entity.position, request->entity.tags, request->amount, sender,
                           request->reveals_sender, request->entity.team},
                          publish);
        }
    }
    if (publish.budgets.rays != unlimited) {
        publish.rays.add_debt(publish.counters.rays - rays_before);
    }
}

void HearingService::list_parts(PartVisitor& parts) {
    parts.add({.name = "sounds round corners", .is_minor = true}, detours_);
}

void HearingService::deliver_sound(Sound sound, Publish& publish) {
    const WorldView& view = publish.world.view();
    sound.team = team_of(sound, view);
    const auto offer = [&](std::uint32_t index) {
        const EntityId id = inside(view).slots()[index].id;
        const Entity& body = inside(view).slots()[index].entity;
        AgentState* agent = id != sound.maker ? publish.agents.find(id) : nullptr;
        const Hearing* hearing =
            agent != nullptr ? agent->data().settings_of<HearingFaculty>() : nullptr;
        if (hearing == nullptr) {
            return;
        }
        const Ears ears(publish.world, body, *hearing);
        if (!ears.may_hear(sound)) {
            return;
        }
        if (ears.needs_ray() && publish.budgets.rays != unlimited) {
            wait_for_ray(*agent, body, sound, publish);
        } else {
            trace(*agent, body.position, sound, publish);
        }
    };
    if (!std::exchange(are_listeners_placed_, true)) {
        listeners_.place(view);
    }
    listeners_.for_each_near(sound, view, offer);
}

/// If too many wait, the oldest gets its ray at once, since it is not to be lost.
void HearingService::wait_for_ray(AgentState& agent, const Entity& body, const Sound& sound,
                                  Publish& publish) {
    std::pmr::vector<WaitingSound>& waiting = agent.states.get<HearingFaculty>().waiting;
    if (waiting.size() >= memory_limits(agent.data()).sounds) {
        trace(agent, waiting.front().listener, waiting.front().sound, publish);
        waiting.erase(waiting.begin());
    }
    waiting.push_back({sound, body.position, body.host_id});
    publish.rays.enlist(agent);
}

void HearingService::trace_waiting_sounds(AgentState& agent, Publish& publish) {
    std::pmr::vector<WaitingSound>& waiting = agent.states.get<HearingFaculty>().waiting;
    const std::uint64_t paid_up_to = publish.counters.rays + waiting.size();
    for (const WaitingSound& each : waiting) {
        trace(agent, each.listener, each.sound, publish);
    }
    waiting.clear();
    publish.rays.add_debt(std::max(publish.counters.rays, paid_up_to) - paid_up_to);
}

void HearingService::trace(AgentState& agent, glm::vec3 feet, const Sound& sound,
                           Publish& publish) {
    const Ears ears(publish.world, publish.agents.body_of(agent),
                    *agent.data().settings_of<HearingFaculty>(), feet);
    std::size_t rays = 0;
    const SoundWay direct = ears.direct_way(sound, rays);
    publish.counters.rays += rays;
    if (ears.longest_detour(sound, direct) > 0) {
        detours_.add(agent, ears, sound, direct, publish);
    } else {
        hear(agent, ears, sound, direct, publish.counters);
    }
}

std::shared_ptr<FacultyService> make_hearing_service(const SimulationSettings& settings) {
    return make_service<HearingService>(settings, settings.world.up, settings.host.memory);
}

} // namespace wits::detail
