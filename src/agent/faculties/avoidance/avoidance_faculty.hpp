#pragma once

#include <wits/steer/avoidance.hpp>

#include "agent/faculties/faculty.hpp"

namespace wits::detail {

/// Makes an agent give way to other bodies. The CrowdService gathers them, and the Avoider in the
/// agent's Navigator picks the velocity.
class AvoidanceFaculty final : public FacultyWith<Avoidance> {
public:
    static constexpr std::size_t slot = faculty_slot("avoidance");

    Result<void> check(const ArchetypeDescription& archetype) const override;
};

} // namespace wits::detail
