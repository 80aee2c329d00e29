#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/agent/budgets.hpp>
#include <wits/agent/coordination.hpp>
#include <wits/agent/movement.hpp>
#include <wits/agent/overflows.hpp>
#include <wits/core/blackboard.hpp>
#include <wits/core/event.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/memory/sounds.hpp>
#include <wits/memory/tracks.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace wits {

class BeliefMap;
class FlowField;
class Grid;
struct Explanation;
struct SquadView;

namespace detail {
struct AgentAccess;
class HandleAnchor;
struct SimulationState;
Error stale_agent();
} // namespace detail

/// A handle to one character in a Simulation. Once the agent is removed or the Simulation is gone,
/// calls that change it give an error, and calls that read it give empty values. Only
/// HostHooks::memory must outlive it.
///
/// Any thread may copy a handle. Apart from update(), use an agent only while it is not updating.
/// Spans are valid until the agent's next update, or the next publish or restore.
class Agent {
public:
    Agent() = default;
    Agent(const Agent& other) noexcept;
    Agent& operator=(const Agent& other) noexcept;
    ~Agent();

    bool is_alive() const { return state() != nullptr; }
    EntityId id() const { return id_; }

    /// Null unless it is alive, as body() is.
    const Archetype* archetype() const;

    /// Its entity, as the host last reported it. Valid until the next entity is added.
    const Entity* body() const;

    /// Senses, remembers, decides and steers, `dt` seconds later on the agent's own clock.
    ///
    /// Different agents may update in any order, or on different threads at once, with the same
    /// result. A second update before the next publish sees the same world and hears nothing new.
    /// An agent takes part from the first publish after its spawn; until then this gives an error.
    Result<void> update(float dt) const;

    Intent intent() const;

    /// What happened in the latest update.
    std::span<const Event> events() const;

    std::span<const Track> tracks() const;
    std::span<const HeardSound> sounds() const;
    std::span<const FeltStimulus> stimuli() const;
    std::span<const Focus> foci() const; ///< With Awareness or a reaction time.
    std::span<const MemoryProbe> probes() const;
    std::span<const RememberedObject> remembered_objects() const;
    std::span<const Change> changes() const;
    std::span<const Message> messages() const;
    std::span<const ClaimTicket> claims() const;

    /// What it has asked the game to do, oldest first. See tasks::perform.
    std::span<const ActionRequest> actions() const;

    /// Reports how an action went. It stays in actions() until the next update, so a loop over
    /// those may call this.
    Result<void> finish_action(std::uint32_t id, bool has_succeeded = true) const;

    /// The spot that a task such as take_cover has chosen, and that it stands on or walks to.
    std::optional<glm::vec3> chosen_spot() const;

    /// To use it, include <wits/agent/squad.hpp>.
    SquadView squad() const;

    // These need a Squad, and take effect at the next publish.

    /// Moves it to its team's squad of this name.
    Result<void> join_squad(Tag name) const;
    Result<void> leave_squad() const;
    /// Makes it the leader whatever its rank, for as long as it stays.
    Result<void> lead_squad() const;

    /// Null unless it has one, or its squad has. To read it, include <wits/memory/belief.hpp>.
    const BeliefMap* belief() const;

    /// Null unless it has motives. To use it, include <wits/mind/mind.hpp>.
    Mind* mind() const;

    /// Where it expects a target to be, `seconds` from now.
    Forecast predict(const Track& track, float seconds = 0) const;

    /// Gives it a track of an entity, as that now is or as described, and makes it alert to it.
    Result<void> tell(EntityId about) const;
    Result<void> tell(EntityId about, const Entity& described) const;

    /// Makes it feel something, which it reports in its next update. It needs Stimuli.
    Result<void> feel(const Stimulus& stimulus) const;

    /// A hit. It tells the agent who the attacker is only if it has that in view, and otherwise
    /// only the direction.
    Result<void> damage(float amount, EntityId attacker = {}) const;

    /// A bump or a tap on the shoulder, which gives it a track of the other.
    Result<void> touch(EntityId other) const;

    /// As on AgentContext.
    Result<void> set_feeling(const Feeling& feeling) const;
    Result<void> expect_change(EntityId object) const;

    /// Its level of detail, which is part of its state.
    Result<void> set_detail(const DetailLevel& level) const;

    /// The waypoints that lie ahead. On a grid they have no height.
    std::span<const glm::vec3> path() const;

    /// Why its latest failed walk failed.
    WalkFailure walk_failure() const;

    /// The shared field for its goal. It is null if there is none now, and on any level but a grid
    /// with no obstacles, doors or links.
    const FlowField* flow_field() const;

    /// What its path or its steering task asked for, before it gave way to walls and bodies.
    glm::vec3 preferred_velocity() const;

    /// What it knows of the grid. Null unless it has a learned map. The first call gives the agent
    /// a whole Grid, of five bytes a cell, and so belongs on the Simulation's own thread.
    const Grid* known_map() const;

    /// Seconds: the sum of its own dt.
    double now() const;

    /// A key outlasts a reload. If that has removed its value, it reads as T{}, and set() fails.
    template <class T>
    T get(Key<T> key) const {
        const Blackboard* values = blackboard();
        return values != nullptr && values->contains(key) ? values->get(key) : T{};
    }
    template <class T>
    Result<void> set(Key<T> key, const std::type_identity_t<T>& value) const {
        Blackboard* values = blackboard();
        if (values != nullptr && !values->contains(key)) {
            return Error::literal(ErrorCode::not_found,
                                  "its blackboard has no value with this key's name and type");
        }
        return values != nullptr ? values->set(key, value) : detail::stale_agent();
    }

    /// The host's own pointer, which tasks reach through AgentContext::host().
    template <class T>
    T* host() const {
        return static_cast<T*>(host_pointer());
    }
    Result<void> set_host(void* host) const;

    /// Offers an event to its next decision and, if it has coordination, keeps it as a message.
    /// It is an error if neither takes it.
    Result<void> send(const Event& event) const;

    /// Exits its running tasks, releases its claims and stands still.
    /// Its next decision starts at the root.
    Result<void> stop() const;

    /// Keeps each task's latest result and reason for explain(). This never changes a decision.
    Result<void> set_tracing(bool enabled) const;

    /// To use it, include <wits/decide/explanation.hpp>.
    Explanation explain() const;

    /// What it has dropped for lack of room. explain() lists the same.
    Overflows overflows() const;

    /// A hash of this agent's own state alone.
    std::uint64_t state_hash() const;

    friend bool operator==(const Agent&, const Agent&) = default;

private:
    friend struct detail::AgentAccess;
    Agent(detail::HandleAnchor& anchor, EntityId id);

    detail::SimulationState* simulation() const;
    detail::AgentState* state() const;
    Blackboard* blackboard() const;
    void* host_pointer() const;

    detail::HandleAnchor* anchor_ = nullptr; ///< Shared with its copies and the Simulation.
    EntityId id_;
};

} // namespace wits
