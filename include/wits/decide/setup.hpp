#pragma once

#include <wits/core/blackboard.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/detail/mailbox.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace wits {

/// The lengths that a stock task takes its defaults from, so that none assumes a unit. Each is 0 if
/// the owner has no such faculty.
struct OwnerMeasures {
    float speed = 0;
    float sight_range = 0;
};

namespace detail {

/// What a decider's tasks ask of the agent that runs them, while it is built.
struct TaskWishes {
    std::vector<std::string> remembered; ///< Filters, for things that it should not forget.
    bool uses_stations = false;
    bool weighs_walks = false; ///< Whether a decider chooses among things by the walks to them.
};

} // namespace detail

/// What a decider is built against.
struct DeciderSettings {
    BlackboardLayout blackboard{}; ///< The keys that tasks may look up.
    std::vector<Tag> faculties{};  ///< What the context can do, such as "sight".
    /// Supplies the state of each Runner, and must outlive them.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// How many events may wait for a tick, up to 65,536. The first of each kind always fits.
    std::uint32_t queued_events = 8;
    OwnerMeasures measures{};
    detail::TaskWishes* wishes = nullptr; ///< @private
};

namespace detail {

/// What a TaskSetup knows of the place in the tree where its task is used.
struct TaskPlace {
    std::size_t child_count = 0;
    bool has_target = false;
};

} // namespace detail

/// Given to a task's `setup`, once for each place where the task is used, while its decider is
/// built. This is where a task checks its settings and resolves names.
class TaskSetup {
public:
    TaskSetup(const DeciderSettings& settings, TagNames& tag_names, detail::Mailbox& mailbox,
              detail::TaskPlace place)
        : settings_(settings), tag_names_(tag_names), mailbox_(mailbox), place_(place) {}

    const BlackboardLayout& blackboard() const { return settings_.blackboard; }
    const OwnerMeasures& measures() const { return settings_.measures; }
    std::size_t child_count() const { return place_.child_count; }

    /// Whether the task is in a utility option or a GOAP action that has `for_each`.
    bool has_target() const { return place_.has_target; }

    /// The tag for a name, which is kept for display and checked against the decider's others.
    Result<Tag> tag(std::string_view name) { return tag_names_.add(name); }

    /// Makes events of this kind reach Step::events(). The decider queues no others.
    Result<void> listen(std::string_view kind) {
        const Result<Tag> named = tag(kind);
        if (!named) {
            return named.error();
        }
        mailbox_.listen(*named);
        return {};
    }

    bool has(Tag faculty) const {
        const std::vector<Tag>& all = settings_.faculties;
        return std::find(all.begin(), all.end(), faculty) != all.end();
    }

    /// An error unless the context has this faculty.
    Result<void> require(std::string_view faculty) const {
        if (has(faculty)) {
            return {};
        }
        const std::string name(faculty);
        return Error(ErrorCode::invalid_value,
                     "needs " + name + "; add ." + name + "({...}) to the archetype");
    }

    /// An error unless the key is from this decider's blackboard.
    template <class T>
    Result<void> require(Key<T> key) const {
        if (blackboard().contains(key)) {
            return {};
        }
        return detail::invalid(
            "the key is not on the archetype's blackboard; pass its layout to .blackboard()");
    }

    /// @private
    detail::TaskWishes& wishes() {
        return settings_.wishes != nullptr ? *settings_.wishes : unheard_;
    }

private:
    detail::TaskWishes unheard_;
    const DeciderSettings& settings_;
    TagNames& tag_names_;
    detail::Mailbox& mailbox_;
    detail::TaskPlace place_;
};

} // namespace wits
