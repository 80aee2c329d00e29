#include "sense/sound_flood.hpp"

#include <wits/core/detail/hash.hpp>

#include "sense/obstruction.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <bit>

namespace wits::detail {

void SoundFlood::reserve(std::size_t nodes) {
    nodes_.reserve(nodes);
    open_.reserve(2 * nodes);
    goals_.reserve(64);
    resize_table(nodes);
}

/// It stays at most half full.
void SoundFlood::resize_table(std::size_t nodes) {
    if (table_.size() >= 2 * nodes) {
        return;
    }
    table_.assign(std::bit_ceil(2 * nodes), no_node);
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        nodes_[i].slot = slot_of(nodes_[i].gate.area, nodes_[i].doors);
        table_[nodes_[i].slot] = i;
    }
}

std::uint32_t SoundFlood::slot_of(AreaId area, std::uint32_t doors) const {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = scramble((std::uint64_t{area.tile} << 32U | area.slot) * 4 + doors) & mask;
    while (table_[slot] != no_node &&
           (nodes_[table_[slot]].gate.area != area || nodes_[table_[slot]].doors != doors)) {
        slot = (slot + 1) & mask;
    }
    return static_cast<std::uint32_t>(slot);
}

void SoundFlood::begin(const World& world, std::span<const Place> listeners, float longest) {
    for (const Node& node : nodes_) {
        table_[node.slot] = no_node;
    }
    nodes_.clear();
    open_.clear();
    resize_table(1);
    up_ = world.settings().up;
    // A chain is longer than the taut way through it.
    longest_ = 1.3F * longest;
    goals_.clear();
    goal_bounds_ = {};
    for (const Place& listener : listeners) {
        if (listener) {
            goals_.push_back({listener, longest_});
            goal_bounds_.include(to_ground(listener.point, up_));
        }
    }
    std::sort(goals_.begin(), goals_.end(),
              [](const Goal& a, const Goal& b) { return a.place.area < b.place.area; });
}

std::size_t SoundFlood::run(const World& world, const Place& source,
                            std::span<const Place> listeners, float longest) {
    begin(world, listeners, longest);
    if (source && !goals_.empty()) {
        offer({{source.point, source.point, source.area}, source.point, 0, 0, no_node});
    }
    std::size_t expanded = 0;
    while (!open_.empty() && open_.front().estimate <= longest_ && nodes_.size() < most_nodes) {
        std::pop_heap(open_.begin(), open_.end());
        const std::uint32_t index = open_.back().node;
        open_.pop_back();
        if (!std::exchange(nodes_[index].is_closed, true)) {
            note_arrival(nodes_[index]);
            expand(world, index);
            ++expanded;
        }
    }
    return expanded;
}

/// No listener has any use for a chain that is longer than the longest that they have.
void SoundFlood::note_arrival(const Node& node) {
    auto goal = std::partition_point(goals_.begin(), goals_.end(), [&](const Goal& each) {
        return each.place.area < node.gate.area;
    });
    if (node.doors > 0 || goal == goals_.end() || goal->place.area != node.gate.area) {
        return;
    }
    for (; goal != goals_.end() && goal->place.area == node.gate.area; ++goal) {
        goal->length =
            std::min(goal->length, node.length + math::distance(node.entry, goal->place.point));
    }
    longest_ = std::max_element(goals_.begin(), goals_.end(), [](const Goal& a, const Goal& b) {
                   return a.length < b.length;
               })->length;
}

void SoundFlood::expand(const World& world, std::uint32_t index) {
    const Node from = nodes_[index];
    const auto step_to = [&](const AreaStep& step) {
        const glm::vec3 entry = step.left == step.right
                                    ? step.left
                                    : math::nearest_on_segment(from.entry, step.left, step.right);
        const auto doors =
            from.doors + static_cast<std::uint32_t>(count_shut_doors(world, from.entry, entry));
        if (doors <= most_doors) {
            const float length = from.length + math::distance(from.entry, entry);
            offer({{step.left, step.right, step.area}, entry, length, doors, index});
        }
    };
    inside(world).space_for(1)->for_each_step(from.gate.area, sound_traveler, step_to);
}

/// A chain is of no use if another, past no more doors, is shorter to the same gate or point.
void SoundFlood::offer(Node node) {
    const glm::vec2 at = to_ground(node.entry, up_);
    const glm::vec2 nearest_goal(std::clamp(at.x, goal_bounds_.low.x, goal_bounds_.high.x),
                                 std::clamp(at.y, goal_bounds_.low.y, goal_bounds_.high.y));
    const float estimate = node.length + length2(nearest_goal - at);
    if (estimate > longest_) {
        return;
    }
    resize_table(nodes_.size() + 1);
    std::uint32_t replaced = no_node;
    for (std::uint32_t doors = 0; doors <= node.doors; ++doors) {
        node.slot = slot_of(node.gate.area, doors);
        for (std::uint32_t i = table_[node.slot]; i != no_node; i = nodes_[i].next_alike) {
            const Node& other = nodes_[i];
            const bool has_same_gate =
                other.gate.left == node.gate.left && other.gate.right == node.gate.right;
            if (has_same_gate
                    ? other.length <= node.length || (other.is_closed && doors == node.doors)
                    : other.length + math::distance(other.entry, node.entry) <= node.length) {
                return;
            }
            replaced = has_same_gate && doors == node.doors ? i : replaced;
        }
    }
    if (replaced == no_node) {
        replaced = static_cast<std::uint32_t>(nodes_.size());
        node.next_alike = std::exchange(table_[node.slot], replaced);
        nodes_.push_back(node);
    } else {
        node.next_alike = nodes_[replaced].next_alike;
        nodes_[replaced] = node;
    }
    open_.push_back({estimate, replaced});
    std::push_heap(open_.begin(), open_.end());
}

bool SoundFlood::chain_to(const Place& end, std::uint32_t doors,
                          std::pmr::vector<Route::Gate>& gates) const {
    std::uint32_t index = table_[slot_of(end.area, doors)];
    if (index == no_node) {
        return false;
    }
    const auto length_by = [&](std::uint32_t node) {
        return nodes_[node].length + math::distance(nodes_[node].entry, end.point);
    };
    for (std::uint32_t i = index; i != no_node; i = nodes_[i].next_alike) {
        index = length_by(i) < length_by(index) ? i : index;
    }
    gates.assign(1, {end.point, end.point, end.area});
    for (; index != no_node; index = nodes_[index].parent) {
        gates.push_back(nodes_[index].gate);
    }
    std::reverse(gates.begin(), gates.end());
    return true;
}

} // namespace wits::detail
