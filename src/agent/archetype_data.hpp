#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/decide/detail/task_tree.hpp>

#include "agent/faculties/faculty.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace wits::detail {

/// What an ArchetypeBuilder has been told. Copies share their faculties until one is edited.
struct ArchetypeDescription {
    /// Null unless the archetype names the faculty.
    template <class F>
    const F* find() const {
        return static_cast<const F*>(by_slot[F::slot].get());
    }

    /// The same for the settings of a FacultyWith.
    template <class F>
    const auto* settings_of() const {
        const F* faculty = find<F>();
        return faculty != nullptr ? &faculty->settings() : nullptr;
    }

    template <class F>
    const auto& optional_settings_of() const {
        static const decltype(F::given) none;
        return find<F>() != nullptr ? find<F>()->given : none;
    }

    /// Adds the faculty if it is not there yet.
    template <class F>
    F& edit() {
        auto own = find<F>() != nullptr ? std::make_shared<F>(*find<F>()) : std::make_shared<F>();
        by_slot[F::slot] = own;
        steps_by_slot[F::slot] = steps_of<F>();
        return *own;
    }

    std::array<std::shared_ptr<const Faculty>, faculty_slots> by_slot;
    std::array<std::bitset<faculty_step_count>, faculty_slots> steps_by_slot;
    std::string name;
    std::vector<std::string> names; ///< Of the game's tags.
    Capacities capacities;
    BlackboardLayout blackboard;
    std::optional<AgentTask> behavior;
    float decision_interval = 0;
};

/// A built archetype, which never changes and which any thread may read.
struct ArchetypeData : ArchetypeDescription {
    explicit ArchetypeData(const ArchetypeDescription& description)
        : ArchetypeDescription(description) {}

    std::span<const Faculty* const> faculties_with(FacultyStep step) const {
        return by_step[static_cast<std::size_t>(step)];
    }

    std::array<std::vector<const Faculty*>, faculty_step_count> by_step;
    std::vector<const Faculty*> faculties; ///< Those that it names, in the order of faculty_list.
    std::shared_ptr<const TaskTree> tree;  ///< Null if there is no behavior.
    std::vector<Tag> provides;             ///< What a task may ask for with TaskSetup::require.
    /// The tags that its tasks and its faculties ask about, in order. Each faculty adds its own.
    std::vector<Tag> asks_about;
    OwnerMeasures measures;
    TaskWishes wishes;
    TagNames tag_names;

    /// What the first agent's States and stores took, so that later ones can take it in one block.
    mutable std::atomic<std::size_t> bytes_an_agent = 0;
};

} // namespace wits::detail
