#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "agent/simulation/ray_budget.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// Hands each sound to those in range, so that an agent which updates rarely misses none.
class HearingService final : public FacultyService {
    void begin_publish(Publish& publish) override {
        if (publish.have_agents_changed) {
            longest_radius_ = 0;
            publish.agents.for_each([&](const AgentState& agent) {
                if (const Hearing* hearing = agent.data().settings_of<HearingFaculty>()) {
                    longest_radius_ = std::max(longest_radius_, hearing->radius);
                }
            });
        }
    }

    void deliver(Publish& publish) override {
        const std::uint64_t rays_before = publish.counters.rays;
        for (const Sound& sound : publish.world.view().sounds()) {
            deliver_sound(sound, publish);
        }
        for (const auto& [sender, request] : publish.requests) {
            if (request->kind == Request::Kind::sound) {
                deliver_sound({request->entity.position, request->entity.tags, request->amount,
                               sender, request->reveals_sender},
                              publish);
            }
        }
        if (publish.budgets.rays != unlimited) {
            publish.rays.add_debt(publish.counters.rays - rays_before);
        }
    }

    void deliver_sound(const Sound& sound, Publish& publish) const {
        const bool may_cast = publish.budgets.rays == unlimited;
        const auto offer = [&](EntityId id, const Entity& body) {
            AgentState* agent = publish.agents.find(id);
            const auto* hearing = agent != nullptr ? agent->data().find<HearingFaculty>() : nullptr;
            if (hearing == nullptr || id == sound.maker) {
                return;
            }
            hearing->hear(*agent, publish.world, body, sound, may_cast, publish.counters);
            if (hearing->deferred_rays(*agent) > 0) {
                publish.rays.enlist(*agent);
            }
        };
        publish.world.view().for_each_within(sound.position, longest_radius_ * sound.loudness,
                                             offer);
    }

    float longest_radius_ = 0;
};

} // namespace

std::shared_ptr<FacultyService> make_hearing_service(const SimulationSettings& settings) {
    return make_service<HearingService>(settings);
}

} // namespace wits::detail
