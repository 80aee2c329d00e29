#include "agent/faculties/feelings/feelings_faculty.hpp"

#include <wits/sense/detail/feeling_rules.hpp>

#include "agent/agent_access.hpp"
#include "agent/task_support.hpp"
#include "core/merge_alike.hpp"

#include <utility>

namespace wits {
namespace detail {
namespace {

Result<void> change_feeling(AgentState& agent, const Feeling& feeling) {
    if (auto valid = feeling.validate(); !valid) {
        return valid;
    }
    auto* changed = agent.states.find<FeelingsFaculty>();
    if (changed == nullptr) {
        return invalid("needs feelings; add .feelings({...}) to the archetype");
    }
    std::erase_if(*changed, [&](const Feeling& old) { return have_same_subject(old, feeling); });
    if (changed->size() >= agent.data().capacities.feelings) {
        return Error::literal(ErrorCode::over_limit,
                              "too many feelings have changed; raise Capacities::feelings");
    }
    changed->push_back(feeling);
    return {};
}

} // namespace

Result<void> FeelingsFaculty::check(const ArchetypeDescription& archetype) const {
    for (const Feeling& rule : rules) {
        if (auto valid =
                first_error({rule.validate(), check_sides_among({rule.tag}, archetype.names)});
            !valid) {
            return valid;
        }
    }
    return {};
}

void FeelingsFaculty::declare(ArchetypeData& archetype) const {
    for (const Feeling& rule : rules) {
        if (rule.emotion != Emotion::neutral) {
            archetype.asks_about.push_back(rule.tag);
        }
    }
}

void FeelingsFaculty::add_to(AgentState& agent) const {
    agent.states.add<FeelingsFaculty>(&agent.memory).reserve(agent.data().capacities.feelings);
}

/// The rule that was set last stays.
void FeelingsFaculty::merge_duplicates(AgentState& agent) const {
    merge_alike(agent.states.get<FeelingsFaculty>(), have_same_subject,
                [](Feeling& earlier, const Feeling& later) { earlier = later; });
}

void FeelingsFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    parts.add({.name = "feelings", .shape = agent.data().capacities.feelings},
              agent.states.get<FeelingsFaculty>());
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::feelings(std::vector<Feeling> rules) {
    description_->edit<detail::FeelingsFaculty>().rules = std::move(rules);
    return *this;
}

Result<void> Agent::set_feeling(const Feeling& feeling) const {
    return is_alive() ? detail::change_feeling(*state(), feeling) : detail::stale_agent();
}

Result<void> AgentContext::set_feeling(const Feeling& feeling) {
    return detail::change_feeling(decision_.agent, feeling);
}

} // namespace wits
