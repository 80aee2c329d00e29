#include "agent/faculties/squad/shared_values.hpp"

#include <algorithm>
#include <cstring>

namespace wits::detail {
namespace {

/// One member's copy of a shared value.
struct SharedCopy {
    const BlackboardEntry* entry = nullptr; ///< Null if the member does not share it.
    std::byte* value = nullptr;
    std::uint64_t* noted_hash = nullptr;

    std::uint64_t hash() const {
        struct Fields {
            const SharedCopy& copy;
            void fields(Archive& archive) const { copy.entry->archive(archive, copy.value); }
        };
        return hash_state(Fields{*this});
    }
};

SharedCopy copy_of(AgentState& agent, const std::string& name) {
    const std::vector<std::string>& shares = squad_settings_of(agent).shares;
    const auto index =
        static_cast<std::size_t>(std::find(shares.begin(), shares.end(), name) - shares.begin());
    SharedCopy copy;
    agent.for_each_blackboard_value([&](const BlackboardEntry& entry, std::byte* value) {
        if (index < shares.size() && entry.name == name) {
            copy = {&entry, value, &membership_of(agent).shared_hashes[index]};
        }
    });
    return copy;
}

/// A value of the same name and another type is another value.
void spread(Members members, const SharedCopy& source) {
    const std::uint64_t hash = source.hash();
    for (AgentState* member : members) {
        const SharedCopy copy = copy_of(*member, source.entry->name);
        if (copy.entry != nullptr && copy.entry->signature == source.entry->signature) {
            std::memmove(copy.value, source.value, copy.entry->initial.size());
            *copy.noted_hash = hash;
            member->schedule.wake();
        }
    }
}

void spread_writes_of(AgentState& writer, Members members) {
    for (const std::string& name : squad_settings_of(writer).shares) {
        if (const SharedCopy copy = copy_of(writer, name); copy.hash() != *copy.noted_hash) {
            spread(members, copy);
        }
    }
}

void adopt_values(AgentState* const& newcomer, Members members, SquadKey key) {
    for (const std::string& name : squad_settings_of(*newcomer).shares) {
        const auto has_it = [&](AgentState* member) {
            return membership_of(*member).joined == key && copy_of(*member, name).entry != nullptr;
        };
        const auto veteran = std::find_if(members.begin(), members.end(), has_it);
        const auto first = std::find_if(members.begin(), members.end(), [&](AgentState* member) {
            return copy_of(*member, name).entry != nullptr;
        });
        spread({&newcomer, 1}, copy_of(veteran != members.end() ? **veteran : **first, name));
    }
}

} // namespace

void note_shared_values(AgentState& agent) {
    for (const std::string& name : squad_settings_of(agent).shares) {
        const SharedCopy copy = copy_of(agent, name);
        *copy.noted_hash = copy.hash();
    }
}

/// The first write to be spread overwrites the others, which then no longer look like writes.
void share_values(Members members, const AgentState& leader, SquadKey key) {
    for (const bool takes_leader : {true, false}) {
        for (AgentState* member : members) {
            if ((member == &leader) == takes_leader) {
                spread_writes_of(*member, members);
            }
        }
    }
    for (AgentState* const& member : members) {
        if (membership_of(*member).joined != key) {
            adopt_values(member, members, key);
        }
    }
}

} // namespace wits::detail
