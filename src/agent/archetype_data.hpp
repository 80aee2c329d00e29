#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/decide/detail/task_tree.hpp>
#include <wits/mind/species.hpp>

#include <cstdint>
#include <memory>

namespace wits::detail {

struct ArchetypeData : ArchetypeDescription {
    std::shared_ptr<const TaskTree> tree; ///< Null if there is no behavior.
    TagNames tag_names;
    std::optional<Species> species;
};

} // namespace wits::detail
