#pragma once

#include <wits/memory/settings.hpp>

#include "agent/faculties/faculty.hpp"

namespace wits::detail {

/// Lets an agent send tracks and messages to its whole team, and receive them. What is on the air
/// belongs to the service, so it arrives even if its sender is gone by then.
class RadioFaculty final : public FacultyWith<Radio> {
public:
    static constexpr std::size_t slot = faculty_slot("radio");

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("radio");
    }
    void declare(ArchetypeData& archetype) const override;
};

} // namespace wits::detail
