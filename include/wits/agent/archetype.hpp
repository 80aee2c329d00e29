#pragma once

#include <wits/agent/actions.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/coordination.hpp>
#include <wits/agent/movement.hpp>
#include <wits/core/blackboard.hpp>
#include <wits/core/budget.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/task.hpp>
#include <wits/memory/probes.hpp>
#include <wits/memory/settings.hpp>
#include <wits/mind/consequence.hpp>
#include <wits/mind/learning.hpp>
#include <wits/mind/lesson.hpp>
#include <wits/mind/motive.hpp>
#include <wits/sense/awareness.hpp>
#include <wits/sense/clue.hpp>
#include <wits/sense/hearing.hpp>
#include <wits/sense/noise.hpp>
#include <wits/sense/sight.hpp>
#include <wits/sense/smell.hpp>
#include <wits/sense/stimulus.hpp>
#include <wits/steer/avoidance.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wits {

class Species;
struct Squad;
struct Tactics;

using AgentTask = Task<AgentContext>;

/// How long an agent remembers, and the most that it does. It pays only for what it holds.
struct Memory {
    static constexpr std::uint32_t max_capacity = 4096;

    std::uint32_t tracks = 1024;
    float track_duration = 20; ///< Seconds after the last sighting.
    std::uint32_t sounds = 256;
    float sound_duration = 20; ///< Seconds after it was heard.

    Result<void> validate() const;
};

/// The most that an agent may send and be sent. Each is at most 65,536.
struct Capacities {
    std::uint32_t events = 256;   ///< Their own events, in one update.
    std::uint32_t requests = 256; ///< Sounds, messages, spawns and removals, between publishes.
    /// Events that wait for its next decision. The first of each kind always fits.
    std::uint32_t queued_events = 4096;
    std::uint32_t feelings = 8; ///< Those that are set at run time.

    /// The most events from its senses and memory that one update reports to the host, the first of
    /// each kind before all others. Its decider gets them all. It is at least 1.
    std::size_t sensed_events = unlimited;

    Result<void> validate() const;
};

namespace detail {

struct AgentAccess;
struct AgentState;
struct ArchetypeData;
struct ArchetypeDescription;

} // namespace detail

/// A validated, immutable kind of agent. Copies share one set of data, which agents and snapshots
/// keep alive. Any thread may read it.
class Archetype {
public:
    // With no move operations, an Archetype is never empty.
    Archetype(const Archetype&) = default;
    Archetype& operator=(const Archetype&) = default;
    ~Archetype() = default;

    const std::string& name() const;
    const std::optional<Sight>& sight() const;
    const std::optional<Hearing>& hearing() const;
    const std::optional<Movement>& movement() const;
    const std::optional<Probes>& probes() const;
    const std::optional<Talk>& talk() const;
    const std::optional<Tactics>& tactics() const; ///< Include <wits/agent/tactics.hpp> for it.
    const Species* species() const;                ///< Null if it has no motives.
    const BlackboardLayout& blackboard() const;

    /// Those that it was given, those of its tasks and instincts, and those of the built-in events.
    const TagNames& tag_names() const;

    /// Whether both came from the same build().
    friend bool operator==(const Archetype&, const Archetype&) = default;

private:
    friend class ArchetypeBuilder;
    friend struct detail::AgentState;
    explicit Archetype(std::shared_ptr<const detail::ArchetypeData> data)
        : data_(std::move(data)) {}

    std::shared_ptr<const detail::ArchetypeData> data_;
};

/// Describes a kind of agent. An agent has, and pays for, only the faculties named here. A builder
/// can be copied and changed to make a variant. It belongs to one thread at a time.
class ArchetypeBuilder {
public:
    ArchetypeBuilder() : ArchetypeBuilder("agent") {}
    explicit ArchetypeBuilder(std::string name);
    ArchetypeBuilder(const ArchetypeBuilder& other);
    ArchetypeBuilder& operator=(const ArchetypeBuilder& other);
    ~ArchetypeBuilder();

    ArchetypeBuilder& sight(const Sight& settings);
    ArchetypeBuilder& hearing(const Hearing& settings);
    /// Adds a further sense, such as smell().
    ArchetypeBuilder& sense(const Sense& extra);
    /// Lets it feel damage, touch and the game's own stimuli. See Agent::feel.
    ArchetypeBuilder& stimuli(const Stimuli& settings = {});
    ArchetypeBuilder& awareness(const Awareness& settings = {});
    ArchetypeBuilder& noise(const Noise& settings);
    /// Seconds for which a thing must be in view, or a sound must have come, before it is noticed.
    ArchetypeBuilder& reaction_time(float seconds);
    ArchetypeBuilder& feelings(std::vector<Feeling> rules);
    ArchetypeBuilder& forgetting(const Forgetting& settings = {});
    ArchetypeBuilder& prediction(const Prediction& settings);
    ArchetypeBuilder& belief(const Belief& settings);
    ArchetypeBuilder& probes(const Probes& settings);
    ArchetypeBuilder& talk(const Talk& settings);
    ArchetypeBuilder& radio(const Radio& settings = {});
    ArchetypeBuilder& motives(std::vector<Motive> list);
    ArchetypeBuilder& instincts(std::vector<Lesson> lessons);
    /// What its behaviors really do to its motives, so that the game need not apply that.
    ArchetypeBuilder& consequences(std::vector<Consequence> list);
    ArchetypeBuilder& learning(const Learning& settings = {});
    /// The names of the game's tags, so that explanations and lessons can show them.
    ArchetypeBuilder& tag_names(std::vector<std::string> names);
    ArchetypeBuilder& movement(const Movement& settings);
    ArchetypeBuilder& avoidance(const Avoidance& settings = {});
    ArchetypeBuilder& caution(const Caution& settings);
    ArchetypeBuilder& learned_map(const LearnedMap& settings = {});
    ArchetypeBuilder& coordination(const Coordination& settings = {});
    ArchetypeBuilder& actions(const Actions& settings = {});
    /// Its settings and its tasks are in <wits/agent/tactics.hpp>.
    ArchetypeBuilder& tactics();
    ArchetypeBuilder& tactics(const Tactics& settings);
    /// Its settings and its tasks are in <wits/agent/squad.hpp>.
    ArchetypeBuilder& squad();
    ArchetypeBuilder& squad(const Squad& settings);
    ArchetypeBuilder& memory(const Memory& settings);
    ArchetypeBuilder& capacities(const Capacities& settings);
    ArchetypeBuilder& blackboard(const BlackboardLayout& layout);

    /// The root task. It starts again whenever it has ended.
    ArchetypeBuilder& behavior(const AgentTask& root);

    /// @private
    template <class Other>
        requires(!std::is_void_v<Other>)
    ArchetypeBuilder& behavior(const Task<Other>& /*root*/) {
        static_assert(std::is_void_v<Other>, "an agent's tasks take wits::AgentContext&");
        return *this;
    }

    /// Seconds between decisions; 0 is every update. Agents take their turns at different times.
    ArchetypeBuilder& decision_interval(float seconds);

    /// An error names the archetype, and the setting or the task that is at fault.
    Result<Archetype> build() const;

private:
    friend struct detail::AgentAccess;

    std::unique_ptr<detail::ArchetypeDescription> description_; ///< Never null.
};

} // namespace wits
