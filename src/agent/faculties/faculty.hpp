#pragma once

#include <wits/core/detail/time.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>

#include "agent/faculties/faculty_list.hpp"

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace wits {
struct Entity;
struct Event;
struct Explanation;
struct LostState;
struct Track;
class World;
} // namespace wits

namespace wits::detail {

struct AgentState;
struct AgentUpdate;
struct ArchetypeData;
struct ArchetypeDescription;
class PartVisitor;
struct Publish;
struct Tick;

/// The updates under way of some agents of one archetype.
using Updates = std::span<AgentUpdate* const>;

/// Where an agent finds itself after a load or a reload.
struct Arrival {
    World& world;
    const Entity& body;
    bool is_on_other_level; ///< Whether the level may differ from the one that it was saved on.
    std::vector<LostState>& losses;
};

/// One thing that an archetype can name, such as sight. The object holds the settings, and is
/// shared by all agents of the archetype, on any thread. What changes is in each agent's state.
///
/// A faculty has `static constexpr std::size_t slot = faculty_slot("its name")` and, if agents keep
/// anything for it, a type `State`. It overrides the functions that it needs. The simulation calls
/// each for all of an archetype's faculties, in the order of faculty_list.
class Faculty {
public:
    virtual ~Faculty() = default;

    // Building an archetype.

    /// Checks its settings, and that the faculties which it needs are there.
    virtual Result<void> check(const ArchetypeDescription& archetype) const = 0;

    /// Says what tasks may require of it.
    virtual void declare(ArchetypeData& /*archetype*/) const {}

    /// Derives what depends on the built decider.
    virtual Result<void> complete(ArchetypeData& /*archetype*/) const { return {}; }

    // One agent, between its updates.

    /// Before a spawn or a reload: an error if it cannot work on this kind of level.
    virtual Result<void> check_level(const World& /*world*/) const { return {}; }

    /// Makes its State. A store of fixed size goes in AgentState::memory, and one that grows takes
    /// from AgentState::pool.
    virtual void add_to(AgentState& /*agent*/) const {}

    /// Lists its State for the hash, the snapshot, the save and the reload.
    virtual void list_parts(AgentState& /*agent*/, PartVisitor& /*parts*/) const {}

    /// Puts right what a load or a reload has left only partly carried over.
    virtual void settle(AgentState& /*agent*/, const Arrival& /*arrival*/) const {}

    /// The ids of entities that have come back are replaced, so two of its items may now be about
    /// the same entity.
    virtual void merge_duplicates(AgentState& /*agent*/) const {}

    /// Its tasks are about to exit for a reload, and most will enter again at the next decision.
    virtual void before_reload(AgentState& /*agent*/) const {}

    /// Undoes what the tasks asked for, since the decider has stopped.
    virtual void drop_orders(AgentState& /*agent*/) const {}

    /// Adds what it has decided to the explanation of the decider.
    virtual void explain(const AgentState& /*agent*/, Explanation& /*explanation*/) const {}

    /// Is offered a message. Returns whether it keeps it.
    virtual bool receive(AgentState& /*agent*/, const Event& /*message*/) const { return false; }

    /// Whether it holds something about this entity that matters more than most, so that events
    /// about that are the last to be dropped.
    virtual bool cares_about(const AgentState& /*agent*/, EntityId /*subject*/) const {
        return false;
    }

    /// Whether a thing at rest matters enough to be remembered for as long as there is room.
    virtual bool keeps_track(const AgentState& /*agent*/, const Track& /*track*/,
                             const World& /*world*/) const {
        return false;
    }

    /// The rays that it has put off for Budgets::rays, and casts once the budget allows.
    virtual std::size_t deferred_rays(const AgentState& /*agent*/) const { return 0; }
    virtual void cast_deferred_rays(AgentState& /*agent*/, Publish& /*publish*/) const {}

    /// When the next turn of one of its senses is due, on the agent's clock.
    virtual double next_sense_time(const AgentState& /*agent*/) const { return never; }

    /// After an update: whether its steps that are "for all" would do nothing until the agent next
    /// senses or decides. It is asked only of a faculty that has such a step.
    virtual bool can_idle(const AgentState& /*agent*/) const { return false; }

    /// Shortly before an update, it may start to load what that will need from AgentState::pool.
    virtual void prefetch_stores(const AgentState& /*agent*/) const {}

    // The steps of an update, in their order. Each gets the agents that take that step now. What
    // it does for one agent must not depend on the others, so that any grouping gives the same
    // bits.

    /// For one whose team may have changed, or how that regards the others.
    virtual void review_attitudes(AgentUpdate& /*update*/, const World& /*world*/) const {}

    /// For all, once their clocks have advanced.
    virtual void begin_update(Updates /*updates*/, const Tick& /*tick*/) const {}

    /// For those with a sensing turn or with chores. Only those with a turn may use their senses.
    virtual void sense(Updates /*updates*/, const Tick& /*tick*/) const {}

    /// For all: takes in where the host has put the body.
    virtual void observe_body(Updates /*updates*/, const Tick& /*tick*/) const {}

    /// These two are for those that decide in this update.
    virtual void before_decision(Updates /*updates*/, const Tick& /*tick*/) const {}
    virtual void after_decision(Updates /*updates*/, const Tick& /*tick*/) const {}

    /// For all: works out the intent.
    virtual void steer(Updates /*updates*/, const Tick& /*tick*/) const {}
};

/// The functions of a Faculty that updates call.
enum class FacultyStep : std::uint8_t {
    begin_update,
    next_sense_time,
    sense,
    observe_body,
    before_decision,
    after_decision,
    steer,
    can_idle,
    prefetch_stores,
};

inline constexpr std::size_t faculty_step_count = 9;

/// A bit for each of those that must be called for a faculty, which is those that it overrides.
template <class F>
std::bitset<faculty_step_count> steps_of() {
    const auto is_own = []<class Function, class Owner>(Function Owner::* /*member*/) {
        return std::is_same_v<Owner, Faculty> ? 0U : 1U;
    };
    const unsigned for_all =
        is_own(&F::begin_update) | is_own(&F::observe_body) | is_own(&F::steer);
    return is_own(&F::begin_update) | is_own(&F::next_sense_time) << 1U | is_own(&F::sense) << 2U |
           is_own(&F::observe_body) << 3U | is_own(&F::before_decision) << 4U |
           is_own(&F::after_decision) << 5U | is_own(&F::steer) << 6U | for_all << 7U |
           is_own(&F::prefetch_stores) << 8U;
}

/// A faculty that one struct of settings describes.
template <class Settings>
class FacultyWith : public Faculty {
public:
    const Settings& settings() const { return *given; }

    std::optional<Settings> given; ///< Never empty. It is an optional for Archetype's accessors.

protected:
    /// An error starts with `name`.
    Result<void> check_settings(const char* name) const {
        const Result<void> valid = settings().validate();
        return valid ? valid : valid.error().within(name);
    }
};

} // namespace wits::detail
