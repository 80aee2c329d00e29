// Saves one agent, and loads it into any simulation.

#include "agent/agent_access.hpp"
#include "agent/save/carry_over.hpp"
#include "agent/save/load_support.hpp"
#include "agent/save/save_file.hpp"
#include "agent/task_support.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace wits {
namespace detail {
namespace {

constexpr Part body_part{"body"};
constexpr Part entities_part{"entities"};
constexpr Part tick_part{"tick"};
constexpr Part up_part{"up"};

/// An entity that a saved agent knows of.
struct KnownEntity {
    EntityId id{};
    std::uint64_t host_id = 0;
    /// Whether it is an agent that had been removed. It may be dead, and its host id may go to
    /// something else, so only an agent can be it.
    bool was_removed = false;

    void fields(Archive& archive) {
        archive(id, host_id);
        archive.field("was_removed", was_removed);
    }
};

/// Collects the ids that an agent holds while it is being written.
class KnownEntities final : public IdTranslator {
public:
    void entity(std::uint32_t& index, std::uint32_t& generation) override {
        ids_.insert({index, generation});
    }
    void possible_entity(std::uint32_t& index, std::uint32_t& generation) override {
        entity(index, generation);
    }

    /// Those that have a host id. An agent that has been streamed out still has its own.
    std::vector<KnownEntity> with_host_ids(const SimulationState& simulation) const {
        std::vector<KnownEntity> known;
        std::set<std::uint64_t> present;
        for (const EntityId id : ids_) {
            if (const Entity* entity = simulation.world.find(id);
                entity != nullptr && entity->host_id != 0) {
                known.push_back({id, entity->host_id});
                present.insert(entity->host_id);
            }
        }
        for (const EntityId id : ids_) {
            const AbsentAgents::Entry absent = absence_of(id, simulation);
            // A stranger may have been given the host id of one that is gone.
            if (absent.host_id != 0 && (absent.is_awaited || !present.contains(absent.host_id))) {
                known.push_back({id, absent.host_id, !absent.is_awaited});
            }
        }
        return known;
    }

private:
    static AbsentAgents::Entry absence_of(EntityId id, const SimulationState& simulation) {
        if (simulation.world.contains(id)) {
            return {};
        }
        if (const AbsentAgents::Entry* entry = simulation.absent.find(id)) {
            return *entry;
        }
        // It may have been removed through the World since the last publish.
        const Entity* last_seen = simulation.world.view().find(id);
        return {id, last_seen != nullptr ? last_seen->host_id : 0};
    }

    std::set<EntityId> ids_;
};

/// From the ids of the world that an agent was saved in to those of this one.
class EntityMap final : public HostIdMap {
public:
    EntityMap(const LoadSettings& settings, SimulationState& simulation,
              std::span<const KnownEntity> known, std::uint64_t saved_tick)
        : HostIdMap(settings), simulation_(simulation),
          ticks_ahead_(saved_tick - std::min(saved_tick, simulation.world.view().ticks())) {
        for (KnownEntity each : known) {
            host_id(each.host_id);
            if (each.host_id != 0) {
                known_[each.id] = each;
                present_[each.host_id] = {};
            }
        }
        for (const EntitySlot& slot : InsideWorld::slots(simulation.world)) {
            if (const auto wanted = present_.find(slot.entity.host_id); wanted != present_.end()) {
                wanted->second = slot.id;
            }
        }
    }

    void set_own_ids(EntityId saved, EntityId present) { own_ = {saved, present}; }

    /// One that cannot be known here gets an even generation, which no living entity has.
    void entity(std::uint32_t& index, std::uint32_t& generation) override {
        const EntityId never_alive{index, std::max(generation + generation % 2, 2U)};
        const EntityId id = translate({index, generation}).value_or(never_alive);
        index = id.index;
        generation = id.generation;
    }

    void possible_entity(std::uint32_t& index, std::uint32_t& generation) override {
        if (translate({index, generation})) {
            entity(index, generation);
        }
    }

    /// What it knows must not seem newer than all that a younger world can tell it.
    void world_tick(std::uint64_t& tick) override { tick -= std::min(tick, ticks_ahead_); }

private:
    std::optional<EntityId> translate(EntityId saved) {
        if (saved == own_.first) {
            return own_.second;
        }
        const auto found = known_.find(saved);
        if (found == known_.end()) {
            return std::nullopt;
        }
        const KnownEntity& known = found->second;
        const EntityId present = present_[known.host_id];
        if (known.was_removed ? simulation_.agents.find(present) != nullptr
                              : static_cast<bool>(present)) {
            return present;
        }
        return simulation_.absent.stale_id_for(known.host_id, !known.was_removed);
    }

