// Moving one agent's state: out of a simulation, into one, or to another archetype.

#include "agent/carry_over.hpp"
#include "agent/simulation_state.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace wits::detail {
namespace {

/// An entity that a saved agent knows of.
struct Acquaintance {
    EntityId id{};
    std::uint64_t host_id = 0;

    void fields(Archive& archive) { archive(id, host_id); }
};

class AcquaintanceList final : public IdTranslator {
public:
    explicit AcquaintanceList(const World& world) : world_(world) {}

    void entity(std::uint32_t& index, std::uint32_t& generation) override {
        const Entity* known = world_.find({index, generation});
        if (known != nullptr && known->host_id != 0) {
            host_ids_[{index, generation}] = known->host_id;
        }
    }
    void host_id(std::uint64_t& /*id*/) override {}

    std::vector<Acquaintance> all() const {
        std::vector<Acquaintance> list;
        list.reserve(host_ids_.size());
        for (const auto& [id, its_host_id] : host_ids_) {
            list.push_back({id, its_host_id});
        }
        return list;
    }

private:
    const World& world_;
    std::map<EntityId, std::uint64_t> host_ids_;
};

/// From the ids of the world that an agent was saved in to those of this one.
class EntityMap final : public HostIdMap {
public:
    EntityMap(const LoadSettings& settings, std::span<const Acquaintance> known,
              std::span<const EntitySlot> slots)
        : HostIdMap(settings) {
        std::map<std::uint64_t, EntityId> by_host_id;
        for (Acquaintance each : known) {
            HostIdMap::host_id(each.host_id);
            by_host_id[each.host_id] = each.id;
        }
        for (const EntitySlot& slot : slots) {
            if (slot.id && slot.entity.host_id != 0 && by_host_id.contains(slot.entity.host_id)) {
                add(by_host_id[slot.entity.host_id], slot.id);
            }
        }
    }

    void add(EntityId saved, EntityId present) { present_[saved] = present; }

    /// One that is not here gets an even generation, which no living entity has.
    void entity(std::uint32_t& index, std::uint32_t& generation) override {
        const auto found = present_.find({index, generation});
        const std::uint32_t never_alive = std::max(generation + generation % 2, 2U);
        generation = found != present_.end() ? found->second.generation : never_alive;
        index = found != present_.end() ? found->second.index : index;
    }

private:
    std::map<EntityId, EntityId> present_;
};

} // namespace

/// Gives an agent whose parts are partly new what it would otherwise get at the next publish.
void SimulationState::settle_in(AgentState& agent) {
    if (agent.navigator && agent.is_published) {
        agent.navigator->prepare(world_, agent.body);
    }
}

Result<SaveData> SimulationState::save_agent(Agent agent) {
    AgentState* state = agent.simulation_ == this ? find(agent.id_) : nullptr;
    if (auto ready = state != nullptr ? ensure_idle() : stale_agent(); !ready) {
        return ready.error();
    }
    AcquaintanceList list(world_);
    SavedAgent saved{state->id, state->archetype.name(), parts_of(*state, &list)};
    // These are bound to the simulation that it leaves.
    for (const char* part :
         {"claims and messages", "decider", "events", "lines of sight", "outbox", "walk"}) {
        saved.parts.remove(part);
    }
    Entity body = *world_.find(state->id);
    Sections sections;
    sections.add("agent", saved);
    sections.add({"body", 0, bytes_of(body, &list)});
    std::vector<Acquaintance> known = list.all();
    sections.add("entities", known);
    sections.add("up", settings_.world.up);
    return seal(SaveKind::agent, sections);
}

Result<LoadReport> SimulationState::load_agent(std::span<const std::byte> bytes,
                                               const LoadSettings& settings) {
    const Result<Sections> sections = unseal(SaveKind::agent, bytes);
    if (!sections) {
        return sections.error();
    }
    SavedAgent saved;
    std::vector<Acquaintance> known;
    UpAxis up = settings_.world.up;
    for (const Result<void>& read : {sections->read("agent", saved),
                                     sections->read("entities", known), sections->read("up", up)}) {
        if (!read) {
            return read.error();
        }
    }
    if (up != settings_.world.up) {
        return Error::literal(ErrorCode::bad_data, "the save is of a world with another up axis");
    }
    EntityMap ids(settings, known, world_.slots_);
    Entity body;
    const Result<void> has_body = sections->read("body", body, &ids);
    const Result<Archetype> archetype =
        has_body ? archetype_named(saved.archetype, settings) : has_body.error();
    if (!archetype) {
        return archetype.error();
    }
    const Result<Agent> spawned =
        spawn(*archetype, body, settings.host_of ? settings.host_of(body) : nullptr);
    if (!spawned) {
        return spawned.error();
    }

    LoadReport report{{*spawned}};
    AgentState& agent = *find(spawned->id_);
    ids.add(saved.id, agent.id);
    take_parts(agent, saved.parts, &ids, report.losses);
    agent.is_published = false;
    agent.body = *world_.find(agent.id);
    agent.intent = {.facing = agent.body.facing};
    if (agent.navigator) {
        agent.navigator->adopt_level(world_);
    }
    return report;
}

Result<LoadReport> SimulationState::reload(const Archetype& archetype) {
    if (auto idle = ensure_idle(); !idle) {
        return idle.error();
    }
    LoadReport report;
    for (Owned<AgentState>& agent : agents_) {
        if (!agent || !world_.contains(agent->id) || agent->archetype.name() != archetype.name()) {
            continue;
        }
        stop(*agent).value();
        Sections parts = parts_of(*agent);
        parts.remove("decider");
        auto next = make_owned<AgentState>(memory(), archetype, agent->id, settings_.seed,
                                           settings_.world.up, memory());
        take_parts(*next, parts, nullptr, report.losses);
        next->outbox.assign(agent->outbox.begin(),
                            agent->outbox.end()); // With what bytes cannot hold.
        next->host = agent->host;
        if (next->data().tree && agent->data().tree) {
            next->decider.set_tracing(*next->data().tree, *memory(), agent->decider.is_tracing());
        }
        agent = std::move(next);
        settle_in(*agent);
        report.agents.push_back(handle_for(agent->id));
    }
    for_each_request([&](Request& request) {
        if (request.archetype && request.archetype->name() == archetype.name()) {
            request.archetype = archetype;
        }
    });
    claims_.forget();
    return report;
}

} // namespace wits::detail
