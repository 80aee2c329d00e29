#include "c/host_pathfinder.hpp"

#include "c/conversions.hpp"

namespace wits::c {
namespace {

PathStatus path_status_from_c(WitsPathStatus status) {
    switch (status) {
    case WITS_PATH_STATUS_FOUND: return PathStatus::found;
    case WITS_PATH_STATUS_PARTIAL: return PathStatus::partial;
    case WITS_PATH_STATUS_SEARCHING: return PathStatus::searching;
    case WITS_PATH_STATUS_GAVE_UP: return PathStatus::out_of_nodes;
    default: return PathStatus::unreachable;
    }
}

} // namespace

PathfinderAnswer HostPathfinder::find_path(const PathfinderQuery& query, Waypoints& waypoints) {
    corners_.assign(query.max_waypoints, {});
    const WitsPathQuery asked{query.host_id, to_c(query.from), to_c(query.to), query.radius,
                              static_cast<std::uint32_t>(corners_.size())};
    WitsPathAnswer given{};
    settings_.find_path(settings_.user, &asked, corners_.data(), &given);

    PathfinderAnswer answer{.status = path_status_from_c(given.status),
                            .is_cut_short = given.count > asked.capacity};
    for (const WitsVec3 corner : std::span(corners_).first(std::min(given.count, asked.capacity))) {
        waypoints.push_back(from_c(corner));
    }
    if (given.has_link != 0 && !answer.is_cut_short) {
        answer.link = from_c(given.link).link;
    }
    return answer;
}

float HostPathfinder::headroom() const {
    return or_default(settings_.headroom, Pathfinder::headroom());
}

std::size_t HostPathfinder::find_edges(glm::vec3 position, float range, std::span<Edge> edges) {
    if (settings_.find_edges == nullptr) {
        return 0;
    }
    edges_.assign(edges.size(), {});
    const WitsVec3 place = to_c(position);
    const std::size_t count =
        std::min(settings_.find_edges(settings_.user, &place, range, edges_.data(), edges_.size()),
                 edges.size());
    for (std::size_t i = 0; i < count; ++i) {
        edges[i] = {from_c(edges_[i].from), from_c(edges_[i].to), edges_[i].is_rim != 0};
    }
    return count;
}

glm::vec3 HostPathfinder::slide(glm::vec3 from, glm::vec3 to) {
    const WitsVec3 start = to_c(from);
    WitsVec3 end = to_c(to);
    if (settings_.slide != nullptr) {
        settings_.slide(settings_.user, &start, &end);
    }
    return math::is_valid(from_c(end)) ? from_c(end) : from;
}

} // namespace wits::c
