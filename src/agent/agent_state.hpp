#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/random.hpp>
#include <wits/decide/detail/tree_instance.hpp>
#include <wits/mind/mind.hpp>

#include "agent/archetype_data.hpp"
#include "agent/cadence.hpp"
#include "agent/coordinator.hpp"
#include "agent/navigator.hpp"
#include "agent/owned.hpp"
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
    float amount = 0; ///< A sound's loudness, or a broadcast's radius.
    bool reveals_sender = false;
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

/// All that one agent is. It holds no pointer to the world or to the simulation.
struct AgentState {
    AgentState(const Archetype& kind, EntityId entity, std::uint64_t seed, UpAxis up_axis,
               std::pmr::memory_resource* resource);
    AgentState(const AgentState&) = delete;
    AgentState& operator=(const AgentState&) = delete;
    ~AgentState();

    const ArchetypeData& data() const { return *archetype.data_; }

    /// The published world is read here, by the senses and the navigator, and nowhere below.
    void update(const World& world, const Crowd& crowd, float dt);

    /// Exits the running tasks, and releases its claims.
    void stop();

    /// The same with no exits, for when its decider has started afresh.
    void drop_orders();

    /// A message or an event from outside.
    Result<void> receive(const Event& event);

    /// Drops the newest events if too many have come since the last update.
    void limit_news();

    void list_parts(PartVisitor& parts);
    void fields(Archive& archive);

    const Archetype archetype;
    const EntityId id;
    const UpAxis up;
    std::pmr::memory_resource* const memory;
    void* host = nullptr;

    bool is_published = false;
    double now = 0;
    double last_decision = 0;
    Cadence decision_cadence;
    Random random;
    Entity body;
    Intent intent;
    EventList events;           ///< Those of the latest update, and then the news since.
    std::uint32_t reported = 0; ///< How many are of the latest update.
    std::uint32_t emitted = 0;  ///< How many of the events came from its own tasks.
    std::pmr::vector<Request> outbox;
    Blackboard blackboard;
    TreeInstance decider;
    Perception perception;

    // Null unless the archetype has the faculty.
    Owned<Navigator> navigator;
    Owned<Coordinator> coordinator;
    Owned<Mind> mind;

private:
    std::size_t waiting_news() const;
    void feel(float dt);
    void decide();
    void tell_decider(std::size_t first_event);
};

} // namespace wits::detail
