#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/agent_state.hpp"
#include "agent/claim_lines.hpp"
#include "agent/owned.hpp"
#include "agent/path_service.hpp"
#include "agent/save_format.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// The body of a Simulation. It stays at one address, which Agent handles point to.
class SimulationState {
public:
    explicit SimulationState(const SimulationSettings& settings);
    SimulationState(const SimulationState&) = delete;
    SimulationState& operator=(const SimulationState&) = delete;
    ~SimulationState();

    World& world() { return world_; }
    const SharedFields& shared_fields() const { return paths_.shared_fields(); }
    std::pmr::memory_resource* memory() const { return settings_.host.memory; }
    std::uint64_t ticks() const { return world_.view().ticks(); }
    double now() const { return world_.view().now(); }

    /// Null unless the agent is alive.
    AgentState* find(EntityId id) const;
    Agent handle_for(EntityId id) { return {this, id}; }
    std::span<const Agent> published_agents() const { return published_; }
    std::size_t agent_count() const;

    Result<Agent> spawn(const Archetype& archetype, const Entity& entity, void* host);
    Result<void> remove(Agent agent);
    Result<void> stop(AgentState& agent);
    Result<void> publish(float dt);
    Result<void> update_all(float dt);
    Result<void> update_one(AgentState& agent, float dt);

    // In snapshot.cpp.
    void take_snapshot(Snapshot& snapshot, HostState host);
    Result<void> restore(const Snapshot& snapshot, HostState host);
    std::uint64_t state_hash(HostState host);
    void fields(Archive& archive);

    // In save.cpp.
    Result<SaveData> save(HostState host);
    Result<LoadReport> load(std::span<const std::byte> bytes, const LoadSettings& settings,
                            HostState host);

    // In save_agent.cpp.
    Result<SaveData> save_agent(Agent agent);
    Result<LoadReport> load_agent(std::span<const std::byte> bytes, const LoadSettings& settings);
    Result<LoadReport> reload(const Archetype& given);

private:
    /// Marks the time in which the host's tasks may be called.
    class Callbacks {
    public:
        explicit Callbacks(std::atomic<int>& depth) : depth_(depth) { ++depth_; }
        Callbacks(const Callbacks&) = delete;
        Callbacks& operator=(const Callbacks&) = delete;
        ~Callbacks() { --depth_; }

    private:
        std::atomic<int>& depth_;
    };

    Result<void> ensure_idle() const;
    void retire(Owned<AgentState>& slot);
    void retire_orphans();
    void collect_requests();
    Result<void> apply_requests();
    void freeze_world(float dt);
    void gather_crowd();
    void list_published();

    // In deliveries.cpp.
    void deliver_sounds();
    void deliver_messages();
    void deliver_talk();
    void note_held_things();

    std::uint64_t settings_hash() const;
    void match_agents_to(const Snapshot& snapshot);
    template <class Visit>
    void for_each_request(Visit visit) {
        for (PostedRequest& posted : left_behind_) {
            visit(posted.request);
        }
        for (const Owned<AgentState>& agent : agents_) {
            if (agent) {
                std::for_each(agent->outbox.begin(), agent->outbox.end(), visit);
            }
        }
    }

    Result<Archetype> archetype_named(const std::string& name, const LoadSettings& settings) const;
    Result<void> read_sections(const Sections& sections, const LoadSettings& settings,
                               const SimulationState& living, LoadReport& report);
    Result<void> link_spawns(std::span<const std::string> spawns, const LoadSettings& settings,
                             const SimulationState& living);
    Result<void> read_agent(const SavedAgent& saved, const Archetype& archetype, IdTranslator& ids,
                            LoadReport& report);
    const Archetype& latest_of(const Archetype& archetype) const;
    void make_latest(const Archetype& archetype);
    void settle_in(AgentState& agent);

    struct PostedRequest {
        EntityId sender;
        Request request;
        void fields(Archive& archive) { archive(sender, request); }
    };

    SimulationSettings settings_;
    World world_;
    std::pmr::vector<Owned<AgentState>> agents_; ///< By the index of their ids, with gaps.
    std::pmr::vector<Agent> published_;
    PathService paths_;
    Crowd crowd_; ///< Empty unless an agent has avoidance.
    ClaimLines claims_;
    std::pmr::vector<PostedRequest> left_behind_; ///< By agents that were removed.
    std::pmr::vector<Archetype> reloaded_; ///< The latest of each name, from a reload or a load.
    std::atomic<int> callback_depth_ = 0;

    // Scratch for one call.
    std::pmr::vector<PostedRequest> requests_;
    Bytes host_backup_;
};

} // namespace wits::detail
