#pragma once

#include <wits/agent/coordination.hpp>
#include <wits/agent/movement.hpp>
#include <wits/core/blackboard.hpp>
#include <wits/core/event.hpp>
#include <wits/core/ground.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/detail/context_hooks.hpp>
#include <wits/memory/probes.hpp>
#include <wits/memory/sounds.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/awareness.hpp>
#include <wits/sense/clue.hpp>
#include <wits/sense/filter.hpp>
#include <wits/sense/stimulus.hpp>
#include <wits/world/entity.hpp>

#include <optional>
#include <span>

namespace wits {

class Archetype;
class Mind;
class PositionQuery;
struct PositionAnswer;
struct QueryFocus;
struct SquadView;

namespace mind {
class ThingList;
} // namespace mind

namespace detail {
struct AgentAccess;
class Decision;
} // namespace detail

/// Where and when an agent last knew something to be.
struct LastSeen {
    EntityId id{};
    glm::vec3 position{0};
    double time = 0;
};

/// Which lost target an agent has a Belief about, and where to look for it next.
struct BeliefSummary {
    EntityId subject{};
    std::optional<glm::vec3> best_spot{}; ///< Empty once it has looked everywhere.
};

/// All that an agent's tasks know and can do. It holds the agent's own state and nothing else, so
/// there is no route from it to the World or to another agent. Valid only during a task's call.
class AgentContext {
public:
    explicit AgentContext(detail::Decision& decision) : decision_(decision) {}
    AgentContext(const AgentContext&) = delete;
    AgentContext& operator=(const AgentContext&) = delete;
    ~AgentContext() = default;

    EntityId id() const;
    const Archetype& archetype() const;
    UpAxis up() const;

    /// Seconds: the sum of its own dt.
    double now() const;

    /// The agent's own body, as of the last publish.
    const Entity& body() const;

    /// The pointer that the host gave to Simulation::spawn.
    template <class T>
    T* host() const {
        return static_cast<T*>(host_pointer());
    }

    template <class T>
    T get(Key<T> key) const {
        return blackboard().get(key);
    }
    template <class T>
    Result<void> set(Key<T> key, const std::type_identity_t<T>& value) {
        return blackboard().set(key, value);
    }

    // In these, an empty Filter matches everything. What they ask about stays longest in a full
    // memory.

    std::span<const Track> tracks() const;
    const Track* find_track(EntityId id) const;
    /// The nearest entity in sight that matches, or null.
    const Track* nearest_visible(Filter filter = {}) const;
    /// Of those out of sight and not yet searched for, the one seen last, or null.
    const Track* latest_lost(Filter filter = {}) const;
    /// The same, of those that it is only suspicious of.
    const Track* latest_suspect(Filter filter = {}) const;
    /// The nearest that has all the tags, in sight or not, or null.
    const Track* nearest_known(const TagSet& tags) const;
    void mark_searched(EntityId id);

    // With Forgetting, these two make a track last longer.
    void recall(EntityId id);
    Result<void> set_relevance(EntityId id, float relevance);

    /// Without Awareness, it is alert to all that it sees. An ally raises no awareness.
    Focus focus_on(EntityId id) const;
    /// From 0 to 1: its highest awareness. It is 1 while damage is unanswered, and at least 0.5
    /// while a change, or a sound or stimulus that is not an ally's, is unexplained.
    float alertness() const;

    /// Replaces the rule with the same subject, for this agent alone.
    Result<void> set_feeling(const Feeling& feeling);

    /// Where it expects the target to be, `seconds` from now.
    Forecast predict(const Track& track, float seconds = 0) const;
    /// Where something that leaves its position now at `speed` would meet the target, if that is
    /// within `horizon` seconds.
    std::optional<Interception> aim(const Track& track, float speed, float horizon = 10) const;
    /// Empty unless it has a belief about a lost target.
    std::optional<BeliefSummary> belief_summary() const;

    /// What a further sense found at its last use, or null.
    const Clue* clue(Tag sense) const;
    void mark_followed(Tag sense);

    std::span<const RememberedObject> remembered_objects() const;
    std::span<const Change> changes() const;
    /// The oldest alarming one, or else the oldest, or null.
    const Change* unexplained_change() const;
    void mark_explained(const Change& change);
    /// Takes what happens to an object in the next two seconds as its own doing.
    void expect_change(EntityId object);
    Emotion mood_at(glm::vec3 point) const;
    /// The latest among its tracks and its probes' objects, leaving out what it has found missing.
    std::optional<LastSeen> last_seen(Filter filter) const;
    std::optional<LastSeen> last_seen(EntityId thing) const;

    /// The archetype must have motives. To use it, include <wits/mind/mind.hpp>.
    Mind& mind();
    const Mind& mind() const;
    /// Itself, and all that it remembers and has not found gone.
    void list_things(mind::ThingList& things) const;

    std::span<const HeardSound> sounds() const;
    /// The newest sound that matches and is not yet investigated, or null.
    const HeardSound* latest_sound(Filter filter = {}) const;
    void mark_investigated(Filter filter = {});
    /// The same for only those within a radius of a place.
    void mark_investigated(Filter filter, glm::vec3 place, float radius);

