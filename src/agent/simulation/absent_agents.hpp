#pragma once

#include "agent/simulation/agent_table.hpp"

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Lets agents that are streamed out and in keep knowing each other.
///
/// An agent that comes back has a new EntityId, and others still hold its old one in their tracks,
/// feelings and blackboards. This table gives the host id behind each such stale id. When that
/// host id returns, the next publish replaces the stale id in every agent.
///
/// A host may reuse the id of a dead agent for a stranger, so a plain spawn replaces nothing. An
/// entry is awaited only once Simulation::load_agent has loaded its agent, or has loaded one that
/// last knew it to be there.
class AbsentAgents {
public:
    struct Entry {
        EntityId id{}; ///< Stale.
        std::uint64_t host_id = 0;
        std::uint64_t serial = 0; ///< Higher for a later entry.
        bool is_awaited = false;

        void fields(Archive& archive) {
            archive(id);
            archive.host_id(host_id);
            archive(serial, is_awaited);
        }
    };

    AbsentAgents(World& world, const AgentTable& agents, std::pmr::memory_resource* memory)
        : world_(world), agents_(agents), entries_(memory), links_(memory), bytes_(memory) {}

    /// For a new agent, so that its removal allocates nothing.
    void make_room_for(const AgentState& agent);
    void note_removal(const AgentState& agent);

    /// Null unless the stale id still stands for its host id.
    const Entry* find(EntityId id) const;

    /// The stale id by which a loaded agent is to know an entity that is not in the world yet.
    /// With `awaits_any`, whatever is added under that host id is it, and otherwise only an agent
    /// that is loaded.
    EntityId stale_id_for(std::uint64_t host_id, bool awaits_any);

    /// For an agent that has just been loaded. `saved` is what it was called in its save.
    void await_return(const Entry& saved, std::uint64_t host_id);

    /// Before each freeze: replaces the stale ids of the awaited entities that have been added
    /// since the last. Returns whether there were any.
    bool link_returned();

    void list_parts(PartVisitor& parts);

private:
    /// From a stale id to the present one.
    struct Link {
        EntityId from;
        EntityId to;
        friend auto operator<=>(const Link&, const Link&) = default;
    };

    class Relinker;

    Entry* latest_for(std::uint64_t host_id);
    void await_predecessors(std::uint64_t host_id);
    std::size_t entries_between_sweeps() const;
    void find_returned();
    void replace_ids();
    void drop_superseded();
    void drop_unknown();

    World& world_;
    const AgentTable& agents_;
    std::pmr::vector<Entry> entries_; ///< Of those with one host id, the oldest comes first.
    std::uint64_t added_ = 0;         ///< How many entries there have ever been.
    std::uint64_t added_at_sweep_ = 0;
    bool may_await_ = false; ///< It follows from the entries, and spares most ticks a search.

    // Scratch for one call.
    std::pmr::vector<Link> links_; ///< Sorted.
    Bytes bytes_;
};

} // namespace wits::detail
