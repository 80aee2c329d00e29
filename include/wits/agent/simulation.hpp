#pragma once

#include <wits/agent/agent.hpp>
#include <wits/agent/archetype.hpp>
#include <wits/agent/budgets.hpp>
#include <wits/agent/save.hpp>
#include <wits/agent/snapshot.hpp>
#include <wits/core/host.hpp>
#include <wits/core/result.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace wits {

/// The path searches that all agents share. Each number is at least 1.
struct PathSettings {
    std::uint32_t searches = 2; ///< How many may be under way at once.
    std::uint32_t max_nodes =
        1U << 20U;                 ///< Those that a search has room for before it allocates more.
    std::uint32_t flow_fields = 4; ///< Flow fields, for agents that share paths.

    void fields(Archive& archive) { archive(searches, max_nodes, flow_fields); }
};

/// A Simulation keeps a copy of these.
struct SimulationSettings {
    std::uint64_t seed = 0;
    WorldSettings world{};
    PathSettings paths{};
    Budgets budgets{};
    HostHooks host{};
};

/// Owns a World and the state of every agent in it.
///
/// Call it from one thread, while no agent is updating. A task that calls spawn, remove, publish,
/// update, restore, load or reload gets an error, and should ask through its AgentContext instead.
/// It may be moved, and its Agent handles stay valid. Running tasks exit when it is destroyed.
class Simulation {
public:
    Simulation() : Simulation(SimulationSettings{}) {}
    explicit Simulation(const SimulationSettings& settings);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    World& world();
    const World& world() const;

    /// Makes room for this many entities in all, agents included, in one go and with nothing to
    /// spare.
    void reserve(std::size_t entities);

    /// Adds an entity with a mind. `host` is the host's own, for the agent's tasks. It must outlive
    /// the agent, whose tasks exit at the latest when the Simulation is destroyed. It is an error
    /// if the archetype has a faculty that cannot work on this kind of level.
    Result<Agent> spawn(const Archetype& archetype, const Entity& entity, void* host = nullptr);

    /// Exits the agent's running tasks now, and removes it and its entity. Removing the entity
    /// from the World also removes the agent, whose tasks then exit by the next publish.
    Result<void> remove(const Agent& agent);

    /// The agent of an entity. It is not alive if there is none.
    Agent find(EntityId id) const;

    /// The agents as of the last publish, by the index of their ids. The list stays as it is until
    /// the next publish or restore, so a loop over it may spawn and remove.
    std::span<const Agent> agents() const;

    /// How many are alive now.
    std::size_t agent_count() const;

    /// Starts a tick: carries out what agents asked for, freezes the world for their senses,
    /// delivers sounds and messages, grants claims, and advances the path searches. An invalid `dt`
    /// changes nothing. A spawn request that finds the world full gives an error too, but the rest
    /// of the publish is done.
    Result<void> publish(float dt);

    /// publish(dt), then Agent::update(dt) on every agent, through the host's parallel-for.
    Result<void> update(float dt);

    /// They are the host's input, as dt is: no snapshot or save holds them.
    const Budgets& budgets() const;
    Result<void> set_budgets(const Budgets& budgets);

    Counters counters() const;

    /// What all agents together have dropped for lack of room, since the Simulation was made.
    Overflows overflows() const;

    /// The number of publishes, and the sum of their dt in seconds.
    std::uint64_t ticks() const;
    double now() const;

    Snapshot snapshot(HostState host = {}) const;

    /// The same, reusing the memory of an earlier snapshot.
    void snapshot_into(Snapshot& snapshot, HostState host = {}) const;

    /// Goes back, or forward, to a snapshot of any Simulation with the same world and path
    /// settings. Agents come and go without enter or exit. After an error nothing has changed.
    [[nodiscard]] Result<void> restore(const Snapshot& snapshot, HostState host = {});

    /// A hash of all that a snapshot holds, apart from the host's pointers.
    std::uint64_t state_hash(HostState host = {}) const;

    /// All that a snapshot holds, in a form that outlasts the program. It is an error if two of the
    /// agents' archetypes have one name.
    Result<SaveData> save(HostState host = {}) const;

    /// As restore(), from a save. Under the same archetypes the future is the same. Under changed
    /// ones, the state carries over as far as it fits.
    Result<LoadReport> load(std::span<const std::byte> save, const LoadSettings& settings = {},
                            HostState host = {});

    /// One agent with its body. It knows other entities by their `host_id`.
    Result<SaveData> save_agent(const Agent& agent) const;

    /// Spawns a saved agent. It keeps what it knows, and its decider starts at the root. From the
    /// next publish on, the agents that knew it by its `host_id` know it by its new EntityId.
    Result<LoadReport> load_agent(std::span<const std::byte> save,
                                  const LoadSettings& settings = {});

    /// Gives this archetype to all agents whose own has its name. Their running tasks exit, and
    /// enter again at the next decision in each state or branch that still exists. The rest of
    /// their state carries over by name. Handles stay valid, but not Agent::mind().
    Result<LoadReport> reload(const Archetype& archetype);

private:
    friend class HashLog;
    friend struct detail::AgentAccess;
    friend void move_bodies(Simulation& simulation);

    detail::SimulationState& state() const;

    detail::SimulationState* state_;
};

} // namespace wits
