#pragma once

#include <wits/steer/crowd.hpp>

#include "agent/faculties/avoidance/avoidance_faculty.hpp"
#include "agent/faculties/avoidance/traffic.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/simulation/agent_marks.hpp"

#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Gathers, at each publish, the bodies that agents avoid. First come the members: the agents with
/// avoidance that are not far, each at a place of its own. Then come the far ones that are beside a
/// member, and all other solid entities. It is empty unless there is a member. It then lets Traffic
/// settle the jams among them.
class CrowdService final : public FacultyService {
public:
    static constexpr std::size_t slot = AvoidanceFaculty::slot;

    CrowdService(UpAxis up, std::pmr::memory_resource* memory)
        : crowd_(up, memory), members_(memory), far_agents_(memory), far_places_(memory),
          jammed_(memory), traffic_(crowd_, memory) {}

    const Crowd& crowd() const { return crowd_; }

private:
    void begin_publish(Publish& publish) override;
    void prepare(std::span<HotState* const> agents, const Publish& publish) override;
    void after_freeze(Publish& publish) override;
    void build_index() override { crowd_.publish(usual_range_); }
    void deliver(Publish& publish) override;
    void list_parts(PartVisitor& parts) override;

    void list_members(const Publish& publish);
    void add_far_agents(const World& world);

    Crowd crowd_;

    // These follow from which agents there are, and from their levels of detail.
    std::pmr::vector<AgentState*> members_;      ///< By their places in the crowd.
    std::pmr::vector<std::uint32_t> far_agents_; ///< The indexes of their ids.
    float usual_range_ = 0;

    // Scratch for one publish.
    std::pmr::vector<glm::vec2> far_places_; ///< By the index of an id.
    AgentMarks jammed_;
    Traffic traffic_;
};

} // namespace wits::detail
