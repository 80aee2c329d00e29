#include "nav/route/area_search.hpp"

#include <wits/core/detail/inside_archive.hpp>
#include <wits/search/detail/forest.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace wits::detail {
namespace {

constexpr std::size_t ring_size = 12;

/// The point of a gate by which the way from `from` to `to` is shortest.
glm::vec3 best_crossing(const AreaStep& step, glm::vec3 from, glm::vec3 to, UpAxis up) {
    const glm::vec2 gate = to_ground(step.right - step.left, up);
    const float squared = dot2(gate, gate);
    if (squared == 0) {
        return step.left;
    }
    const glm::vec2 start = to_ground(from - step.left, up);
    const glm::vec2 end = to_ground(to - step.left, up);
    const float before = std::abs(cross2(gate, start));
    const float after = std::abs(cross2(gate, end));
    const float weight = before > 0 ? before / (before + after) : 0;
    const float share = dot2(gate, start + (end - start) * weight) / squared;
    return math::advance(step.left, step.right - step.left, std::clamp(share, 0.0F, 1.0F));
}

} // namespace

/// Offers the nodes that follow one node.
class AreaSearch::Expansion {
public:
    Expansion(AreaSearch& search, const RouteGround& ground)
        : search_(search), ground_(ground), query_(search.query_),
          dangers_(query_.dangers, ground.space), up_(ground.space.measures().up),
          // A little above the least, so that of many equal ways it follows one to the end.
          estimate_scale_(1.001F * std::min(ground.space.measures().lowest_cost,
                                            ground.network.links().lowest_cost())) {}

    void expand(std::uint32_t index) {
        index_ = index;
        from_ = search_.nodes_[index];
        crossed_ = 0;
        const AreaId area = from_.place.area;
        // A danger can part a polygon in two, so then it matters which neighbor the way comes from.
        const bool minds_side =
            !dangers_.empty() && !search_.is_field_ && ground_.space.measures().has_heights;
        const std::uint32_t stop =
            minds_side ? first_side_entrance + (area.tile * 61 + area.slot) % first_side_entrance
                       : entrance;
        ground_.space.for_each_step(area, ground_.traveler, [&](const AreaStep& step) {
            const glm::vec3 aim = search_.is_field_ ? from_.place.point : query_.to.point;
            const glm::vec3 point = best_crossing(step, from_.place.point, aim, up_);
            offer({{point, step.area}, stop, step.left, step.right}, cost_to(point, step.cost));
        });
        if (area == query_.to.area) {
            offer_within(query_.to, at_goal);
        }
        offer_ring();
        offer_ways_round();
        for (const PlacedLink& link : search_.is_field_ ? ground_.network.links().to(area)
                                                        : ground_.network.links().from(area)) {
            offer_link(link);
        }
    }

private:
    float cost_to(glm::vec3 point, float floor_cost) {
        const float danger = dangers_.cost_along(from_.place.point, point);
        const std::span<const Danger> all = query_.dangers.dangers();
        for (std::size_t i = 0; i < all.size() && danger > 0; ++i) {
            crossed_ |= all[i].cost_along(from_.place.point, point, up_) > 0 ? 1U << i : 0U;
        }
        return math::distance(from_.place.point, point) * floor_cost + danger;
    }

    bool is_on_ring() const { return from_.stop != entrance && from_.stop < first_side_entrance; }

    void offer_if_straight(const Place& place, std::uint32_t stop) {
        const StraightWalk walked =
            ground_.space.walk(from_.place, place.point, ground_.traveler, Margin::full);
        if (ground_.space.ends_at(walked, place.point)) {
            offer({place, stop}, walked.cost + dangers_.cost_along(from_.place.point, place.point));
        }
    }

    /// Among long polygons, one step can cross a danger and miss every area that its ring is in. So
    /// the way may also go straight to either flank of that ring, and from a ring to the goal.
    void offer_ways_round() {
        if (is_on_ring() && query_.to && !search_.is_field_) {
            offer_if_straight(query_.to, at_goal);
        }
        const std::span<const Danger> all = query_.dangers.dangers();
        for (std::size_t i = 0; i < all.size() && ground_.space.measures().has_heights; ++i) {
            if ((crossed_ >> i & 1U) == 0) {
                continue;
            }
            const float heading = heading_of(from_.place.point - all[i].center, up_);
            const auto facing =
                static_cast<std::size_t>(std::lround((heading / (2 * math::pi) + 1) * ring_size));
            for (const std::size_t turn : {std::size_t{0}, std::size_t{2}, ring_size - 2}) {
                const std::size_t index = i * ring_size + (facing + turn) % ring_size;
                if (index < search_.ring_.size() && search_.ring_[index]) {
                    offer_if_straight(search_.ring_[index], static_cast<std::uint32_t>(index + 1));
                }
            }
        }
    }

