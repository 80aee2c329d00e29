#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/random.hpp>
#include <wits/decide/detail/tree_instance.hpp>
#include <wits/mind/mind.hpp>

#include "agent/allocators.hpp"
#include "agent/archetype_data.hpp"
#include "agent/cadence.hpp"
#include "agent/coordinator.hpp"
#include "agent/metering.hpp"
#include "agent/navigator.hpp"
#include "agent/owned.hpp"
#include "agent/pace.hpp"
#include "agent/perception.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>

namespace wits::detail {

/// Something that an agent has asked to happen at the next publish.
struct Request {
    enum class Kind : std::uint8_t { sound, spawn, removal, message, broadcast, talk };
    friend constexpr Kind last_enumerator(Kind /*any*/) { return Kind::talk; }

    Kind kind = Kind::sound;
    bool reveals_sender = false;
    float amount = 0; ///< A sound's loudness, or a broadcast's radius.
    EntityId target{};
    Entity entity{}; ///< To spawn. For a sound or a broadcast, where it comes from.
    Event message{};

    // A snapshot keeps these two beside its bytes.
    std::optional<Archetype> archetype{};
    void* host = nullptr;

    void fields(Archive& archive) {
        archive(kind, amount, reveals_sender, target, entity, message);
        archive.expect(
            [&] { return math::is_non_negative(amount) && validate(entity) && validate(message); });
    }
};

/// What an update reads beside the agent itself, and where it counts its work.
struct Tick {
    const World& world;
    const Crowd& crowd;
    const Budgets& budgets;
    Profiler* profiler;
    Counters& counters;
};

/// Where and with what an agent is made.
struct Birthplace {
    std::uint64_t seed;
    UpAxis up;
    std::pmr::memory_resource* memory;
    std::pmr::memory_resource* navigators;
};

/// All that one agent is. It holds no pointer to the world or to the simulation.
struct AgentState {
    AgentState(const Archetype& kind, EntityId entity, const Birthplace& place);
    AgentState(const AgentState&) = delete;
    AgentState& operator=(const AgentState&) = delete;
    ~AgentState();

    const ArchetypeData& data() const { return *archetype.data_; }

    /// The published world is read here, by the senses and the navigator, and nowhere below.
    void update(const Tick& tick, float dt);

    void prefetch_for_update() const;

    /// Starts to load its stores, if an update by `dt` is likely to read them.
    void prefetch_stores(float dt) const;
    void prefetch_all() const;

    /// Exits the running tasks, and releases its claims.
    void stop(const Entity& body);

    /// The same with no exits, for when its decider has started afresh.
    void drop_orders();

    /// A message or an event from outside.
    Result<void> receive(const Event& event);

    /// If too many events have come since the last update, only its decider gets the oldest.
    /// Returns how many those are.
    std::size_t limit_news();

    void list_parts(PartVisitor& parts);
    void fields(Archive& archive);

    // What each publish and each update read comes first, to share cache lines.
    Owned<Navigator> navigator; ///< Null unless it has movement.
    Intent intent;
    const UpAxis up;
    bool is_published = false;
    std::uint16_t usual_bytes = 0; ///< The part of its memory that most decisions read.
    RayTurn rays;
    PlanningTurn planning;

    const Archetype archetype;
    const EntityId id;
    double now = 0;
    Cadence decision_cadence;
    Pace pace;
    std::uint32_t reported = 0; ///< How many events are of the latest update.
    std::uint32_t emitted = 0;  ///< How many of the events came from its own tasks.
    Arena memory;
    std::pmr::vector<Request> outbox;
    EventList events; ///< Those of the latest update, and then the news since.
    Perception perception;

    void* host = nullptr;
    double last_decision = 0;
    Random random;
    Blackboard blackboard;
    TreeInstance decider;

    // Null unless the archetype has the faculty.
    Owned<Coordinator> coordinator;
    Owned<Mind> mind;

private:
    // In agent_update.cpp.
    bool is_any_sense_due(double when) const;
    bool takes_sensing_turn(const Budgets& budgets);
    void sense(const Tick& tick, const Entity& body, bool has_turn);
    void use_senses(const Tick& tick, const Entity& body, EventList& sensed);
    void feel();
    void decide(const Tick& tick, const Entity& body);
    void steer(const Tick& tick, const Entity& body, Stride& stride);
    void tell_decider(std::span<const Event> news);

    std::size_t waiting_news() const;
    std::size_t most_sensed() const;
    bool sifts_on_stack() const;
};

/// The most events that are gathered on the stack, before Capacities::sensed_events are kept.
inline constexpr std::size_t most_events_on_stack = 384;

} // namespace wits::detail
