#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/tag.hpp>

#include <array>

namespace wits::detail {

/// What an agent's tasks have shown that they care about, beyond what its archetype declares.
struct Interests {
    TagSet asked{}; ///< The first 16 other tags that they have put questions about.

    /// The thing that it walks to. If that is at rest, it stays so after the walk, for as long as a
    /// running task is aimed at it.
    EntityId pursued{};

    /// What it pursues and what its running tasks are aimed at, as of its latest decision. The
    /// unused ones are empty.
    std::array<EntityId, 4> targets{};

    void fields(Archive& archive) { archive(asked, pursued, targets); }
};

} // namespace wits::detail
