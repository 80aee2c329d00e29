#pragma once

#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/squad/formation_keeper.hpp"
#include "agent/faculties/squad/role_dealer.hpp"
#include "agent/faculties/squad/shared_search.hpp"

#include <map>
#include <optional>
#include <vector>

namespace wits::detail {

/// One squad, as of the last publish.
struct SquadRecord {
    SquadRecord(SquadKey own_key, std::pmr::memory_resource* memory)
        : key(own_key), members(memory), march(memory), search(memory) {}

    SquadKey key;
    EntityId leader{};
    bool is_leader_appointed = false; ///< By the host, so that no rank takes its place.
    std::pmr::vector<SquadMember> members;
    double roles_dealt_at = 0;
    March march;
    SharedSearch search;

    void fields(Archive& archive) {
        archive(leader, is_leader_appointed, members, roles_dealt_at, march, search);
    }
};

/// Sorts the agents into squads at each publish, and does there all that a squad does together. A
/// squad exists while it has a member.
class SquadService final : public FacultyService {
public:
    static constexpr std::size_t slot = SquadFaculty::slot;

    explicit SquadService(std::pmr::memory_resource* memory)
        : agents_(memory), squads_(memory), sorted_(memory), members_(memory), roles_(memory),
          formations_(memory) {}

    /// Null for none. Any thread may ask.
    const SquadRecord* find(const std::optional<SquadKey>& key) const;

    void fields(Archive& archive);

private:
    void begin_publish(Publish& publish) override;
    void deliver(Publish& publish) override;
    void list_parts(PartVisitor& parts) override;

    SquadRecord& record_for(SquadKey key);
    void update(SquadRecord& squad, Publish& publish);
    AgentState& choose_leader(SquadRecord& squad, const Publish& publish) const;

    std::pmr::vector<EntityId> agents_; ///< Those that have the faculty.
    std::pmr::map<SquadKey, SquadRecord> squads_;

    // Scratch.
    std::pmr::vector<std::pair<SquadKey, std::uint32_t>> sorted_; ///< With the index of each id.
    std::pmr::vector<AgentState*> members_;
    RoleDealer roles_;
    FormationKeeper formations_;
};

} // namespace wits::detail
