#pragma once

// Goal-oriented action planning, on your own context type or in an agent. There is nothing to link.
// To find a plan without carrying it out, see goap::Search.

#include <wits/core/detail/inside.hpp>
#include <wits/decide/decider.hpp>
#include <wits/decide/detail/decider_parts.hpp>
#include <wits/decide/goap/detail/planner_description.hpp>
#include <wits/decide/goap/detail/planner_node.hpp>
#include <wits/decide/goap/facts.hpp>
#include <wits/decide/goap/search.hpp>
#include <wits/decide/input.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// Facts, actions and goals are values: each call gives a changed copy.

namespace wits::goap {

/// Something that a planner knows, from fact() or kept_fact().
template <class Context>
class [[nodiscard]] Fact {
public:
    explicit Fact(detail::PlannerFact description) : description_(std::move(description)) {}

    template <class Other>
        requires(std::is_void_v<Other> && !std::is_void_v<Context>)
    Fact(const Fact<Other>& other) : description_(detail::inside(other)) {}

private:
    friend struct detail::Insider;

    const detail::PlannerFact& contents() const { return description_; }

    detail::PlannerFact description_;
};

/// A step that a planner may take, from action().
template <class Context>
class [[nodiscard]] Action {
public:
    explicit Action(detail::PlannerAction description) : description_(std::move(description)) {}

    template <class Other>
        requires(std::is_void_v<Other> && !std::is_void_v<Context>)
    Action(const Action<Other>& other) : description_(detail::inside(other)) {}

    template <class... Conditions>
    Action needs(const Conditions&... conditions) const {
        Action changed = *this;
        (changed.description_.model.needs.push_back(conditions), ...);
        return changed;
    }

    /// What holds once its task has succeeded.
    template <class... Effects>
    Action gives(const Effects&... effects) const {
        Action changed = *this;
        (changed.description_.model.effects.push_back(effects), ...);
        return changed;
    }

    /// 1 by default. It is a number, or else a source as for wits::input(), which is read at the
    /// start of each search. An infinite cost from a source bars the action.
    template <class Source>
    auto cost(const Source& source) const {
        detail::PlannerAction changed = description_;
        if constexpr (std::is_arithmetic_v<Source>) {
            changed.model.cost = static_cast<double>(source);
            changed.cost = {};
            return Action(std::move(changed));
        } else {
            const auto value = input("the cost of " + changed.model.name, source);
            changed.cost = detail::inside(value);
            return Action<detail::JointContext<Context, decltype(value)>>(std::move(changed));
        }
    }

    /// It is done on one of the things that `list(const Context&, TargetList&)` adds, the cheapest
    /// at the time. Its cost may then take the Target, and its task finds that in Step::target().
    /// In an agent, each second of the walk there costs 1 more.
    template <class Callable>
    auto for_each([[maybe_unused]] Callable list) const {
        detail::PlannerAction changed = description_;
        if constexpr (detail::is_targets_callback<Callable>()) {
            changed.targets =
                std::make_shared<const detail::CallableTargets<Callable>>(std::move(list));
            changed.hooks = detail::ContextHooks<detail::CallableContext<Callable>>::target_hooks();
        }
        return Action<detail::JointContext<Context, Callable>>(std::move(changed));
    }

    /// It is left out of plans, and cannot go on, while the condition, a Task or a lambda, fails.
    template <class Child>
    auto only_if(const Child& condition) const {
        detail::PlannerAction changed = description_;
        changed.guards.push_back(detail::labeled("only_if", condition));
        return Action<detail::JointContext<Context, Child>>(std::move(changed));
    }

private:
    friend struct detail::Insider;

    const detail::PlannerAction& contents() const { return description_; }

    detail::PlannerAction description_;
};

/// What a planner works toward, from goal().
template <class Context>
class [[nodiscard]] Goal {
public:
    explicit Goal(detail::PlannerGoal description) : description_(std::move(description)) {}

    template <class Other>
        requires(std::is_void_v<Other> && !std::is_void_v<Context>)
    Goal(const Goal<Other>& other) : description_(detail::inside(other)) {}

    /// 0 by default. The highest comes first and, of equals, the one declared first. It is a
    /// number, or else a source as for wits::input(), which is read on each tick.
    template <class Source>
    auto priority(const Source& source) const {
        detail::PlannerGoal changed = description_;
        if constexpr (std::is_arithmetic_v<Source>) {
            changed.priority = static_cast<double>(source);
            changed.varying_priority = {};
            return Goal(std::move(changed));
        } else {
            const auto value = input("the priority of " + changed.model.name, source);
            changed.varying_priority = detail::inside(value);
            return Goal<detail::JointContext<Context, decltype(value)>>(std::move(changed));
        }
    }

    /// It is ignored while the condition, a Task or a lambda, fails.
    template <class Child>
    auto only_if(const Child& condition) const {
        detail::PlannerGoal changed = description_;
        changed.guards.push_back(detail::labeled("only_if", condition));
        return Goal<detail::JointContext<Context, Child>>(std::move(changed));
    }

private:
    friend struct detail::Insider;

    const detail::PlannerGoal& contents() const { return description_; }

    detail::PlannerGoal description_;
};

} // namespace wits::goap

namespace wits::detail {

template <class Context>
struct ContextOfChild<goap::Fact<Context>> : std::type_identity<Context> {};
template <class Context>
struct ContextOfChild<goap::Action<Context>> : std::type_identity<Context> {};
template <class Context>
struct ContextOfChild<goap::Goal<Context>> : std::type_identity<Context> {};

} // namespace wits::detail

namespace wits::goap {

/// A fact that is read on each tick, from a source as for wits::input(). A bool makes it a boolean,
/// and any other number is rounded down to an integer.
template <class Source>
auto fact(const std::string& name, const Source& source) {
    const auto value = input(name, source);
    const bool is_boolean = detail::inside(value).source->is_boolean;
    return Fact<detail::JointContext<void, decltype(value)>>(detail::PlannerFact{
        {name, is_boolean ? FactType::boolean : FactType::integer}, detail::inside(value)});
}

/// A fact that the planner keeps itself. Only the effects of actions that succeed change it.
inline Fact<void> kept_fact(std::string name, bool initial = false) {
    return Fact<void>({.model = {std::move(name), FactType::boolean}, .initial = initial ? 1 : 0});
}
inline Fact<void> kept_fact(std::string name, std::int32_t initial) {
    return Fact<void>({.model = {std::move(name), FactType::integer}, .initial = initial});
}

/// `task`, a Task or a lambda, carries it out, and takes the action's name.
template <class Child>
auto action(std::string name, const Child& task) {
    return Action<detail::JointContext<void, Child>>(
        detail::PlannerAction{{std::move(name)}, detail::blueprint_of(task)});
}

template <class... Conditions>
Goal<void> goal(std::string name, const Conditions&... conditions) {
    return Goal<void>(detail::PlannerGoal{{std::move(name), {conditions...}}});
}

/// A task that pursues the most important goal that has a plan. It succeeds when no goal is unmet,
/// and fails when none of the unmet ones has a plan. A part is a Fact, an Action or a Goal, or a
/// std::vector of them.
template <class... Parts>
auto planner(const Settings& settings, const Parts&... parts) {
    detail::PlannerDescription description{settings};
    (detail::append_description(description, parts), ...);
    return Task<detail::JointContext<void, Parts...>>(
        detail::planner_blueprint(std::move(description)));
}

template <class... Parts>
auto planner(const Parts&... parts) {
    return planner(Settings{}, parts...);
}

} // namespace wits::goap
