#pragma once

#include <wits/core/detail/growth.hpp>
#include <wits/core/id.hpp>
#include <wits/core/tag.hpp>

#include <cstdint>
#include <span>

namespace wits::detail {

/// What matters to an observer now. A store that is full keeps these things before all others.
struct Concerns {
    std::span<const Tag> declared{};     ///< What its archetype asks about, in order.
    std::span<const Tag> asked{};        ///< What its tasks have asked about besides, in order.
    std::span<const EntityId> targets{}; ///< What its running tasks are aimed at.
};

} // namespace wits::detail
