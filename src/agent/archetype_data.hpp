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
        return *own;
    }

    std::array<std::shared_ptr<const Faculty>, faculty_slots> by_slot;
    std::string name;
    std::vector<std::string> names; ///< Of the game's tags.
    Capacities capacities;
    BlackboardLayout blackboard;
    std::optional<AgentTask> behavior;
    float decision_interval = 0;
};

/// The most events that an archetype's faculties can report. Each faculty adds its own.
struct EventCounts {
    std::size_t sensed = 0; ///< In the sense step of one update.
    std::size_t other = 0;  ///< In its other steps.
    std::size_t news = 0;   ///< From one piece of news between updates, such as a talk.
};

/// The first bytes of a faculty's State, which every update reads.
struct HotState {
    std::size_t slot;
    std::size_t bytes;
};

/// A built archetype, which never changes and which any thread may read.
struct ArchetypeData : ArchetypeDescription {
    /// The most events that are gathered on the stack, before Capacities::sensed_events are kept.
    static constexpr std::size_t most_events_on_stack = 384;

    explicit ArchetypeData(const ArchetypeDescription& description)
        : ArchetypeDescription(description) {}

    /// How many events of news may wait for an agent's next update.
    std::size_t most_waiting_news() const {
        const std::size_t usual =
            most_events.news > 0 ? std::max<std::size_t>(most_events.news, 8) : 0;
        return std::min(usual, capacities.sensed_events / 2 + capacities.sensed_events % 2);
    }

    std::size_t most_sensed_events() const { return most_events.sensed + most_waiting_news(); }

    /// Whether the senses report into a list on the stack, so that an agent needs room only for the
    /// events that it keeps.
    bool gathers_events_on_stack() const {
        return capacities.sensed_events < most_sensed_events() &&
               most_sensed_events() <= most_events_on_stack;
    }

    std::vector<const Faculty*> faculties; ///< Those that it names, in the order of faculty_list.
    std::shared_ptr<const TaskTree> tree;  ///< Null if there is no behavior.
    std::vector<Tag> provides;             ///< What a task may ask for with TaskSetup::require.
    EventCounts most_events;
    std::vector<HotState> hot_states; ///< They are loaded ahead of an update, for speed alone.
    TagNames tag_names;

    /// What the first agent's stores took, so that later ones can take it in one block.
    mutable std::atomic<std::size_t> bytes_an_agent = 0;
};

} // namespace wits::detail
