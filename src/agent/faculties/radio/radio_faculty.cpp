#include "agent/faculties/radio/radio_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"

namespace wits {
namespace detail {
namespace {

Result<void> post_on_radio(const AgentContext& self, Request request) {
    AgentState& agent = AgentAccess::state_of(self);
    const Radio* radio = agent.data().settings_of<RadioFaculty>();
    if (radio == nullptr) {
        return invalid("needs radio; add .radio() to the archetype");
    }
    if (self.body().team == 0) {
        return invalid("a radio reaches the agent's team, and it has none; set Entity::team");
    }
    request.amount = radio->delay;
    request.entity.team = self.body().team;
    return agent.post(request);
}

} // namespace

void RadioFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("radio");
}

} // namespace detail

Result<void> Radio::validate() const {
    return math::is_non_negative(delay) ? Result<void>()
                                        : detail::invalid("delay cannot be negative or NaN");
}

ArchetypeBuilder& ArchetypeBuilder::radio(const Radio& settings) {
    description_->edit<detail::RadioFaculty>().given = settings;
    description_->edit<detail::TracksFaculty>();
    return *this;
}

Result<void> AgentContext::radio_report(EntityId about) {
    if (find_track(about) == nullptr) {
        return detail::invalid("it can report only what it tracks");
    }
    return detail::post_on_radio(*this,
                                 {.kind = detail::Request::Kind::radio_report, .target = about});
}

Result<void> AgentContext::radio(const Event& message) {
    const Result<void> valid = detail::validate(message);
    return valid ? detail::post_on_radio(
                       *this, {.kind = detail::Request::Kind::radio_message, .message = message})
                 : valid;
}

} // namespace wits
