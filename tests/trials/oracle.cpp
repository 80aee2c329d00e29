#include "trials/oracle.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

namespace trials {
namespace {

constexpr float widest_clearance = 1.5F;

/// More than half a diagonal of the raster, so that no step passes through a thin wall.
constexpr float least_clearance = 0.09F;

std::size_t place(int index) { return static_cast<std::size_t>(index); }

} // namespace

float length_of(const std::vector<glm::vec3>& way) {
    float length = 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
        length += glm::distance(way[i - 1], way[i]);
    }
    return length;
}

int Oracle::index_of(int storey, int x, int y) const {
    const int width = site_.width * per_metre;
    const int depth = site_.depth * per_metre;
    return x >= 0 && y >= 0 && x < width && y < depth ? (storey * depth + y) * width + x : -1;
}

/// The node at the point's own height, or -1.
int Oracle::node_at(glm::vec3 point) const {
    const glm::ivec2 cell(glm::floor(glm::vec2(point) * float{per_metre}));
    for (int storey = 0; storey < site_.storeys; ++storey) {
        const int index = index_of(storey, cell.x, cell.y);
        if (index >= 0 && node(index).clearance > 0 &&
            std::abs(node(index).point.z - point.z) <= body_climb) {
            return index;
        }
    }
    return -1;
}

template <class Visit>
void Oracle::for_each_near(const Barrier& barrier, const wits::TagSet& tags, Visit visit) const {
    const float range = barrier.radius + widest_clearance;
    const glm::ivec2 low((glm::min(barrier.from, barrier.to) - range) * float{per_metre});
    const glm::ivec2 high((glm::max(barrier.from, barrier.to) + range) * float{per_metre});
    for (int storey = 0; storey < site_.storeys; ++storey) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const int index = index_of(storey, x, y);
                if (index >= 0 && barrier.stops(node(index).point.z, tags)) {
                    const glm::vec2 point(node(index).point);
                    visit(index, glm::distance(point, barrier.nearest_to(point)) - barrier.radius);
                }
            }
        }
    }
}

void Oracle::add_nodes() {
    for (int storey = 0; storey < site_.storeys; ++storey) {
        for (int y = 0; y < site_.depth * per_metre; ++y) {
            for (int x = 0; x < site_.width * per_metre; ++x) {
                const glm::vec2 point = (glm::vec2(x, y) + 0.5F) / float{per_metre};
                const std::optional<float> floor = site_.floor_of(storey, point);
                nodes_.push_back({{point, floor.value_or(-99)}, floor ? widest_clearance : 0});
            }
        }
    }
    for (Node& each : nodes_) {
        std::size_t count = 0;
        for (int i = 0; i < 9; ++i) {
            const glm::vec3 step(i % 3 - 1, i / 3 - 1, 0);
            if (i != 4) {
                each.neighbors[count++] =
                    each.clearance > 0 ? node_at(each.point + step / float{per_metre}) : -1;
            }
        }
    }
}

Oracle::Oracle(const Site& site) : site_(site) {
    add_nodes();
    for (const std::vector<Barrier>* list : {&site.barriers, &site.kerbs, &site.ledges}) {
        for (const Barrier& barrier : *list) {
            if (barrier.kind != Barrier::Kind::door) {
                for_each_near(barrier, {}, [&](int index, float distance) {
                    float& clearance = nodes_[place(index)].clearance;
                    clearance = std::min(clearance, std::max(distance, 1e-3F));
                });
            }
        }
    }
}

float Oracle::clearance_at(glm::vec3 point) const {
    const int index = node_at(point);
    return index >= 0 ? node(index).clearance : 0;
}