    /// Oldest first.
    std::span<const FeltStimulus> stimuli() const;
    /// The newest of this kind that is not yet answered, or null.
    const FeltStimulus* latest_stimulus(Filter kind = {}) const;
    /// Marks it, and the others of its kind from the same source or direction.
    void mark_answered(const FeltStimulus& stimulus);

    /// Oldest first.
    std::span<const Message> messages() const;
    /// The oldest message of this kind, or null.
    const Message* find_message(Tag kind = {}) const;
    /// The same, but it is removed.
    std::optional<Event> take_message(Tag kind = {});

    /// Joins the line for a claim, unless it is in it already. It stays there until release(), or
    /// until the agent is stopped or removed.
    ClaimStatus claim(Claim wanted);
    void release(Claim held);
    bool holds(Claim wanted) const;
    /// Whether it holds the claim, or there was room for one more holder at the last publish.
    bool is_free(Claim wanted) const;
    /// Null if it is not in that line.
    const ClaimTicket* find_claim(Claim wanted) const;

    /// To use it, include <wits/agent/squad.hpp>.
    SquadView squad() const;

    // These ask the level, and need tactics. They share Budgets::queries. When that has run out
    // they give no answer, and the agent decides again as soon as it has more.

    /// Runs a query from what the agent believes. To use it, include <wits/agent/tactics.hpp>.
    PositionAnswer find_position(const PositionQuery& query) const;
    PositionAnswer find_position(const PositionQuery& query, const QueryFocus& focus) const;
    /// Whether nothing in the level blocks the line.
    std::optional<bool> line_of_sight(glm::vec3 from, glm::vec3 to) const;
    /// Of its shortest walk to a point. It is infinite if there is none within `most`, which by
    /// default is three times the straight distance and 32 steps more.
    std::optional<float> path_length(glm::vec3 to, float most = 0) const;

    // An order to move or to face holds until the next decision. A running task gives it again on
    // each tick, so a task that ends or is interrupted has nothing to undo.

    MoveStatus move_to(glm::vec3 goal, const MoveOptions& options = {});
    /// As move_to(), toward a thing that may be moving. The agent keeps up its speed, and has also
    /// arrived when the two bodies touch. Standing beneath the thing is not enough. It looks at the
    /// thing, and does not forget it on the way.
    MoveStatus pursue(const Track& target, const MoveOptions& options = {});
    /// Why the latest of these failed.
    WalkFailure walk_failure() const;
    /// The link that the agent is crossing. No order takes effect until it is across.
    std::optional<Link> link() const;
    /// In place of a goal: a velocity, as from the functions in wits::steer. The agent speeds up to
    /// it, turns away from the walls that it would reach within `lookahead` seconds, and slides
    /// along those that it touches.
    Result<void> steer(glm::vec3 velocity, float lookahead = 0.5F);
    /// Without this, the agent faces where it walks. A walker stays upright, and its gaze takes the
    /// pitch. A direction with no length or a NaN is ignored.
    void face(glm::vec3 direction);
    /// Turns its gaze, within Sight::gaze, wherever it walks. One that stands turns its body as far
    /// as it must. Without this, it looks where it faces.
    void look_at(glm::vec3 point);
    void look_at(const Track& target);
    /// Where its eyes pointed when it sensed in this update.
    glm::vec3 gaze() const;

    /// Adds to Agent::events(). Up to Capacities::events an update.
    Result<void> emit(const Event& event);

    // These wait in the agent's outbox, up to Capacities::requests, and happen at the next publish.

    /// A sound where the agent stands.
    Result<void> emit_sound(const TagSet& tags, float loudness = 1, bool reveals_maker = false);
    /// A message, which the receiver gets as from Agent::send. One to a stale id is dropped.
    Result<void> send(EntityId receiver, const Event& event);
    /// The same to every other agent of its team within the radius, whatever lies between.
    Result<void> broadcast(const Event& event, float radius);
    /// Shares its tracks and probes, if the listener has Talk too and is then within range.
    Result<void> talk_to(EntityId listener);
    /// Passes one track to its team, after Radio::delay.
    Result<void> radio_report(EntityId about);
    /// The same for a message.
    Result<void> radio(const Event& message);
    Result<void> request_spawn(const Archetype& archetype, const Entity& entity,
                               void* host = nullptr);
    Result<void> request_removal(EntityId id);

private:
    friend struct detail::AgentAccess;
    friend struct detail::ContextHooks<AgentContext>;

    void* host_pointer() const;
    Blackboard& blackboard() const;

    detail::Decision& decision_;
};

/// Lets a decision take back the orders of a task that it then interrupts.
template <>
struct detail::ContextHooks<AgentContext> {
    static constexpr bool has_faculties = true;

    class Call {
    public:
        Call(void* context, const void* task);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

    private:
        Decision& decision_;
        const void* outer_task_;
    };

    static void interrupted(void* context, const void* task);
    static TargetHooks target_hooks();
    static void choose_offer(void* context, Tag behavior);

private:
    static Decision& decision_of(void* context) {
        return static_cast<AgentContext*>(context)->decision_;
    }
};

} // namespace wits
