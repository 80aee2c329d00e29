#pragma once

#include <wits/c/wits.h>
#include <wits/nav/pathfinder.hpp>

#include <vector>

namespace wits::c {

/// The `find_path`, `find_edges` and `slide` of the settings, as a Pathfinder.
class HostPathfinder final : public Pathfinder {
public:
    explicit HostPathfinder(const WitsSettings& settings) : settings_(settings) {}

    void set_revision(std::uint64_t revision) { revision_ = revision; }

    PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) override;
    std::uint64_t revision() const override { return revision_; }
    float headroom() const override;
    std::size_t find_edges(glm::vec3 position, float range, std::span<Edge> edges) override;
    glm::vec3 slide(glm::vec3 from, glm::vec3 to) override;

private:
    WitsSettings settings_;
    std::uint64_t revision_ = 0;

    // What the host writes into.
    std::vector<WitsVec3> corners_;
    std::vector<WitsEdge> edges_;
};

} // namespace wits::c
