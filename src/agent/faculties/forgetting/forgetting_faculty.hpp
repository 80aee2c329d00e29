#pragma once

#include <wits/memory/settings.hpp>

#include "agent/archetype_data.hpp"
#include "memory/importance.hpp"

namespace wits::detail {

/// Makes important tracks last longer than others. The tracks themselves hold its state.
class ForgettingFaculty final : public FacultyWith<Forgetting> {
public:
    static constexpr std::size_t slot = faculty_slot("forgetting");

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("forgetting");
    }

    void declare(ArchetypeData& archetype) const override {
        for (const Forgetting::Interest& interest : settings().interests) {
            if (interest.importance > 1) {
                archetype.asks_about.push_back(interest.tag);
            }
        }
    }
};

/// The importance of a new track. Without Forgetting all have 1.
inline float importance_for(const ArchetypeData& archetype, Emotion emotion, const TagSet& tags) {
    const Forgetting* forgetting = archetype.settings_of<ForgettingFaculty>();
    return forgetting != nullptr ? track_importance(*forgetting, emotion, tags) : 1;
}

} // namespace wits::detail
