#include "tactics/walk_lengths.hpp"

#include "tactics/short_cuts.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace wits::detail {
namespace {

constexpr int most_nodes_a_gate = 4;

template <class List>
void give_back(List& list) {
    List(list.get_allocator()).swap(list);
}

} // namespace

/// It is above zero if `to` lies to the left of `from`, as seen from the apex.
float WalkLengths::Funnel::turn(glm::vec3 from, glm::vec3 to, UpAxis up) const {
    return cross2(to_ground(from - apex, up), to_ground(to - apex, up));
}

/// It keeps only one corner on each side, so it may miss a slight bend. That only guides the
/// search.
WalkLengths::Funnel WalkLengths::Funnel::through(glm::vec3 gate_left, glm::vec3 gate_right,
                                                 UpAxis up) const {
    const bool bends_left = turn(left, gate_right, up) > 0;
    if (bends_left || turn(right, gate_left, up) < 0) {
        const glm::vec3 corner = bends_left ? left : right;
        return {corner, gate_left, gate_right, length + math::distance(apex, corner)};
    }
    return {apex, turn(left, gate_left, up) <= 0 ? gate_left : left,
            turn(right, gate_right, up) >= 0 ? gate_right : right, length};
}

float WalkLengths::Funnel::length_to(glm::vec3 point, UpAxis up) const {
    const Funnel last = through(point, point, up);
    return last.length + math::distance(last.apex, point);
}

void WalkLengths::start(const QueryGround& ground, const Place& from, float range) {
    range_ = range;
    nodes_.assign(1, {from.area, from.point, from.point, from.point});
    rebuild_table();
    links_.clear();
    const auto add = [&](glm::vec3 near_end, glm::vec3 far_end) {
        if (ground_distance(from.point, near_end, ground.up()) <= range) {
            ground.work.used += 2 * ground.measures.step_work;
            const LinkEnds ends{ground.space.standing_place(near_end, ground.traveler),
                                ground.space.standing_place(far_end, ground.traveler)};
            if (ends.from && ends.to) {
                const auto is_earlier = [&](const LinkEnds& each) {
                    return each.from.area <= ends.from.area;
                };
                links_.insert(std::partition_point(links_.begin(), links_.end(), is_earlier), ends);
            }
        }
    };
    inside(ground.world)
        .level()
        .for_each_link([&](const OffMeshLink& each, const AccessRule& rule) {
            if (admits(rule, ground.traveler)) {
                add(each.link.from, each.link.to);
                if (each.both_ways) {
                    add(each.link.to, each.link.from);
                }
            }
        });
}

void WalkLengths::clear() {
    range_ = 0;
    give_back(nodes_);
    give_back(links_);
    give_back(table_);
    give_back(open_);
    aim_.reset();
}

std::size_t WalkLengths::first_slot_of(AreaId area) const {
    const std::uint64_t mixed = (std::uint64_t{area.tile} << 32U | area.slot) * 0x9E3779B97F4A7C15U;
    return static_cast<std::size_t>(mixed >> 40U) & (table_.size() - 1);
}

void WalkLengths::index(std::uint32_t node) {
    std::size_t slot = first_slot_of(nodes_[node].area);
    while (table_[slot] != no_node) {
        slot = (slot + 1) & (table_.size() - 1);
    }
    table_[slot] = node;
}

void WalkLengths::rebuild_table() {
    table_.assign(std::bit_ceil(std::max<std::size_t>(4 * nodes_.size(), 512)), no_node);
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        index(node);
    }
}

template <class Visit>
void WalkLengths::for_each_entry(AreaId area, Visit visit) const {
    for (std::size_t slot = first_slot_of(area); table_[slot] != no_node;
         slot = (slot + 1) & (table_.size() - 1)) {
        if (const Node& node = nodes_[table_[slot]]; node.area == area && node.is_closed) {
            visit(table_[slot], node);
        }
    }
}

