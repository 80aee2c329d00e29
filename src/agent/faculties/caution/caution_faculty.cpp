#include "agent/faculties/caution/caution_faculty.hpp"

#include "agent/agent_update.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/probes/probes_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/task_support.hpp"
#include "core/keep_nearest.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace wits {
namespace detail {
namespace {

/// The nearest of the places that an agent remembers badly. Their order does not depend on the
/// agent, so that those who fear the same can share a flow field.
DangerField remembered_dangers(const AgentState& agent, const Caution& caution,
                               glm::vec3 position) {
    std::array<Danger, DangerField::capacity> nearest{};
    std::size_t count = 0;
    const auto distance_to = [&](const Danger& danger) {
        return math::length_squared(danger.center - position);
    };
    const auto offer = [&](glm::vec3 center, float radius) {
        const Danger danger{center, radius, caution.cost};
        count = keep_nearest<Danger>(nearest, count, danger, distance_to);
    };
    for (const Track& track : tracks_of(agent)) {
        if (track.emotion == Emotion::negative && !track.searched) {
            offer(track.entity.position, caution.radius);
        }
    }
    if (const auto* probes = agent.states.find<ProbesFaculty>()) {
        for (const MemoryProbe& probe : probes->memory.probes()) {
            if (probe.mood == Emotion::negative) {
                offer(probe.center, agent.data().settings_of<ProbesFaculty>()->radius);
            }
        }
    }

    const auto precedes = [](const Danger& a, const Danger& b) {
        return std::tie(a.center.x, a.center.y, a.center.z, a.radius) <
               std::tie(b.center.x, b.center.y, b.center.z, b.radius);
    };
    DangerField field;
    for (std::span<Danger> left = std::span(nearest).first(count); !left.empty();
         left = left.subspan(1)) {
        std::iter_swap(left.begin(), std::min_element(left.begin(), left.end(), precedes));
        field.add(left.front());
    }
    return field;
}

} // namespace

Result<void> CautionFaculty::check(const ArchetypeDescription& archetype) const {
    return first_error({require_movement(archetype), check_settings("caution")});
}

Result<void> CautionFaculty::check_level(const World& world) const {
    if (inside(world).asks_host_for_paths()) {
        return invalid("caution needs a grid or a NavMesh, since a Pathfinder of the game's own "
                       "knows nothing of dangers; leave it out of the archetype");
    }
    return {};
}

void CautionFaculty::add_to(AgentState& agent) const { agent.states.add<CautionFaculty>(); }

void CautionFaculty::steer(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        update->agent.states.get<CautionFaculty>().remembered =
            remembered_dangers(update->agent, settings(), update->body.position);
    }
}

} // namespace detail

Result<void> Caution::validate() const {
    if (!math::is_positive(radius) || !math::is_positive(cost) || cost > 1000) {
        return detail::invalid("radius and cost must be numbers above zero, and cost at most 1000");
    }
    return {};
}

ArchetypeBuilder& ArchetypeBuilder::caution(const Caution& settings) {
    description_->edit<detail::CautionFaculty>().given = settings;
    return *this;
}

} // namespace wits
