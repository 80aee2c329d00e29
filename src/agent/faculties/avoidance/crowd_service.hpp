#pragma once

#include <wits/steer/crowd.hpp>

#include "agent/faculties/avoidance/avoidance_faculty.hpp"
#include "agent/faculties/faculty_service.hpp"

#include <cstdint>

namespace wits::detail {

/// Gathers, at each publish, the bodies that agents avoid: first the agents with avoidance, each at
/// a place of its own, and then all other solid entities. It is empty unless an agent has
/// avoidance.
class CrowdService final : public FacultyService {
public:
    static constexpr std::size_t slot = AvoidanceFaculty::slot;

    CrowdService(UpAxis up, std::pmr::memory_resource* memory) : crowd_(up, memory) {}

    const Crowd& crowd() const { return crowd_; }

private:
    void begin_publish(Publish& publish) override;
    void prepare(std::span<AgentState* const> agents, const Publish& publish) override;
    void after_freeze(Publish& publish) override;
    void build_index() override { crowd_.publish(longest_range_); }
    void list_parts(PartVisitor& parts) override;

    Crowd crowd_;

    // These follow from which agents there are.
    std::uint32_t avoiders_ = 0;
    float longest_range_ = 0;
};

} // namespace wits::detail
