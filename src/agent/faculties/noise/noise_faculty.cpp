#include "agent/faculties/noise/noise_faculty.hpp"

#include "agent/archetype_data.hpp"

namespace wits {

ArchetypeBuilder& ArchetypeBuilder::noise(const Noise& settings) {
    description_->edit<detail::NoiseFaculty>().given = settings;
    return *this;
}

} // namespace wits
