#pragma once

#include <wits/memory/probe_memory.hpp>

#include "agent/cadence.hpp"
#include "agent/faculties/faculty.hpp"

#include <memory_resource>

namespace wits::detail {

/// Memory Probes: scans the places around an agent at intervals, and reports what has changed.
class ProbesFaculty final : public FacultyWith<Probes> {
public:
    static constexpr std::size_t slot = faculty_slot("probes");

    struct State {
        /// The settings are the archetype's, which outlives this.
        State(const Probes& settings, EntityId id, UpAxis up, std::pmr::memory_resource* resource);

        Cadence cadence;
        double next_chore = 0; ///< When an expected change is next over. It follows from `memory`.
        ProbeMemory memory;
    };

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    double next_sense_time(const AgentState& agent) const override;
    void sense(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;

private:
    void scan(AgentUpdate& update, const Tick& tick) const;
};

/// After anything that may have added to an agent's probes.
void count_probe_overflows(AgentState& agent);

} // namespace wits::detail
