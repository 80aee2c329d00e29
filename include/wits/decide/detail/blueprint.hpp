#pragma once

#include <wits/core/detail/inside.hpp>
#include <wits/decide/concepts.hpp>
#include <wits/decide/detail/task_node.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace wits {
template <class Context>
class Task;
}

namespace wits::detail {

/// Limits on one decider, counting a reused subtree each time that it is used.
inline constexpr std::size_t max_task_count = 1'000'000;
inline constexpr std::size_t max_task_depth = 256;

/// Names a place in a file too, if there is one.
inline Error from_origin(const Error& error, const std::string& origin) {
    return origin.empty() ? error : error.within(origin);
}

struct Blueprint;
using BlueprintPointer = std::shared_ptr<const Blueprint>;
using BlueprintList = std::vector<BlueprintPointer>;

/// A task before it is built. Subtrees are shared, not copied.
struct Blueprint {
    std::string name;
    std::shared_ptr<const Node> prototype;
    BlueprintList children;
    std::size_t count = 1;
    std::size_t depth = 1;
    bool holds_target = false; ///< Whether its parent gives it a Target.
    std::string origin{};      ///< Its place in a file, for errors.

    bool is_too_large() const { return count > max_task_count || depth > max_task_depth; }
};

inline BlueprintPointer make_blueprint(std::string name, std::shared_ptr<const Node> prototype,
                                       BlueprintList children) {
    Blueprint made{std::move(name), std::move(prototype), std::move(children)};
    for (const auto& child : made.children) {
        made.count = std::min<std::size_t>(made.count + child->count, max_task_count + 1);
        made.depth = std::max<std::size_t>(made.depth, child->depth + 1);
    }
    if (made.is_too_large()) {
        made.children.clear(); // It can never be built, and freeing it must not recurse for long.
    }
    return std::make_shared<const Blueprint>(std::move(made));
}

inline BlueprintPointer renamed(Blueprint blueprint, std::string name) {
    blueprint.name = std::move(name);
    return std::make_shared<const Blueprint>(std::move(blueprint));
}

template <class T>
inline constexpr bool is_task = false;
template <class Context>
inline constexpr bool is_task<Task<Context>> = true;

template <class Child>
struct ContextOfChild : ContextOfCallable<Child> {};
template <class Context>
struct ContextOfChild<Task<Context>> : std::type_identity<Context> {};
template <class Item>
struct ContextOfChild<std::vector<Item>> : ContextOfChild<Item> {};

/// The one context among these that is not void.
template <class... Contexts>
struct CommonContext : std::type_identity<void> {};
template <class First, class... Rest>
struct CommonContext<First, Rest...> {
    using Others = typename CommonContext<Rest...>::type;
    static_assert(std::is_void_v<First> || std::is_void_v<Others> || std::is_same_v<First, Others>,
                  "all tasks of one decider must take the same context type");
    using type = std::conditional_t<std::is_void_v<First>, Others, First>;
};

/// The context of something that works on `Own` and has these children.
template <class Own, class... Children>
using JointContext =
    typename CommonContext<Own, typename ContextOfChild<std::decay_t<Children>>::type...>::type;

template <class Context>
BlueprintPointer blueprint_of(const Task<Context>& task) {
    return inside(task);
}

template <class Callable>
constexpr bool returns_bool() {
    if constexpr (TaskCallback<Callable>) {
        return std::is_same_v<typename LambdaNode<Callable>::Returned, bool>;
    }
    return false;
}

template <class Callable>
BlueprintPointer lambda_blueprint(std::string name, [[maybe_unused]] Callable callable) {
    std::shared_ptr<const Node> node;
    if constexpr (is_task_callback<Callable>()) {
        node = std::make_shared<const LambdaNode<Callable>>(std::move(callable));
    }
    return make_blueprint(std::move(name), std::move(node), {});
}

template <class Callable>
BlueprintPointer blueprint_of(const Callable& callable) {
    using Stored = std::decay_t<Callable>;
    return lambda_blueprint<Stored>(returns_bool<Stored>() ? "condition" : "action", callable);
}

template <class Child>
void append_child(BlueprintList& list, const Child& child) {
    list.push_back(blueprint_of(child));
}

template <class Context>
void append_child(BlueprintList& list, const std::vector<Task<Context>>& children) {
    for (const Task<Context>& child : children) {
        list.push_back(inside(child));
    }
}

template <class OwnContext, class... Children>
auto make_parent(std::string name, std::shared_ptr<const Node> node, const Children&... children) {
    using Context = JointContext<OwnContext, Children...>;
    BlueprintList list;
    (append_child(list, children), ...);
    return Task<Context>(make_blueprint(std::move(name), std::move(node), std::move(list)));
}

} // namespace wits::detail