/// A link or a step round a shape can be shorter than the steps between cells that it replaces.
float WalkLengths::estimate_from(const QueryGround& ground, glm::vec3 point) const {
    if (ground.measures.has_heights) {
        return 0;
    }
    return links_.empty() && ground.space.has_only_cells() ? ground.space.least_length(point, *aim_)
                                                           : math::distance(point, *aim_);
}

void WalkLengths::aim_at(const QueryGround& ground, glm::vec3 point) {
    aim_ = point;
    open_.clear();
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        if (const Node& node = nodes_[i]; !node.is_closed) {
            open_.push_back({node.length + estimate_from(ground, node.point), node.length, i});
        }
    }
    std::make_heap(open_.begin(), open_.end());
    ground.work.used += open_.size() / 16;
}

const WalkLengths::OpenEntry* WalkLengths::first_open() {
    const auto is_stale = [&](const OpenEntry& entry) {
        return nodes_[entry.node].is_closed || nodes_[entry.node].length != entry.length;
    };
    while (!open_.empty() && is_stale(open_.front())) {
        std::pop_heap(open_.begin(), open_.end());
        open_.pop_back();
    }
    return !open_.empty() && nodes_.size() < most_nodes ? &open_.front() : nullptr;
}

/// A long gate can have several nodes, since the best way to one end of it may pass on the other
/// side of a block than the best way to its other end.
void WalkLengths::offer(const QueryGround& ground, const Node& node) {
    const auto outdoes = [&](const Node& one, const Node& other) {
        const auto is_as_good = [&](glm::vec3 point) {
            return one.funnel.length_to(point, ground.up()) <=
                   1.02F * other.funnel.length_to(point, ground.up());
        };
        return ground.measures.has_heights
                   ? is_as_good(other.point) && is_as_good(one.left) && is_as_good(one.right)
                   : one.length <= other.length;
    };
    std::size_t slot = first_slot_of(node.area);
    std::optional<std::size_t> outdone;
    int rivals = 0;
    for (; table_[slot] != no_node; slot = (slot + 1) & (table_.size() - 1)) {
        const Node& known = nodes_[table_[slot]];
        if (known.area == node.area && known.left == node.left && known.right == node.right) {
            if (outdoes(known, node) || (known.is_closed && !ground.measures.has_heights) ||
                ++rivals == most_nodes_a_gate) {
                return;
            }
            outdone = !outdone && !known.is_closed && outdoes(node, known) ? slot : outdone;
        }
    }
    slot = outdone.value_or(slot);
    if (table_[slot] == no_node) {
        table_[slot] = static_cast<std::uint32_t>(nodes_.size());
        nodes_.emplace_back();
    }
    nodes_[table_[slot]] = node;
    open_.push_back({node.length + estimate_from(ground, node.point), node.length, table_[slot]});
    std::push_heap(open_.begin(), open_.end());
    if (2 * nodes_.size() > table_.size()) {
        rebuild_table();
    }
}

WalkLengths::Node WalkLengths::node_after(const QueryGround& ground, const Node& from,
                                          const AreaStep& step) {
    if (!ground.measures.has_heights) {
        const glm::vec3 point = step.left == step.right
                                    ? step.left
                                    : math::nearest_on_segment(from.point, step.left, step.right);
        return {step.area,  point, step.left,
                step.right, 0,     from.length + math::distance(from.point, point)};
    }
    Node next{
        .area = step.area, .left = step.left, .right = step.right, .length = math::largest_input};
    next.funnel = from.funnel.through(step.left, step.right, ground.up());
    for (const glm::vec3 corner : {next.funnel.apex, next.funnel.left, next.funnel.right}) {
        const glm::vec3 point = math::nearest_on_segment(corner, step.left, step.right);
        if (const float length = next.funnel.length_to(point, ground.up()); length < next.length) {
            next.point = point;
            next.length = length;
        }
    }
    next.length = std::max(next.length, from.length);
    return next;
}

