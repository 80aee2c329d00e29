#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/decide/detail/task_tree.hpp>
#include <wits/mind/species.hpp>

#include <atomic>
#include <cstdint>
#include <memory>

namespace wits::detail {

struct ArchetypeData : ArchetypeDescription {
    explicit ArchetypeData(const ArchetypeDescription& description)
        : ArchetypeDescription(description) {}

    std::shared_ptr<const TaskTree> tree; ///< Null if there is no behavior.
    TagNames tag_names;
    std::optional<Species> species;

    /// What the first agent's stores took, so that later ones can take it in one block.
    mutable std::atomic<std::size_t> bytes_an_agent = 0;
};

} // namespace wits::detail
