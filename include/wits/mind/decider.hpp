#pragma once

// The decider that does whatever a Mind expects the most from. There is nothing to link.

#include <wits/core/detail/inside.hpp>
#include <wits/decide/decider.hpp>
#include <wits/decide/detail/decider_parts.hpp>
#include <wits/decide/goap.hpp>
#include <wits/mind/detail/decider_description.hpp>
#include <wits/mind/detail/mind_node.hpp>
#include <wits/mind/mind.hpp>
#include <wits/mind/thing.hpp>

#include <concepts>
#include <string>
#include <type_traits>
#include <utility>

namespace wits::mind {

/// What the decider needs of its context. AgentContext has both.
template <class Context>
concept HasMind = requires(Context& context, const Context& seen, ThingList& things) {
    { context.mind() } -> std::same_as<Mind&>;
    seen.list_things(things);
};

/// Something that can be tried on anything. It is a value: each call gives a changed copy.
template <class Context>
class [[nodiscard]] Behavior {
public:
    explicit Behavior(detail::BehaviorDescription description)
        : description_(std::move(description)) {}

    template <class Other>
        requires(std::is_void_v<Other> && !std::is_void_v<Context>)
    Behavior(const Behavior<Other>& other) : description_(detail::inside(other)) {}

    /// Only on things that have all these tags.
    Behavior on(const TagSet& tags) const { return with(&Description::only_on, tags); }
    Behavior on_self() const { return with(&Description::object, detail::BehaviorObject::self); }
    Behavior on_nothing() const {
        return with(&Description::object, detail::BehaviorObject::nothing);
    }

    /// The effort, as a reward that is given up.
    Behavior cost(float effort) const { return with(&Description::cost, effort); }

    /// The mind reflects while it does this.
    Behavior restful() const { return with(&Description::is_restful, true); }

    /// Where these do not hold, other behaviors are planned first.
    template <class... Conditions>
    Behavior needs(const Conditions&... conditions) const {
        Behavior changed = *this;
        (changed.description_.needs.push_back(conditions), ...);
        return changed;
    }

    /// What holds once it has succeeded.
    template <class... Effects>
    Behavior gives(const Effects&... effects) const {
        Behavior changed = *this;
        (changed.description_.effects.push_back(effects), ...);
        return changed;
    }

    /// It brings about a thing with these tags, so it is also worth the best use of that.
    Behavior yields(const TagSet& tags) const { return with(&Description::yields, tags); }

private:
    friend struct detail::Insider;

    const detail::BehaviorDescription& contents() const { return description_; }

    using Description = detail::BehaviorDescription;

    template <class Field, class Value>
    Behavior with(Field Description::* field, const Value& value) const {
        Behavior changed = *this;
        changed.description_.*field = value;
        return changed;
    }

    Description description_;
};

} // namespace wits::mind

namespace wits::detail {

/// A part of a mind's decider that has no settings.
template <class Context, class Description>
struct MindPart {
    Description described;
    const Description& contents() const { return described; }
};

template <class Context>
MindAccess access_to() {
    return {[](void* context) -> Mind& { return static_cast<Context*>(context)->mind(); },
            [](const void* context, mind::ThingList& things) {
                static_cast<const Context*>(context)->list_things(things);
            },
            &ContextHooks<Context>::choose_offer, ContextHooks<Context>::has_faculties};
}

template <class Context>
struct ContextOfChild<mind::Behavior<Context>> : std::type_identity<Context> {};
template <class Context, class Description>
struct ContextOfChild<MindPart<Context, Description>> : std::type_identity<Context> {};

} // namespace wits::detail

namespace wits::mind {

/// `task`, a Task or a lambda, finds the thing in Step::target(). It should succeed whenever it was
/// carried out, even to no effect. Behaviors with the same name share their knowledge.
template <class Child>
auto behavior(std::string name, const Child& task) {
    return Behavior<detail::JointContext<void, Child>>(
        detail::BehaviorDescription{std::move(name), detail::blueprint_of(task)});
}

/// Whatever behaviors the stations that it knows of offer. `task` is tasks::use_station(), or has
/// that in it.
template <class Child>
auto stations(const Child& task) {
    return Behavior<detail::JointContext<void, Child>>(
        detail::BehaviorDescription{.name = "stations",
                                    .task = detail::blueprint_of(task),
                                    .object = detail::BehaviorObject::station});
}

/// The task that goes to Step::target() before a behavior on a thing.
template <class Child>
auto approach(const Child& task) {
    using Part = detail::MindPart<detail::JointContext<void, Child>, detail::RoleDescription>;
    return Part{{false, detail::blueprint_of(task)}};
}

/// The task that looks for new things, when nothing known would relieve a need.
template <class Child>
auto explore(const Child& task) {
    using Part = detail::MindPart<detail::JointContext<void, Child>, detail::RoleDescription>;
    return Part{{true, detail::blueprint_of(task)}};
}

/// Nothing can be done to the things behind it unless the conditions hold. `is_behind` is a source
/// as for wits::input() that takes the thing's Target. A thing is behind the first that claims it.
template <class Source, class... Conditions>
auto barrier(const std::string& name, const Source& is_behind, const Conditions&... conditions) {
    const auto test = input(name, is_behind);
    using Context = detail::JointContext<void, decltype(test)>;
    return detail::MindPart<Context, detail::BarrierDescription>{
        {detail::inside(test), {conditions...}}};
}

/// A task that does the best behavior on the best thing, learns from it, and succeeds. It fails if
/// nothing is better than idling. A part is from one of the functions above or a goap::Fact, or a
/// std::vector of them.
template <class... Parts>
auto decider(const Settings& settings, const Parts&... parts) {
    using Context = detail::JointContext<void, Parts...>;
    static_assert(HasMind<Context>, "one of the tasks must take a context that has "
                                    "`Mind& mind()` and `list_things(ThingList&) const`");
    detail::MindDescription description{settings, detail::access_to<Context>()};
    (detail::append_description(description, parts), ...);
    return Task<Context>(detail::mind_blueprint(std::move(description)));
}

template <class... Parts>
auto decider(const Parts&... parts) {
    return decider(Settings{}, parts...);
}

} // namespace wits::mind