glm::vec3 Oracle::any_point(float clearance, wits::Random& random) const {
    for (;; clearance *= 0.999F) {
        const Node& chosen = nodes_[random.below(static_cast<std::uint32_t>(nodes_.size()))];
        const auto is_too_near = [&](const Barrier& barrier) {
            const glm::vec2 point(chosen.point);
            return barrier.kind == Barrier::Kind::door &&
                   glm::distance(point, barrier.nearest_to(point)) < clearance;
        };
        if (chosen.clearance >= clearance &&
            std::none_of(site_.barriers.begin(), site_.barriers.end(), is_too_near)) {
            return chosen.point;
        }
    }
}

/// It only ever steps to where there is more room, so it stays on its own side of every gap.
int Oracle::nearest_with_room(glm::vec3 point, const std::vector<float>& room, float clearance,
                              float leeway) const {
    int at = node_at(point);
    while (at >= 0 && room[place(at)] < clearance) {
        int best = at;
        for (const int next : node(at).neighbors) {
            best = next >= 0 && room[place(next)] > room[place(best)] ? next : best;
        }
        const bool is_too_far =
            glm::distance(glm::vec2(node(best).point), glm::vec2(point)) > leeway;
        at = best == at || is_too_far ? -1 : best;
    }
    return at;
}

std::vector<float> Oracle::room_for(const Asker& asker) const {
    std::vector<float> room(nodes_.size());
    std::transform(nodes_.begin(), nodes_.end(), room.begin(),
                   [](const Node& each) { return each.clearance; });
    for (const Barrier& barrier : site_.barriers) {
        if (barrier.kind == Barrier::Kind::door) {
            for_each_near(barrier, asker.tags, [&](int index, float distance) {
                room[place(index)] = std::min(room[place(index)], distance);
            });
        }
    }
    return room;
}

std::vector<glm::vec3> Oracle::way(glm::vec3 from, glm::vec3 to, const Asker& asker,
                                   float leeway) const {
    const std::vector<float> room = room_for(asker);
    const float clearance = std::max(asker.clearance, least_clearance);
    std::vector<std::pair<int, int>> jumps;
    for (const wits::OffMeshLink& each : site_.links) {
        const int start = nearest_with_room(each.link.from, room, clearance, leeway / 2);
        const int end = nearest_with_room(each.link.to, room, clearance, leeway / 2);
        if (site_.link_access[each.link.id].admits(asker.tags) && start >= 0 && end >= 0) {
            jumps.emplace_back(start, end);
            jumps.emplace_back(each.both_ways ? end : start, start);
        }
    }

    return search(nearest_with_room(from, room, clearance, leeway),
                  nearest_with_room(to, room, clearance, leeway), room, clearance, jumps);
}

std::vector<glm::vec3> Oracle::search(int start, int goal, const std::vector<float>& room,
                                      float clearance,
                                      const std::vector<std::pair<int, int>>& jumps) const {
    std::vector<float> costs(nodes_.size(), 1e9F);
    std::vector<int> parents(nodes_.size(), -1);
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    if (start >= 0 && goal >= 0) {
        open.emplace(costs[place(start)] = 0, start);
    }
    while (!open.empty() && open.top().second != goal) {
        const Entry best = open.top();
        open.pop();
        const auto offer = [&](int next) {
            if (next < 0 || room[place(next)] < clearance) {
                return;
            }
            const float cost =
                best.first + glm::distance(node(best.second).point, node(next).point);
            if (cost < costs[place(next)]) {
                parents[place(next)] = best.second;
                open.emplace(costs[place(next)] = cost, next);
            }
        };
        if (best.first == costs[place(best.second)]) {
            std::for_each(node(best.second).neighbors.begin(), node(best.second).neighbors.end(),
                          offer);
            for (const auto& [near_end, far_end] : jumps) {
                offer(near_end == best.second ? far_end : -1);
            }
        }
    }
    std::vector<glm::vec3> found;
    for (int at = open.empty() ? -1 : goal; at >= 0; at = parents[place(at)]) {
        found.push_back(node(at).point);
    }
    std::reverse(found.begin(), found.end());
    return found;
}

} // namespace trials
