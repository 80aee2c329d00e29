#pragma once

#include <wits/steer/crowd.hpp>

#include "agent/faculties/avoidance/avoidance_faculty.hpp"
#include "agent/faculties/avoidance/traffic.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/simulation/agent_marks.hpp"

#include <vector>

namespace wits::detail {

/// Gathers, at each publish, the bodies that agents avoid: first the agents with avoidance, each at
/// a place of its own, and then all other solid entities. It is empty unless an agent has
/// avoidance. It then lets Traffic settle the jams among them.
class CrowdService final : public FacultyService {
public:
    static constexpr std::size_t slot = AvoidanceFaculty::slot;

    CrowdService(UpAxis up, std::pmr::memory_resource* memory)
        : crowd_(up, memory), members_(memory), jammed_(memory), traffic_(crowd_, memory) {}

    const Crowd& crowd() const { return crowd_; }

private:
    void begin_publish(Publish& publish) override;
    void prepare(std::span<AgentState* const> agents, const Publish& publish) override;
    void after_freeze(Publish& publish) override;
    void build_index() override { crowd_.publish(longest_range_); }
    void deliver(Publish& publish) override;
    void list_parts(PartVisitor& parts) override;

    Crowd crowd_;

    // These follow from which agents there are.
    std::pmr::vector<AgentState*> members_; ///< By their places in the crowd.
    float longest_range_ = 0;

    // Scratch for one publish.
    AgentMarks jammed_;
    Traffic traffic_;
};

} // namespace wits::detail