void WalkLengths::expand_first(const QueryGround& ground) {
    const std::uint32_t at = open_.front().node;
    nodes_[at].is_closed = true;
    const Node from = nodes_[at];
    const AreaId came_from = at != 0 && !from.is_link ? nodes_[from.parent].area : AreaId{};
    ground.work.used += ground.measures.step_work;
    ground.space.for_each_step(from.area, ground.traveler, [&](const AreaStep& step) {
        if (step.area != came_from) {
            Node next = node_after(ground, from, step);
            next.parent = at;
            offer(ground, next);
        }
    });
    auto link = std::partition_point(links_.begin(), links_.end(), [&](const LinkEnds& each) {
        return each.from.area < from.area;
    });
    for (; link != links_.end() && link->from.area == from.area; ++link) {
        const float length = from.funnel.length_to(link->from.point, ground.up()) +
                             math::distance(link->from.point, link->to.point);
        offer(ground,
              {link->to.area, link->to.point, link->from.point, link->to.point, at, length, true});
    }
}

WalkLengths::Answer WalkLengths::find(const QueryGround& ground, const Place& goal, float most) {
    Answer answer = ground.measures.has_heights ? find_on_mesh(ground, goal, most)
                                                : find_on_grid(ground, goal, most);
    if (answer.way && answer.way->length > most) {
        answer.way.reset();
    }
    return answer;
}

WalkLengths::Answer WalkLengths::measure(const QueryGround& ground, const Place& goal, float most) {
    if (const std::optional<float> length = direct_length(ground, goal)) {
        return {true, *length <= most ? std::optional(Way{*length}) : std::nullopt};
    }
    return find(ground, goal, most);
}

std::optional<float> WalkLengths::direct_length(const QueryGround& ground,
                                                const Place& goal) const {
    const Grid* grid = links_.empty() ? ground.space.plain_grid() : nullptr;
    if (grid == nullptr || grid->settings().neighbors != Neighbors::eight) {
        return std::nullopt;
    }
    const Cell start = grid->cell_at(origin());
    const Cell end = grid->cell_at(goal.point);
    const std::optional<ShortCut> cut = find_short_cut(*grid, start, end, ground.work.used);
    if (!cut || start == end) {
        return cut ? std::optional(math::distance(origin(), goal.point)) : std::nullopt;
    }
    const auto center = [&](Cell cell) { return flatten(grid->center_of(cell), ground.up()); };
    return math::distance(origin(), center(cut->second)) +
           cut->length * grid->settings().cell_size + math::distance(center(end), goal.point);
}

/// Each call orders the open cells afresh, so that it goes the same way after a restore.
WalkLengths::Answer WalkLengths::find_on_grid(const QueryGround& ground, const Place& goal,
                                              float most) {
    std::optional<Way> way;
    for_each_entry(goal.area, [&](std::uint32_t index, const Node& node) {
        const float length = node.length + math::distance(node.point, goal.point);
        way = !way || length < way->length ? Way{length, index} : way;
    });
    if (way) {
        return {true, way};
    }
    aim_at(ground, ground.space.place_in(goal.area, goal.point).point);
    for (const OpenEntry* first = first_open();
         first != nullptr && first->estimate <= most + ground.step(); first = first_open()) {
        const std::uint32_t index = first->node;
        expand_first(ground);
        if (const Node& node = nodes_[index]; node.area == goal.area) {
            return {true, Way{node.length + math::distance(node.point, goal.point), index}};
        }
        if (!ground.work.has_left()) {
            return {};
        }
    }
    return {true};
}

