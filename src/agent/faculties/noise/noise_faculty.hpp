#pragma once

#include <wits/sense/noise.hpp>

#include "agent/faculties/faculty.hpp"

namespace wits::detail {

/// Errors in what an agent sees and hears. Those senses apply them, from the agent's noise_seed.
class NoiseFaculty final : public FacultyWith<Noise> {
public:
    static constexpr std::size_t slot = faculty_slot("noise");

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("noise");
    }
};

} // namespace wits::detail
