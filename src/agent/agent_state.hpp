#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/random.hpp>
#include <wits/decide/detail/tree_instance.hpp>

#include "agent/allocators.hpp"
#include "agent/archetype_data.hpp"
#include "agent/budget_turns.hpp"
#include "agent/cadence.hpp"
#include "agent/detail_schedule.hpp"
#include "agent/faculties/faculty_states.hpp"
#include "agent/parts.hpp"
#include "agent/request.hpp"

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>

namespace wits::detail {

/// When an agent's stores next need tending: forgetting what is over, and noticing sounds. It
/// follows from the stores, and lets most updates leave them unread.
class ChoreTimer {
public:
    bool is_due(double now) const { return has_news_ || now >= due_; }

    /// Whoever changes a store between updates calls this.
    void note_news() { has_news_ = true; }
    bool has_news() const { return has_news_; }
    void note_chores_done() { has_news_ = false; }

    /// Before the steps `sense` and `after_decision`, in which each store then calls need_by().
    void plan_afresh() { due_ = never; }
    void need_by(double time) { due_ = std::min(due_, time); }

private:
    double due_ = 0;
    bool has_news_ = true;
};

/// All that one agent is: what every agent has, and the State of each of its faculties. It holds no
/// pointer to the world or to the simulation.
struct AgentState {
    AgentState(const Archetype& kind, EntityId entity, std::uint64_t world_seed, UpAxis up_axis,
               StateSlabs& slabs, std::pmr::memory_resource* upstream);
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

    /// If too many events have come since the last update, only its decider gets the oldest.
    /// Returns how many those are.
    std::size_t limit_news();

    void list_parts(PartVisitor& parts);
    void fields(Archive& archive) { archive_parts(*this, archive); }

    // What each publish and each update read comes first, to share cache lines.
    Intent intent;
    const UpAxis up;
    bool is_published = false;
    RayTurn rays;
    PlanningTurn planning;

    const Archetype archetype;
    const EntityId id;
    double now = 0;
    Cadence decision_cadence;
    DetailSchedule schedule;
    ChoreTimer chores;
    std::uint32_t reported = 0; ///< How many events are of the latest update.
    std::uint32_t emitted = 0;  ///< How many of the events came from its own tasks.
    Arena memory;               ///< For the stores of all that follows, and of the faculties.
    std::pmr::vector<Request> outbox;
    EventList events; ///< Those of the latest update, and then the news since.
    FacultyStates states;

    void* host = nullptr;
    double last_decision = 0;
    Random random;
    std::uint64_t noise_seed; ///< For errors of the senses, which draw nothing from `random`.
    Blackboard blackboard;
    TreeInstance decider;

private:
    void reserve_events();
};

} // namespace wits::detail