/// The search's lengths are close estimates, so each good way into the goal's area is measured.
WalkLengths::Answer WalkLengths::find_on_mesh(const QueryGround& ground, const Place& goal,
                                              float most) {
    constexpr float slack = 1.05F;
    float enough = slack * most;
    const auto note = [&](std::uint32_t /*index*/, const Node& node) {
        enough = std::min(
            enough, slack * std::max(node.length, node.funnel.length_to(goal.point, ground.up())));
    };
    for_each_entry(goal.area, note);
    aim_at(ground, goal.point);
    for (const OpenEntry* first = first_open(); first != nullptr && first->length <= enough;
         first = first_open()) {
        const std::uint32_t index = first->node;
        expand_first(ground);
        if (nodes_[index].area == goal.area) {
            note(index, nodes_[index]);
        }
        if (!ground.work.has_left()) {
            return {};
        }
    }
    std::optional<Way> best;
    for_each_entry(goal.area, [&](std::uint32_t index, const Node& node) {
        if (node.length > enough) {
            return;
        }
        Way way{0, index};
        glm::vec3 before = goal.point;
        trace(ground, way, goal.point, [&](glm::vec3 corner) {
            way.length += math::distance(std::exchange(before, corner), corner);
        });
        ground.work.used += ground.measures.step_work;
        best = !best || way.length < best->length ? way : best;
    });
    return {true, best};
}

/// The funnel algorithm, from `apex` back through the gates as far as a link or the start. Returns
/// the node at which that stretch begins.
std::uint32_t WalkLengths::pull_taut(UpAxis up, std::uint32_t node, glm::vec3 apex,
                                     FunctionRef<void(glm::vec3)> visit) const {
    struct Limit {
        glm::vec3 point;
        std::uint32_t node;
    };
    std::array<Limit, 2> limits{{{apex, node}, {apex, node}}}; // To the left and to the right.
    const auto turn = [&](glm::vec3 from, glm::vec3 to) {
        return cross2(to_ground(from - apex, up), to_ground(to - apex, up));
    };
    while (true) {
        const Node& gate = nodes_[node];
        const bool is_end = node == 0 || gate.is_link;
        // Walking back, a gate's right is to the left.
        const std::array ends{is_end ? gate.point : gate.right, is_end ? gate.point : gate.left};
        const Limit* corner = nullptr;
        for (std::size_t side = 0; side < 2 && corner == nullptr; ++side) {
            const float inward = side == 0 ? -1 : 1;
            if (inward * turn(limits[side].point, ends[side]) < 0) {
                continue;
            }
            if (inward * turn(limits[1 - side].point, ends[side]) > 0 &&
                limits[1 - side].node != node) {
                corner = &limits[1 - side];
            } else {
                limits[side] = {ends[side], node};
            }
        }
        if (corner != nullptr) {
            apex = corner->point;
            node = nodes_[corner->node].parent;
            visit(apex);
            limits = {{{apex, node}, {apex, node}}};
        } else if (is_end) {
            visit(gate.point);
            return node;
        } else {
            node = gate.parent;
        }
    }
}

void WalkLengths::trace(const QueryGround& ground, const Way& way, glm::vec3 goal,
                        FunctionRef<void(glm::vec3)> visit) const {
    visit(goal);
    for (std::uint32_t node = way.last_node;; node = nodes_[node].parent) {
        if (ground.measures.has_heights) {
            node = pull_taut(ground.up(), node, goal, visit);
        } else {
            visit(nodes_[node].point);
        }
        if (node == 0) {
            return;
        }
        if (nodes_[node].is_link) {
            goal = nodes_[node].left;
            visit(goal);
        }
    }
}

/// Each node of a save must lead back to an earlier one, or a trace would never end.
void WalkLengths::fields(Archive& archive) {
    archive(range_, nodes_, links_);
    const auto leads_back = [&] {
        for (std::uint32_t i = 1; i < nodes_.size(); ++i) {
            std::size_t hops = 0;
            for (std::uint32_t at = i; at >= i; at = nodes_[at].parent) {
                if (nodes_[at].parent >= nodes_.size() || ++hops > nodes_.size()) {
                    return false;
                }
            }
        }
        return true;
    };
    if (archive.is_reading()) {
        if (!archive.expect(leads_back)) {
            nodes_.clear();
        }
        table_.clear();
        if (has_started()) {
            rebuild_table();
        }
    }
}

} // namespace wits::detail
