#include "agent/faculties/actions/actions_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"

namespace wits {
namespace detail {

void ActionsFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("actions");
}

void ActionsFaculty::add_to(AgentState& agent) const {
    agent.states.add<ActionsFaculty>(agent.pool);
}

void ActionsFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    parts.add({.name = "actions", .stays_behind = true}, agent.states.get<ActionsFaculty>());
}

void ActionsFaculty::drop_orders(AgentState& agent) const {
    agent.states.get<ActionsFaculty>().end_all();
}

void ActionsFaculty::begin_update(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        update->agent.states.get<ActionsFaculty>().begin_update();
    }
}

void ActionsFaculty::steer(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        update->agent.states.get<ActionsFaculty>().end_update();
    }
}

} // namespace detail

Result<void> Actions::validate() const {
    return actions >= 1 && actions <= 256 ? Result<void>()
                                          : detail::invalid("actions must be from 1 to 256");
}

ArchetypeBuilder& ArchetypeBuilder::actions(const Actions& settings) {
    description_->edit<detail::ActionsFaculty>().given = settings;
    return *this;
}

std::span<const ActionRequest> Agent::actions() const {
    const auto* list = detail::state_for<detail::ActionsFaculty>(*this);
    return list != nullptr ? list->requests() : std::span<const ActionRequest>();
}

Result<void> Agent::finish_action(std::uint32_t id, bool has_succeeded) const {
    if (!is_alive()) {
        return detail::stale_agent();
    }
    auto* list = detail::state_for<detail::ActionsFaculty>(*this);
    if (list == nullptr || !list->finish(id, has_succeeded)) {
        return Error::literal(ErrorCode::not_found,
                              "the agent is not waiting for an action with this id; it may have "
                              "been dropped or finished already");
    }
    state()->schedule.wake();
    return {};
}

} // namespace wits
