#include "agent/faculties/squad/squad_service.hpp"

#include "agent/faculties/squad/shared_values.hpp"
#include "agent/simulation/agent_table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace wits::detail {
namespace {

constexpr float role_interval = 0.5F;

void clear_place_in_squad(AgentState& agent) {
    Membership& own = membership_of(agent);
    own.joined.reset();
    own.role = {};
    own.following = {.formation = own.following.formation};
    own.shares_belief = false;
    own.search_goal.reset();
    agent.schedule.wake();
}

} // namespace

const SquadRecord* SquadService::find(const std::optional<SquadKey>& key) const {
    const auto found = key ? squads_.find(*key) : squads_.end();
    return found != squads_.end() ? &found->second : nullptr;
}

SquadRecord& SquadService::record_for(SquadKey key) {
    return squads_.try_emplace(key, key, squads_.get_allocator().resource()).first->second;
}

void SquadService::begin_publish(Publish& publish) {
    if (!publish.have_agents_changed) {
        return;
    }
    agents_.clear();
    publish.agents.for_each([&](const AgentState& agent) {
        if (agent.data().find<SquadFaculty>() != nullptr) {
            agents_.push_back(agent.id);
        }
    });
    sorted_.reserve(agents_.capacity());
    members_.reserve(agents_.capacity());
}

void SquadService::deliver(Publish& publish) {
    sorted_.clear();
    for (const EntityId id : agents_) {
        AgentState& agent = *publish.agents.at(id.index);
        const Membership& own = membership_of(agent);
        const SquadKey key{publish.agents.body_of(agent).team,
                           own.chosen_name.value_or(squad_settings_of(agent).name)};
        if (own.joined && (own.has_left || own.joined != key)) {
            clear_place_in_squad(agent);
        }
        if (!own.has_left) {
            sorted_.emplace_back(key, id.index);
        }
    }
    std::sort(sorted_.begin(), sorted_.end());
    std::erase_if(squads_, [&](const auto& squad) {
        const auto first =
            std::lower_bound(sorted_.begin(), sorted_.end(), std::pair(squad.first, 0U));
        return first == sorted_.end() || first->first != squad.first;
    });
    for (auto next = sorted_.begin(); next != sorted_.end();) {
        const SquadKey key = next->first;
        members_.clear();
        for (; next != sorted_.end() && next->first == key; ++next) {
            members_.push_back(publish.agents.at(next->second));
        }
        update(record_for(key), publish);
    }
}

AgentState& SquadService::choose_leader(SquadRecord& squad, const Publish& publish) const {
    const auto rank = [&](const AgentState* member) {
        const bool leads = member->id == squad.leader;
        return std::tuple(membership_of(*member).wants_to_lead, leads && squad.is_leader_appointed,
                          squad_settings_of(*member).rank, leads);
    };
    AgentState& leader = **std::max_element(members_.begin(), members_.end(),
                                            [&](auto* a, auto* b) { return rank(a) < rank(b); });
    squad.is_leader_appointed = std::get<0>(rank(&leader)) || std::get<1>(rank(&leader));
    const EntityId before = std::exchange(squad.leader, leader.id);
    for (AgentState* member : members_) {
        membership_of(*member).wants_to_lead = false;
        if (before != leader.id) {
            member->schedule.wake();
        }
    }
    if (before && before != leader.id) {
        leader.events.push_back(
            {events::promoted, before, publish.agents.body_of(leader).position});
        leader.note_news();
    }
    return leader;
}

void SquadService::update(SquadRecord& squad, Publish& publish) {
    const AgentState& leader = choose_leader(squad, publish);
    share_values(members_, leader, squad.key);

    const double now = publish.world.view().now();
    const auto calls_for_roles = [&](const AgentState* member) {
        return membership_of(*member).has_new_bids || membership_of(*member).joined != squad.key;
    };
    if (members_.size() != squad.members.size() ||
        has_elapsed(squad.roles_dealt_at, now, role_interval) ||
        std::any_of(members_.begin(), members_.end(), calls_for_roles)) {
        squad.roles_dealt_at = now;
        roles_.deal(members_);
    }
    squad.members.clear();
    for (const AgentState* member : members_) {
        Membership& own = membership_of(*member);
        own.joined = squad.key;
        squad.members.push_back({member->id, publish.agents.body_of(*member).position, own.role});
    }
    formations_.update(members_, leader, squad.march, publish);
    squad.search.update(members_, publish);
}

void SquadService::list_parts(PartVisitor& parts) {
    parts.add({.name = "squads", .is_minor = true}, *this);
}

/// A restore reuses the records that are there, and so their memory.
void SquadService::fields(Archive& archive) {
    const std::size_t count = archive.length(squads_.size());
    auto next = squads_.begin();
    for (std::size_t i = 0; i < count; ++i) {
        SquadKey key = archive.is_reading() ? SquadKey{} : next->first;
        archive(key);
        if (archive.is_reading()) {
            if (inside(archive).is_rejected() ||
                (next != squads_.begin() && std::prev(next)->first >= key)) {
                archive.reject();
                break;
            }
            squads_.erase(next, squads_.lower_bound(key));
            record_for(key);
            next = squads_.find(key);
        }
        archive((next++)->second);
    }
    squads_.erase(next, squads_.end());
}

std::shared_ptr<FacultyService> make_squad_service(const SimulationSettings& settings) {
    return make_service<SquadService>(settings, settings.host.memory);
}

} // namespace wits::detail