    SimulationState& simulation_;
    std::uint64_t ticks_ahead_;
    std::pair<EntityId, EntityId> own_;         ///< The agent's saved id, and its present one.
    std::map<EntityId, KnownEntity> known_;     ///< By saved id.
    std::map<std::uint64_t, EntityId> present_; ///< By host id.
};

/// What the save of an agent holds beside its parts.
struct AgentSurroundings {
    Entity body; ///< With the ids as they were saved.
    std::vector<KnownEntity> known;
    std::uint64_t tick = 0;

    Result<void> read(const Sections& sections, const LoadSettings& settings,
                      const SimulationState& simulation) {
        UpAxis up = simulation.settings.world.up;
        return first_error({ensure_hosts(sections, settings), sections.read(entities_part, known),
                            sections.read(tick_part, tick), sections.read(up_part, up),
                            ensure_same_up(up, simulation), sections.read(body_part, body)});
    }
};

} // namespace
} // namespace detail

Result<SaveData> Simulation::save_agent(const Agent& agent) const {
    detail::SimulationState& simulation = state();
    if (detail::AgentAccess::simulation_of(agent) != &simulation || !agent.is_alive()) {
        return detail::stale_agent();
    }
    if (auto idle = simulation.callbacks.ensure_idle(); !idle) {
        return idle.error();
    }
    detail::AgentState& saved = *detail::AgentAccess::state_of(agent);
    detail::SaveFile file{detail::SaveKind::agent};
    detail::KnownEntities ids;
    file.agents.push_back(
        {saved.id, saved.archetype.name(), write_parts(saved, detail::PartScope::alone, &ids)});
    Entity body = *agent.body();
    file.sections.add(detail::body_part, body, &ids);
    std::vector<detail::KnownEntity> known = ids.with_host_ids(simulation);
    std::uint64_t tick = ticks();
    file.sections.add(detail::entities_part, known);
    file.sections.add(detail::tick_part, tick);
    file.sections.add(detail::up_part, simulation.settings.world.up);
    write_tag_names(file.sections, simulation.world);
    if (saved.host != nullptr) {
        note_need_for_hosts(file.sections);
    }
    return encode(file);
}

/// All that can fail comes before the spawn, so that an error changes nothing.
Result<LoadReport> Simulation::load_agent(std::span<const std::byte> save,
                                          const LoadSettings& settings) {
    detail::SimulationState& simulation = state();
    Result<detail::SaveFile> file = decode(save, detail::SaveKind::agent);
    if (!file) {
        return file.error();
    }
    detail::SavedAgent& saved = file->agents.front();
    detail::AgentSurroundings around;
    const Result<void> has_surroundings = around.read(file->sections, settings, simulation);
    const Result<Archetype> named = has_surroundings
                                        ? archetype_named(saved.archetype, settings, simulation)
                                        : has_surroundings.error();
    if (!named) {
        return named.error();
    }
    // The game's list may be from before a reload, and two archetypes of one name cannot be saved.
    const Archetype archetype = simulation.latest_archetypes.in_place_of(*named);
    const Result<detail::CarryOver> carry = detail::CarryOver::prepare(
        std::move(saved.parts), {detail::PartScope::alone}, archetype, simulation.settings);
    if (!carry) {
        return carry.error();
    }
    detail::EntityMap ids(settings, simulation, around.known, around.tick);
    Entity body = around.body;
    body.holder = {};
    if (body.host_id != 0) {
        ids.host_id(body.host_id);
    }
    const Result<Agent> spawned =
        simulation.population.add(archetype, body, detail::host_for(body, settings));
    if (!spawned) {
        return spawned.error();
    }

    take_tag_names(file->sections, simulation.world);
    LoadReport report{{*spawned}};
    detail::AgentState& agent = *detail::AgentAccess::state_of(*spawned);
    simulation.absent.await_return({saved.id, around.body.host_id}, body.host_id);
    ids.set_own_ids(saved.id, agent.id);
    if (EntityId holder = around.body.holder) {
        ids.entity(holder.index, holder.generation);
        world().set_holder(agent.id, holder).value();
    }
    carry->apply(agent, &ids, report.losses);
    agent.hot->is_published = false;
    agent.intent = {.facing = spawned->body()->facing, .link = agent.intent.link};
    agent.schedule.wake();
    settle(agent, {world(), *spawned->body(), true, report.losses});
    return report;
}

} // namespace wits
