#pragma once

#include <wits/search/assignment.hpp>

#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/squad/squad_faculty.hpp"
#include "tactics/trail.hpp"

#include <vector>

namespace wits::detail {

/// What a squad keeps for its formation.
struct March {
    explicit March(std::pmr::memory_resource* memory) : trail(memory) {}

    Trail trail;
    EntityId leader{};    ///< Whose trail it is.
    double placed_at = 0; ///< When the followers were last given their places.

    void fields(Archive& archive) { archive(trail, leader, placed_at); }
};

/// Works out in each publish where a squad's followers should be. It holds only scratch.
class FormationKeeper {
public:
    explicit FormationKeeper(std::pmr::memory_resource* memory)
        : followers_(memory), blocked_(memory), in_file_(memory), utilities_(memory),
          assignment_(memory) {}

    /// All go by the formation that the follower with the lowest id has asked for.
    void update(Members members, const AgentState& leader, March& march, const Publish& publish);

private:
    struct Outlook;

    void make_room(std::size_t members, March& march);
    bool needs_new_places() const;
    void assign_places(const Outlook& outlook);
    static void place_abreast(AgentState& follower, const Outlook& outlook);
    bool must_join_file(const AgentState& follower, const Outlook& outlook) const;
    void place_in_file(const Outlook& outlook);

    std::pmr::vector<AgentState*> followers_;
    std::pmr::vector<glm::vec2> blocked_; ///< The offsets of the places that are.
    std::pmr::vector<std::pair<float, std::size_t>> in_file_; ///< By distance from the leader.
    std::pmr::vector<float> utilities_;
    Assignment assignment_;
};

} // namespace wits::detail