    void offer(Node node, float cost) {
        node.parent = index_;
        node.cost = from_.cost + cost;
        node.priority = node.cost;
        if (!search_.is_field_) {
            node.priority +=
                estimate_scale_ * ground_.space.least_length(node.place.point, query_.to.point);
        }
        search_.offer(node);
    }

    void offer_within(const Place& place, std::uint32_t stop) {
        offer({place, stop}, cost_to(place.point, ground_.space.cost_of(place.area)));
    }

    void offer_ring() {
        for (std::size_t i = 0; i < search_.ring_.size(); ++i) {
            const Place& place = search_.ring_[i];
            const auto stop = static_cast<std::uint32_t>(i + 1);
            const std::size_t own = from_.stop - std::size_t{1};
            const std::size_t apart = (i + ring_size - own % ring_size) % ring_size;
            const bool is_next_on_ring = is_on_ring() && i / ring_size == own / ring_size &&
                                         (apart == 1 || apart == ring_size - 1);
            if (place.area == from_.place.area) {
                offer_within(place, stop);
            } else if (place && is_next_on_ring) {
                offer_if_straight(place, stop);
            }
        }
    }

    void offer_link(const PlacedLink& link) {
        const Place& near_end = search_.is_field_ ? link.to : link.from;
        const Place& far_end = search_.is_field_ ? link.from : link.to;
        float cost = math::distance(link.from.point, link.to.point) * link.cost +
                     cost_to(near_end.point, ground_.space.cost_of(near_end.area));
        // Costs over polygons are not exact, so each end of a link could seem the better one.
        if (query_.came_by && query_.came_by->to == link.link.from &&
            query_.came_by->from == link.link.to) {
            cost += math::distance(query_.from.point, query_.to.point);
        }
        offer({far_end, first_link + link.index, link.link.from, link.link.to, link.link.id}, cost);
    }

    AreaSearch& search_;
    const RouteGround& ground_;
    const RouteQuery& query_;
    DangerZones dangers_;
    UpAxis up_;
    float estimate_scale_;
    std::uint32_t index_ = 0;
    Node from_;
    std::uint32_t crossed_ = 0; ///< A bit for each danger that a way from this node leads through.
};

void AreaSearch::reserve(std::size_t nodes) {
    ring_.reserve(ring_size * DangerField::capacity);
    nodes_.reserve(nodes);
    table_.reserve(std::bit_ceil(std::max<std::size_t>(4 * nodes, 256)));
    open_.reserve(2 * nodes);
}

void AreaSearch::start(const RouteGround& ground, const RouteQuery& query) {
    begin(ground, query, false);
}

void AreaSearch::start_field(const RouteGround& ground, const Place& goal,
                             const DangerField& dangers) {
    begin(ground, {.from = goal, .dangers = dangers}, true);
}

void AreaSearch::begin(const RouteGround& ground, const RouteQuery& query, bool is_field) {
    query_ = query;
    is_field_ = is_field;
    found_ = no_node;
    ring_.clear();
    const UpAxis up = ground.space.measures().up;
    for (const Danger& danger : query.dangers.dangers()) {
        for (std::size_t i = 0; i < ring_size; ++i) {
            const float heading = 2 * math::pi * static_cast<float>(i) / ring_size;
            const glm::vec3 point =
                math::advance(danger.center, from_heading(heading, up), 1.04F * danger.radius);
            // On a slope, the ring's floor may lie well above the danger's.
            const Place level = ground.space.standing_place(point, ground.traveler);
            ring_.push_back(level ? level
                                  : ground.space.standing_place(lifted(point, danger.radius, up),
                                                                ground.traveler));
        }
    }
    nodes_.assign(1, {query.from, entrance, query.from.point, query.from.point});
    rebuild_index();
}

std::size_t AreaSearch::advance(const RouteGround& ground, std::size_t budget) {
    Expansion expansion(*this, ground);
    const std::size_t work_each = ground.space.measures().step_work;
    std::size_t work = 0;
    while (work < budget && status() == PathStatus::searching) {
        const std::uint32_t index = open_.pop().record;
        if (nodes_[index].is_closed) {
            continue; // It was queued again when a better way to it was found.
        }
        nodes_[index].is_closed = true;
        --open_count_;
        work += work_each;
        if (nodes_[index].stop == at_goal) {
            found_ = index;
        } else {
            expansion.expand(index);
        }
    }
    return work;
}

PathStatus AreaSearch::status() const {
    if (found_ != no_node) {
        return PathStatus::found;
    }
    return open_count_ > 0 ? PathStatus::searching : PathStatus::partial;
}

