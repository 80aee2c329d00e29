#pragma once

#include <wits/agent/archetype.hpp>

#include <algorithm>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

namespace wits::detail {

/// The newest archetype of each name that a reload or a load has brought. A task may have captured
/// an older one, and spawns this in its place.
class LatestArchetypes {
public:
    explicit LatestArchetypes(std::pmr::memory_resource* memory) : archetypes_(memory) {}

    /// Null if there is none.
    const Archetype* find(std::string_view name) const {
        const auto found = std::find_if(archetypes_.begin(), archetypes_.end(),
                                        [&](const Archetype& each) { return each.name() == name; });
        return found != archetypes_.end() ? &*found : nullptr;
    }

    Archetype in_place_of(const Archetype& archetype) const {
        const Archetype* latest = find(archetype.name());
        return latest != nullptr ? *latest : archetype;
    }

    void add(const Archetype& archetype) {
        std::erase_if(archetypes_,
                      [&](const Archetype& each) { return each.name() == archetype.name(); });
        archetypes_.push_back(archetype);
    }

    std::span<const Archetype> all() const { return archetypes_; }
    void assign(std::span<const Archetype> all) { archetypes_.assign(all.begin(), all.end()); }

private:
    std::pmr::vector<Archetype> archetypes_;
};

} // namespace wits::detail
