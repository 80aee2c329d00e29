#include "agent/faculties/squad/role_dealer.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

/// A member counts as this much better at the role that it has, so that two do not keep swapping.
constexpr float role_commitment = 1.25F;

float utility_of(const AgentState& member, Tag role) {
    const std::vector<Role>& roles = squad_settings_of(member).roles;
    const Membership& own = membership_of(member);
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (Tag(roles[i].name) == role && own.bids[i] > 0) {
            return std::min(own.bids[i], 1e9F) * (own.role == role ? role_commitment : 1);
        }
    }
    return forbidden;
}

} // namespace

/// Where archetypes give one role different counts, the highest holds.
void RoleDealer::list_places(Members members) {
    places_.clear();
    for (const AgentState* member : members) {
        for (const Role& role : squad_settings_of(*member).roles) {
            const Tag name = role.name;
            const auto listed =
                static_cast<std::size_t>(std::count(places_.begin(), places_.end(), name));
            const std::size_t wanted = std::min<std::size_t>(role.count, members.size());
            places_.insert(places_.end(), wanted - std::min(listed, wanted), name);
        }
    }
}

void RoleDealer::deal(Members members) {
    list_places(members);
    utilities_.clear();
    for (const AgentState* member : members) {
        for (const Tag role : places_) {
            utilities_.push_back(utility_of(*member, role));
        }
    }
    const bool has_roles = !places_.empty() &&
                           assignment_.start({members.size(), places_.size(), utilities_, true}) &&
                           assignment_.advance() == SearchStatus::found;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const std::optional<std::size_t> place =
            has_roles ? assignment_.target_of(i) : std::nullopt;
        const Tag role = place ? places_[*place] : Tag();
        Membership& own = membership_of(*members[i]);
        own.has_new_bids = false;
        if (std::exchange(own.role, role) != role) {
            members[i]->schedule.wake();
        }
    }
}

} // namespace wits::detail
