#include "agent/faculties/avoidance/avoidance_faculty.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/task_support.hpp"

namespace wits {
namespace detail {

Result<void> AvoidanceFaculty::check(const ArchetypeDescription& archetype) const {
    return first_error({require_movement(archetype), check_settings("avoidance")});
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::avoidance(const Avoidance& settings) {
    description_->edit<detail::AvoidanceFaculty>().given = settings;
    return *this;
}

} // namespace wits
