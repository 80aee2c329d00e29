#include "agent/faculties/squad/squad_faculty.hpp"

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/detail/spelling.hpp>

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/squad/shared_values.hpp"
#include "agent/faculties/squad/squad_service.hpp"
#include "agent/simulation/simulation_state.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

SquadView view_for(const AgentState& agent, const FacultyServices& services) {
    const Membership* own = agent.states.find<SquadFaculty>();
    const SquadRecord* squad =
        own != nullptr ? services.get<SquadService>().find(own->joined) : nullptr;
    return squad != nullptr ? SquadView{squad->key.name, squad->leader, squad->members, own->role}
                            : SquadView{};
}

template <class Change>
Result<void> change_membership(const Agent& agent, Change change) {
    if (!agent.is_alive()) {
        return stale_agent();
    }
    Membership* own = state_for<SquadFaculty>(agent);
    if (own == nullptr) {
        return invalid("needs squad; add .squad() to the archetype");
    }
    change(*own);
    return {};
}

} // namespace

Result<void> SquadFaculty::check(const ArchetypeDescription& archetype) const {
    std::vector<std::string_view> keys;
    keys.reserve(archetype.blackboard.size());
    for (std::size_t i = 0; i < archetype.blackboard.size(); ++i) {
        keys.push_back(archetype.blackboard.name_at(i));
    }
    for (const std::string& name : settings().shares) {
        if (std::find(keys.begin(), keys.end(), name) == keys.end()) {
            return Error(ErrorCode::not_found, "squad: it shares " + quoted_name(name) +
                                                   ", and the blackboard has no such key" +
                                                   suggestion_for(name, keys));
        }
    }
    return check_settings("squad");
}

/// A task may require a role, under its name after "role ".
void SquadFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("squad");
    for (const Role& role : settings().roles) {
        archetype.provides.emplace_back("role " + role.name);
        archetype.names.push_back(role.name);
    }
}

Result<void> SquadFaculty::complete(ArchetypeData& archetype) const {
    const DeciderSettings against{.blackboard = archetype.blackboard,
                                  .faculties = archetype.provides};
    Mailbox unused;
    TaskSetup setup(against, archetype.tag_names, unused, {});
    for (const Role& role : settings().roles) {
        if (auto ready =
                role.suitability ? inside(*role.suitability).setup(setup, false) : Result<void>();
            !ready) {
            return ready.error().within("squad: role " + quoted_name(role.name));
        }
    }
    return {};
}

void SquadFaculty::add_to(AgentState& agent) const {
    Membership& own = agent.states.add<SquadFaculty>(&agent.memory);
    own.bids.resize(settings().roles.size());
    own.shared_hashes.resize(settings().shares.size());
    note_shared_values(agent);
}

void SquadFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    Membership& own = membership_of(agent);
    const auto add_list = [&](const Part& part, auto& list) {
        parts.add_with(part, [&](Archive& archive) {
            for (auto& item : list) {
                archive(item);
            }
        });
    };
    std::uint64_t roles = 0;
    for (const Role& role : settings().roles) {
        roles = scramble(roles ^ Tag(role.name).value());
    }
    parts.add({"squad"}, own.chosen_name, own.has_left, own.wants_to_lead);
    parts.add({.name = "place in squad", .is_minor = true, .stays_behind = true}, own.joined,
              own.role, own.has_new_bids, own.following, own.shares_belief, own.search_goal,
              own.is_searching);
    add_list({.name = "bids for roles", .shape = roles, .is_minor = true}, own.bids);
    add_list({.name = "shared values", .shape = hash_state(settings().shares), .is_minor = true},
             own.shared_hashes);
}

void SquadFaculty::drop_orders(AgentState& agent) const {
    membership_of(agent).following.formation.reset();
    membership_of(agent).is_searching = false;
}

void SquadFaculty::before_decision(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        drop_orders(update->agent);
    }
}

void SquadFaculty::after_decision(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        Membership& own = membership_of(update->agent);
        Decision decision(update->agent, update->body, &tick);
        AgentContext self(decision);
        for (std::size_t i = 0; i < own.bids.size(); ++i) {
            const std::optional<AgentInput>& input = settings().roles[i].suitability;
            const double value = input ? inside(*input).source->read(&self, {}) : 1;
            const float bid = value > 0 ? static_cast<float>(std::min(value, 1e9)) : 0;
            own.has_new_bids = own.has_new_bids || (bid > 0) != (own.bids[i] > 0);
            own.bids[i] = bid;
        }
    }
}

} // namespace detail

Result<void> Squad::validate() const {
    if (roles.size() > 32) {
        return detail::invalid("roles may be at most 32");
    }
    for (const Role& role : roles) {
        const auto has_its_name = [&](const Role& other) { return other.name == role.name; };
        if (role.name.empty() || std::count_if(roles.begin(), roles.end(), has_its_name) > 1) {
            return detail::invalid("roles must each have a name of their own");
        }
        if (role.count < 1 || role.count > 256) {
            return detail::invalid("count must be from 1 to 256")
                .within("role " + detail::quoted_name(role.name));
        }
    }
    return {};
}

ArchetypeBuilder& ArchetypeBuilder::squad() { return squad({}); }

ArchetypeBuilder& ArchetypeBuilder::squad(const Squad& settings) {
    description_->edit<detail::SquadFaculty>().given = settings;
    return *this;
}

SquadView Agent::squad() const {
    return is_alive() ? detail::view_for(*state(), simulation()->services) : SquadView{};
}

SquadView AgentContext::squad() const {
    return decision_.tick != nullptr ? detail::view_for(decision_.agent, decision_.tick->services)
                                     : SquadView{};
}

Result<void> Agent::join_squad(Tag name) const {
    return detail::change_membership(*this, [&](detail::Membership& own) {
        own.chosen_name = name;
        own.has_left = false;
    });
}

Result<void> Agent::leave_squad() const {
    return detail::change_membership(*this, [](detail::Membership& own) { own.has_left = true; });
}

Result<void> Agent::lead_squad() const {
    return detail::change_membership(*this,
                                     [](detail::Membership& own) { own.wants_to_lead = true; });
}

} // namespace wits