/// A closed node stays as it is, so each is expanded once.
void AreaSearch::offer(const Node& node) {
    std::uint32_t& index = table_[slot_of(node.place.area, node.stop)];
    if (index == no_node) {
        index = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back(node);
        ++open_count_;
    } else if (!nodes_[index].is_closed && node.priority < nodes_[index].priority) {
        nodes_[index] = node;
    } else {
        return;
    }
    open_.push({node.priority, index});
    if (2 * nodes_.size() > table_.size()) {
        rebuild_index();
    }
}

/// Where the node is in the table, or where it belongs.
std::size_t AreaSearch::slot_of(AreaId area, std::uint32_t stop) const {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = scramble((std::uint64_t{area.tile} << 32U | area.slot) + stop) & mask;
    while (table_[slot] != no_node &&
           (nodes_[table_[slot]].place.area != area || nodes_[table_[slot]].stop != stop)) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

/// The table is only as large as the search so far, so a short one costs little on any level.
void AreaSearch::rebuild_index() {
    table_.assign(std::bit_ceil(std::max<std::size_t>(3 * nodes_.size(), 256)), no_node);
    open_.clear();
    open_count_ = 0;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        table_[slot_of(nodes_[i].place.area, nodes_[i].stop)] = i;
        if (!nodes_[i].is_closed) {
            open_.push({nodes_[i].priority, i});
            ++open_count_;
        }
    }
}

/// A difference in height counts double, so that the goal's own floor goes first.
std::uint32_t AreaSearch::nearest_to_goal(const RouteGround& ground) const {
    const UpAxis up = ground.space.measures().up;
    std::uint32_t best = 0;
    float least = 0;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        const glm::vec3 offset =
            ground.space.place_in(nodes_[i].place.area, query_.to.point).point - query_.to.point;
        const float distance = math::length(lifted(offset, height_of(offset, up), up));
        if (i == 0 || distance < least) {
            best = i;
            least = distance;
        }
    }
    return best;
}

/// With dangers, the way must keep to the very points whose cost was counted.
Route::Gate AreaSearch::gate_of(const Node& node) const {
    if (node.stop == entrance && query_.dangers.empty()) {
        return {node.left, node.right, node.place.area};
    }
    return {node.place.point, node.place.point, node.place.area};
}

void AreaSearch::trace(const RouteGround& ground, Route& route) const {
    route.clear();
    std::uint32_t index = found_ != no_node ? found_ : nearest_to_goal(ground);
    if (found_ == no_node) {
        route.add(ground.space.place_in(nodes_[index].place.area, query_.to.point));
    }
    for (; index != 0; index = nodes_[index].parent) {
        const Node& node = nodes_[index];
        if (node.is_link()) {
            route.clear();
            route.link = {node.left, node.right, node.link_id};
            route.add({node.left, nodes_[node.parent].place.area});
        } else {
            route.gates.push_back(gate_of(node));
        }
    }
    route.add(query_.from);
    std::reverse(route.gates.begin(), route.gates.end());
}

bool AreaSearch::covers(AreaId area) const {
    if (table_.empty()) {
        return false;
    }
    const std::uint32_t index = table_[slot_of(area, entrance)];
    return index != no_node && nodes_[index].is_closed;
}

void AreaSearch::trace_from(const Place& start, Route& route) const {
    route.clear();
    route.add(start);
    for (std::uint32_t index = table_[slot_of(start.area, entrance)]; index != 0;
         index = nodes_[index].parent) {
        const Node& node = nodes_[index];
        if (node.is_link()) {
            route.link = {node.left, node.right, node.link_id};
            route.add(node.place);
            return;
        }
        const Route::Gate gate = gate_of(node);
        route.gates.push_back({gate.right, gate.left,
                               node.stop == entrance ? nodes_[node.parent].place.area : gate.area});
    }
}

void AreaSearch::fields(Archive& archive) {
    archive(query_, is_field_, found_);
    inside(archive).plain(ring_, nodes_);
    if (!archive.is_reading()) {
        return;
    }
    const auto is_well_formed = [&] {
        const auto parent_of = [&](std::size_t i) {
            return (nodes_[i].parent == i) == (i == 0) ? nodes_[i].parent : nodes_.size();
        };
        return !nodes_.empty() && (found_ == no_node || found_ < nodes_.size()) &&
               ring_.size() <= ring_size * DangerField::capacity &&
               all_lead_to_roots(nodes_.size(), parent_of) &&
               std::all_of(nodes_.begin() + 1, nodes_.end(),
                           [&](const Node& node) { return nodes_[node.parent].is_closed; });
    };
    if (archive.expect(is_well_formed)) {
        rebuild_index();
    }
}

} // namespace wits::detail
