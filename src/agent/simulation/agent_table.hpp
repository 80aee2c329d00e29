#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/agent_state.hpp"
#include "agent/owned.hpp"
#include "agent/simulation/handle_anchor.hpp"
#include "agent/simulation/known_names.hpp"
#include "agent/store_pool.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Agents by the index of their ids, with gaps.
using AgentSlots = std::span<const Owned<AgentState>>;

/// Holds a simulation's agents, and finds them by id. It calls none of their tasks.
///
/// An agent whose entity the host has removed through the World stays here as an orphan until
/// Population retires it.
class AgentTable {
public:
    AgentTable(SimulationState& owner, const SimulationSettings& settings, const World& world,
               const CallbackDepth& callbacks);
    AgentTable(const AgentTable&) = delete;
    AgentTable& operator=(const AgentTable&) = delete;
    ~AgentTable();

    /// Null unless the agent is alive.
    AgentState* find(EntityId id) const {
        AgentState* agent = at(id.index);
        return agent != nullptr && agent->id == id && world_.contains(id) ? agent : nullptr;
    }

    /// Null for a gap. It may be an orphan.
    AgentState* at(std::size_t index) const {
        return index < slots_.size() ? slots_[index].get() : nullptr;
    }

    AgentSlots slots() const { return slots_; }

    /// The same agents, with null for the gaps.
    std::span<HotState* const> hot_states() const { return hot_states_; }

    /// For lists with an item a slot, which then grow no more often than this table does.
    std::size_t capacity() const { return slots_.capacity(); }

    /// Calls `visit(AgentState&)` for each, by the index of their ids.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Owned<AgentState>& agent : slots_) {
            if (agent) {
                visit(*agent);
            }
        }
    }

    std::size_t living_count() const;
    Agent handle_for(EntityId id) const;

    /// As of the last publish, if the agent was there then.
    const Entity& body_of(const AgentState& agent) const;

    void reserve(std::size_t slots) {
        slots_.reserve(slots);
        hot_states_.reserve(slots);
    }

    /// A new agent, which is not in the table yet.
    Owned<AgentState> make(const Archetype& archetype, EntityId id);

    /// It takes the place of any other with its index.
    AgentState& put(Owned<AgentState> agent);
    void erase(std::size_t index);

    StorePool& pool() { return pool_; }
    Overflows overflows() const { return overflows_.read(); }

    /// Whether an agent has come, gone or been replaced since publish_all().
    bool has_changed() const { return has_changed_; }

    /// From any thread, when an agent has become far or has ceased to be.
    void note_new_detail() { has_new_details_.store(true, std::memory_order_relaxed); }
    bool take_has_new_details() {
        return has_new_details_.exchange(false, std::memory_order_relaxed);
    }

    /// Lets every agent take part from now on.
    void publish_all();

    /// After a restore has overwritten the agents.
    void note_restore();

    /// Those that took part in the last publish. Some may have been removed since.
    std::span<const Agent> published() const { return published_; }

private:
    void list_published();

    const SimulationSettings& settings_;
    const World& world_;
    HandleAnchor* anchor_;
    StorePool pool_;
    OverflowTotals overflows_;
    KnownNames names_{world_, settings_.host.memory};
    Slab slab_;
    Slab hot_slab_;
    std::pmr::vector<Owned<AgentState>> slots_;
    std::pmr::vector<HotState*> hot_states_;
    std::pmr::vector<Agent> published_;
    std::atomic<bool> has_new_details_ = false;
    bool has_changed_ = true;
};

} // namespace wits::detail
