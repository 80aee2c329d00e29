#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/coordination.hpp>
#include <wits/core/blackboard.hpp>
#include <wits/decide/input.hpp>
#include <wits/decide/target.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wits {

using AgentInput = Input<AgentContext>;

namespace detail {

/// The source behind inputs::value().
template <class T>
struct ReadsKey {
    Key<T> key;

    Result<void> setup(TaskSetup& setup) const { return setup.require(key); }
    T operator()(const AgentContext& self) const { return self.get(key); }
};

/// The target list behind inputs::each_in_sight().
struct ListsVisible {
    std::string name;
    Filter filter = name;

    Result<void> setup(TaskSetup& setup) const;
    void operator()(const AgentContext& self, TargetList& targets) const;
};

/// The target list behind inputs::each_remembered().
struct ListsRemembered {
    std::string name;
    Filter filter = name;

    Result<void> setup(TaskSetup& setup) const;
    void ask_to_remember(TaskWishes& wishes) const { wishes.remembered.push_back(name); }
    void operator()(const AgentContext& self, TargetList& targets) const;
};

/// The target list behind inputs::each_unclaimed().
struct ListsUnclaimed {
    ListsRemembered remembered;

    Result<void> setup(TaskSetup& setup) const;
    void ask_to_remember(TaskWishes& wishes) const { remembered.ask_to_remember(wishes); }
    void operator()(const AgentContext& self, TargetList& targets) const;
};

} // namespace detail

/// The stock inputs, which read what the agent believes. Each tag is the text of a Filter, so it
/// may name a side, and an empty one matches everything.
namespace inputs {

/// Whether something with the tag is in sight.
AgentInput in_sight(std::string_view tag = {});
AgentInput count_in_sight(std::string_view tag = {});

/// To the nearest thing in sight with the tag. It is infinite if there is none.
AgentInput distance_to(std::string_view tag = {});

/// To where the Target was last seen. It is infinite if the agent does not remember it.
AgentInput distance_to_target();

// Seconds since the latest such thing that it remembers. They are infinite if there is none.
AgentInput time_since_seen(std::string_view tag = {}); ///< It is 0 while one is in sight.
AgentInput time_since_target_seen();
AgentInput time_since_heard(std::string_view tag = {});
AgentInput time_since_felt(std::string_view kind = {});

/// The Compass direction to the nearest thing in sight with the tag, or -1.
AgentInput direction_to(std::string_view tag = {});

/// Its highest awareness of something with the tag that it tracks, from 0 to 1.
AgentInput awareness_of(std::string_view tag = {});

/// Of the place where it stands: 1 if positive, -1 if negative, and otherwise 0.
AgentInput mood();

/// How many of the rising edges another input has reached.
AgentInput bucket(const AgentInput& value, std::vector<float> edges);

/// Whether another input is at least this high. It makes a GOAP fact of a motive.
AgentInput reaches(const AgentInput& value, float threshold);

/// The level of a motive, from -1 to 1.
AgentInput motive(std::string_view name);

/// The reward for bringing that motive down to 0, which suits a goal's priority.
AgentInput urgency(std::string_view name);

/// The reward that its mind expects from a behavior on the Target.
AgentInput appeal(std::string_view behavior);

/// Whether it has a message of this kind.
AgentInput has_message(std::string_view kind = {});
AgentInput holds(Claim claim);

/// Whether the agent holds the claim, or would get it if it asked.
AgentInput is_free(Claim claim);

/// A number, a bool or an enum on the blackboard.
template <class T>
AgentInput value(std::string name, Key<T> key) {
    return input(std::move(name), detail::ReadsKey<T>{key});
}

/// For `for_each`: everything in sight with the tag. The one that the agent walks to stays in
/// the list out of sight, until it finds that gone.
inline auto each_in_sight(std::string_view tag = {}) {
    return detail::ListsVisible{std::string(tag)};
}

/// The same for all in its tracks and probes that it has not searched for or found gone.
inline auto each_remembered(std::string_view tag = {}) {
    return detail::ListsRemembered{std::string(tag)};
}

/// The same, without those that another agent has claimed.
inline auto each_unclaimed(std::string_view tag = {}) {
    return detail::ListsUnclaimed{each_remembered(tag)};
}

} // namespace inputs
} // namespace wits
