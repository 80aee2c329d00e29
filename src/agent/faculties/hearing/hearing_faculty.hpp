#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/agent/budgets.hpp>
#include <wits/core/host.hpp>
#include <wits/memory/sound_memory.hpp>
#include <wits/sense/hearing.hpp>
#include <wits/world/entity.hpp>

#include "agent/faculties/faculty.hpp"

#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

class Ears;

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
        State(const Memory& limits, std::pmr::memory_resource* pool)
            : memory(limits.sounds, limits.sound_duration, pool, Growth::on_demand), waiting(pool) {
        }

        SoundMemory memory;
        std::pmr::vector<WaitingSound> waiting; ///< Only under a limit on Budgets::rays.
    };

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    Result<void> complete(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    std::size_t deferred_rays(const AgentState& agent) const override;
    void cast_deferred_rays(AgentState& agent, Publish& publish) const override;
    void review_attitudes(AgentUpdate& update, const World& world) const override;
    void prefetch_stores(const AgentState& agent) const override;
    void sense(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;
};

/// Gives an agent a sound that has come by this way, if it is loud enough.
void hear(AgentState& agent, const Ears& ears, const Sound& sound, const SoundWay& way,
          Counters& counters);

/// The HeardSound::voice that an agent hears in the sounds of this maker.
std::uint32_t voice_of(EntityId maker, const AgentState& listener);

/// Those that it has noticed, for a task to mark. It is empty for an agent that has no hearing.
std::span<HeardSound> sounds_of(const AgentState& agent);

/// The listener need not look into the sounds that the speaker has. `clock_shift` is the listener's
/// clock less the speaker's.
void pass_on_investigations(const AgentState& speaker, AgentState& listener, double clock_shift);

} // namespace wits::detail
