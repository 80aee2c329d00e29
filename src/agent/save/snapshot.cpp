#include "agent/save/snapshot.hpp"

#include "core/shared_part.hpp"

namespace wits {
namespace detail {
namespace {

/// All parts of a simulation and of its agents, back to back.
struct WholeState {
    SimulationState& simulation;
    SnapshotShelf* shelf; ///< With one, it takes the quick form that only this build can read.

    void fields(Archive& archive) {
        if (shelf != nullptr) {
            inside(archive).begin_snapshot(*shelf);
        }
        archive_parts(simulation, archive);
        simulation.agents.for_each([&](AgentState& agent) {
            EntityId id = agent.id;
            Tag kind(agent.archetype.name());
            archive(id, kind, agent);
        });
    }
};

std::uint64_t settings_hash(const SimulationSettings& settings) {
    return scramble(hash_state(settings.world)) ^ hash_state(settings.paths);
}

} // namespace

void Snapshots::take(SimulationState& simulation, Snapshot& snapshot, HostState host) {
    // The simulation and the snapshot both keep the level's copy, and either may outlast the other.
    const bool has_same_memory = snapshot.state_.get_allocator().resource() == simulation.memory();
    SnapshotShelf shelf{.written = &snapshot.level_,
                        .memory = has_same_memory ? simulation.memory()
                                                  : std::pmr::new_delete_resource()};
    snapshot.level_.clear();
    write_state(WholeState{simulation, &shelf}, snapshot.state_);
    write_state(host, snapshot.host_state_);
    snapshot.settings_hash_ = settings_hash(simulation.settings);
    const std::span<const Archetype> latest = simulation.latest_archetypes.all();
    snapshot.reloaded_.assign(latest.begin(), latest.end());
    snapshot.agents_.clear();
    snapshot.spawns_.clear();
    simulation.agents.for_each([&](const AgentState& agent) {
        snapshot.agents_.push_back({agent.id, agent.archetype, agent.host});
    });
    simulation.mail.for_each_waiting([&](const Request& request) {
        if (request.archetype) {
            snapshot.spawns_.push_back({{}, *request.archetype, request.host});
        }
    });
}

Result<void> Snapshots::restore(SimulationState& simulation, const Snapshot& snapshot,
                                HostState host) {
    if (auto idle = simulation.callbacks.ensure_idle(); !idle) {
        return idle;
    }
    if (snapshot.empty()) {
        return Error::literal(ErrorCode::bad_data, "the snapshot is empty; take it first");
    }
    if (snapshot.settings_hash_ != settings_hash(simulation.settings)) {
        return Error::literal(ErrorCode::bad_data,
                              "the snapshot is of a Simulation with other world or path settings");
    }
    write_state(host, simulation.host_backup);
    if (!read_state(host, snapshot.host_state_)) {
        InsideArchive::undo_read(host, simulation.host_backup);
        return Error::literal(ErrorCode::bad_data,
                              "the host's state does not match the snapshot's; "
                              "pass the same kind of object to snapshot() and restore()");
    }

    match_agents(simulation.agents, snapshot);
    simulation.latest_archetypes.assign(snapshot.reloaded_);
    SnapshotShelf shelf{.unread = snapshot.level_, .memory = simulation.memory()};
    WholeState whole{simulation, &shelf};
    WITS_ASSERT(
        read_state(whole, snapshot.state_),
        "a `fields` function of a task's State or a blackboard value does not read what it wrote");

    auto spawn_links = snapshot.spawns_.begin();
    simulation.mail.for_each_waiting([&](Request& request) {
        request.archetype.reset();
        if (request.kind == Request::Kind::spawn) {
            request.archetype = spawn_links->archetype;
            request.host = (spawn_links++)->host;
        }
    });
    simulation.agents.note_restore();
    return {};
}

/// Agents that are in both keep their memory, so that a rollback allocates nothing.
void Snapshots::match_agents(AgentTable& agents, const Snapshot& snapshot) {
    std::size_t next_index = 0;
    const auto erase_up_to = [&](std::size_t end) {
        for (; next_index < std::min(end, agents.slots().size()); ++next_index) {
            agents.erase(next_index);
        }
    };
    for (const Snapshot::Links& links : snapshot.agents_) {
        erase_up_to(links.id.index);
        next_index = std::size_t{links.id.index} + 1;
        AgentState* agent = agents.at(links.id.index);
        if (agent == nullptr || agent->id != links.id || agent->archetype != links.archetype) {
            agent = &agents.put(agents.make(links.archetype, links.id));
        }
        agent->host = links.host;
    }
    erase_up_to(agents.slots().size());
}

} // namespace detail

Snapshot Simulation::snapshot(HostState host) const {
    Snapshot taken(state().memory());
    snapshot_into(taken, host);
    return taken;
}

void Simulation::snapshot_into(Snapshot& snapshot, HostState host) const {
    detail::Snapshots::take(state(), snapshot, host);
}

Result<void> Simulation::restore(const Snapshot& snapshot, HostState host) {
    return detail::Snapshots::restore(state(), snapshot, host);
}

std::uint64_t Simulation::state_hash(HostState host) const {
    return detail::scramble(hash_state(detail::WholeState{state(), nullptr})) ^ hash_state(host);
}

} // namespace wits
