#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/random.hpp>
#include <wits/decide/detail/tree_instance.hpp>
#include <wits/sense/detail/concerns.hpp>

#include "agent/allocators.hpp"
#include "agent/archetype_data.hpp"
#include "agent/budget_turns.hpp"
#include "agent/faculties/faculty_states.hpp"
#include "agent/gaze_order.hpp"
#include "agent/hot_state.hpp"
#include "agent/interests.hpp"
#include "agent/overflow_counts.hpp"
#include "agent/owned.hpp"
#include "agent/parts.hpp"
#include "agent/request.hpp"

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>

namespace wits::detail {

class FurtherNames;

/// What the agents of one simulation share. It outlives them.
struct AgentResources {
    Slab& hot_slab;
    std::pmr::memory_resource* memory; ///< For what an agent takes when it is made.
    std::pmr::memory_resource* pool;   ///< For the stores that grow.
    OverflowTotals* overflows = nullptr;
    const FurtherNames* further_names = nullptr;
};

/// All that one agent is: what every agent has, and the State of each of its faculties. It holds no
/// pointer to the world or to the simulation.
struct AgentState {
    AgentState(const Archetype& kind, EntityId entity, std::uint64_t world_seed, UpAxis up_axis,
               const AgentResources& resources);
    AgentState(const AgentState&) = delete;
    AgentState& operator=(const AgentState&) = delete;
    ~AgentState();

    const ArchetypeData& data() const { return data_of(archetype); }
    static const ArchetypeData& data_of(const Archetype& kind) { return *kind.data_; }

    /// On its own clock.
    double time_in(float seconds) const { return now + static_cast<double>(seconds); }

    /// Exits the running tasks, and withdraws what they asked for.
    void stop(const Entity& body);

    /// The same with no exits, for when its decider has started afresh.
    void drop_orders();

    /// A message or an event from outside.
    Result<void> receive(const Event& event);

    /// Puts a request into the outbox.
    Result<void> post(const Request& request);

    /// Offers events to the next decision, and makes sure that it comes soon.
    void tell_decider(std::span<const Event> news);

    /// Whoever changes a store or adds events between updates calls this. If too many events are
    /// then waiting, only its decider gets the least important.
    void note_news();

    /// Whether an event is about something that matters more than most.
    bool cares_about(const Event& event) const;

    /// It refers to the agent, and follows its changes.
    Concerns concerns() const {
        return {
            data().asks_about, {interests.asked.begin(), interests.asked.end()}, interests.targets};
    }

    /// A task has asked about a tag, which may be empty.
    void note_question(Tag tag) {
        const std::vector<Tag>& declared = data().asks_about;
        if (!tag.empty() && !std::binary_search(declared.begin(), declared.end(), tag)) {
            interests.asked.insert(tag);
        }
    }

    /// At the start of an update.
    void drop_reported_events();

    void count_overflow(OverflowMember store, std::uint64_t count);

    /// Calls `visit(const BlackboardEntry&, std::byte* value)` for each.
    template <class Visit>
    void for_each_blackboard_value(Visit visit) {
        blackboard.for_each_value(visit);
    }

    void list_parts(PartVisitor& parts);
    void fields(Archive& archive) { archive_parts(*this, archive); }

    const Archetype archetype;
    const EntityId id;
    const UpAxis up;
    const Owned<HotState> hot;

    // These are parts of the HotState.
    Intent& intent = hot->intent;
    double& now = hot->now;
    DetailSchedule& schedule = hot->schedule;
    ChoreTimer& chores = hot->chores;

    RayTurn rays;
    PlanningTurn planning;
    std::optional<GazeOrder> gaze_order;
    std::uint32_t reported = 0; ///< How many events are of the latest update.
    std::uint32_t emitted = 0;  ///< How many of the events came from its own tasks.
    Arena memory;               ///< For the faculties' States, and all stores of fixed size.
    std::pmr::memory_resource* const pool; ///< For those that grow.
    std::pmr::vector<Request> outbox;
    EventList events; ///< Those of the latest update, and then the news since.
    FacultyStates states;

    void* host = nullptr;
    double last_decision = 0;
    Random random;
    std::uint64_t noise_seed; ///< For errors of the senses, which draw nothing from `random`.
    Blackboard blackboard;
    TreeInstance decider;
    Interests interests;
    Overflows overflows;               ///< It is not state.
    const FurtherNames* further_names; ///< For showing tags that its archetype has no name for.

private:
    void queue_for_decider(const Event& event);

    OverflowTotals* overflow_totals_;
};

} // namespace wits::detail
