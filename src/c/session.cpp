#include "c/session.hpp"

#include "c/conversions.hpp"

#include <fmt/format.h>

namespace wits::c {

Result<const char*> Reasons::keep(std::string_view reason) {
    constexpr std::size_t most_reasons = 4096;
    const std::scoped_lock lock(mutex_);
    if (const auto known = kept_.find(reason); known != kept_.end()) {
        return known->c_str();
    }
    if (kept_.size() == most_reasons) {
        return Error::literal(ErrorCode::over_limit,
                              "actions have given 4,096 different reasons; use fixed texts");
    }
    return kept_.emplace(reason).first->c_str();
}

Result<Agent> Session::agent(WitsEntity entity) const {
    const Agent found = simulation->find(from_c(entity));
    if (!found.is_alive()) {
        return Error::literal(ErrorCode::not_found,
                              "the agent's handle is null or stale, or its entity is no agent");
    }
    return found;
}

/// It has its simulation's handle above the index, so that it fits no other.
WitsArchetype Session::archetype_handle(std::size_t index) const {
    return {handle.bits * most_archetypes + index};
}

WitsArchetype Session::archetype_handle(const Agent& agent) const {
    for (std::size_t index = 0; agent.is_alive() && index < archetypes.size(); ++index) {
        if (archetypes[index].name() == agent.archetype()->name()) {
            return archetype_handle(index);
        }
    }
    return {};
}

Result<Archetype> Session::archetype(WitsArchetype kind) const {
    const auto index = static_cast<std::size_t>(kind.bits % most_archetypes);
    if (index >= archetypes.size() || kind.bits != archetype_handle(index).bits) {
        return Error::literal(ErrorCode::not_found,
                              "the archetype's handle is null, or is from another simulation");
    }
    return archetypes[index];
}

std::string losses_text(const LoadReport& report) {
    std::string text;
    for (const LostState& loss : report.losses) {
        text += fmt::format("agent {}: {} was {}\n", to_c(loss.agent).bits, loss.part,
                            loss.is_reset ? "reset" : "made to fit");
    }
    return text;
}

} // namespace wits::c
