#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/memory/sound_memory.hpp>
#include <wits/sense/hearing.hpp>
#include <wits/world/entity.hpp>

#include "agent/faculties/faculty.hpp"

#include <memory_resource>
#include <vector>

namespace wits::detail {

/// A sound that waits for a ray, with what matters of the listener as it then was.
struct WaitingSound {
    Sound sound{};
    glm::vec3 listener{0};
    std::uint64_t host_id = 0;

    void fields(Archive& archive) {
        archive(sound, listener);
        archive.host_id(host_id);
        archive.expect([&] { return validate(sound) && math::is_valid(listener); });
    }
};

/// Remembers the sounds that the publish hands to an agent, which notices them in its next update.
class HearingFaculty final : public FacultyWith<Hearing> {
public:
    static constexpr std::size_t slot = faculty_slot("hearing");

    struct State {
        State(const Memory& limits, std::pmr::memory_resource* resource)
            : memory(limits.sounds, limits.sound_duration, resource), waiting(resource) {}

        SoundMemory memory;
        std::pmr::vector<WaitingSound> waiting; ///< Only with Hearing::muffling and Budgets::rays.
    };

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("hearing");
    }
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    std::size_t deferred_rays(const AgentState& agent) const override;
    void cast_deferred_rays(AgentState& agent, const World& world,
                            Counters& counters) const override;
    void sense(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;

    /// With `may_cast` off, a sound that needs a ray waits for cast_deferred_rays().
    void hear(AgentState& agent, const World& world, const Entity& body, const Sound& sound,
              bool may_cast, Counters& counters) const;

private:
    void hear_late(AgentState& agent, const World& world, const WaitingSound& waiting,
                   Counters& counters) const;
};

} // namespace wits::detail
