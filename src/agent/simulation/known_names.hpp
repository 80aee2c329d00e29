#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/mind/detail/tag_words.hpp>
#include <wits/world/world.hpp>

#include <algorithm>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace wits::detail {

/// Every name of a tag that the game has given to one simulation: to its world, or to the archetype
/// of any agent. It is for display alone, and is not state.
class KnownNames final : public FurtherNames {
public:
    KnownNames(const World& world, std::pmr::memory_resource* memory)
        : world_(world), archetypes_(memory) {}

    /// It takes the place of one with the same name.
    void add(const Archetype& archetype) {
        const auto namesake =
            std::find_if(archetypes_.begin(), archetypes_.end(), [&](const Archetype& each) {
                return each == archetype || each.name() == archetype.name();
            });
        if (namesake == archetypes_.end()) {
            archetypes_.push_back(archetype);
        } else {
            *namesake = archetype;
        }
    }

    std::string_view name_of(Tag tag) const override {
        std::string_view name = world_.tag_names().name_of(tag);
        for (const Archetype& archetype : archetypes_) {
            name = name.empty() ? archetype.tag_names().name_of(tag) : name;
        }
        return name;
    }

private:
    const World& world_;
    std::pmr::vector<Archetype> archetypes_;
};

} // namespace wits::detail
