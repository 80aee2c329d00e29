#include "agent/faculties/forgetting/forgetting_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"

namespace wits {

ArchetypeBuilder& ArchetypeBuilder::forgetting(const Forgetting& settings) {
    description_->edit<detail::ForgettingFaculty>().given = settings;
    return *this;
}

void AgentContext::recall(EntityId id) {
    auto* state = detail::state_for<detail::TracksFaculty>(*this);
    if (state != nullptr) {
        state->recall(id, now());
    }
}

Result<void> AgentContext::set_relevance(EntityId id, float relevance) {
    if (!math::is_positive(relevance) || find_track(id) == nullptr) {
        return detail::invalid("relevance must be above zero, and for something that it tracks");
    }
    detail::state_for<detail::TracksFaculty>(*this)->set_relevance(id, relevance);
    return {};
}

} // namespace wits
