#include "nav/hierarchy/coarse_search.hpp"

#include <wits/search/detail/forest.hpp>

#include "nav/route/danger_zones.hpp"

#include <algorithm>
#include <bit>

namespace wits::detail {

/// Offers the portals from which a way leads on through the open entries of one block.
class CoarseSearch::Expansion {
public:
    Expansion(CoarseSearch& search, const CoarseGround& ground, std::size_t& work)
        : search_(search), ground_(ground), dangers_(search.dangers_, ground.level.space),
          work_(work) {}

    /// It takes all that are nearly as promising as the best, which saves turns in the frontier.
    void expand(std::uint32_t index, float highest_priority) {
        const Block block = search_.blocks_[index];
        const Hierarchy::Tile& tile = ground_.hierarchy.tile(ground_.level, block.tile);
        // A way that came from within the tile can lead to no other of its portals more cheaply.
        for_each_due(block, highest_priority, [&](std::uint32_t i) {
            if (search_.entries_[block.first + i].step != Step::within_tile) {
                spread_within(tile, block, i);
            }
        });
        for_each_due(block, highest_priority, [&](std::uint32_t i) {
            if (search_.entries_[block.first + i].step == Step::over_link) {
                spread_within(tile, block, i); // A link within the tile may just have opened it.
            }
            search_.entries_[block.first + i].is_open = false;
            search_.priorities_[block.first + i] = no_way;
            leave_by(tile, tile.portals[i], block.first + i);
        });
        search_.blocks_[index].priority = no_way;
        search_.requeue(index);
    }

private:
    /// Visits the portals of a block whose entries are open, up to a priority.
    template <class Visit>
    void for_each_due(const Block& block, float highest_priority, Visit visit) const {
        constexpr std::uint32_t word = 32;
        for (std::uint32_t first = 0; first < block.count; first += word) {
            const std::uint32_t count = std::min(block.count - first, word);
            const float* priorities = &search_.priorities_[block.first + first];
            std::uint32_t due = 0;
            for (std::uint32_t i = 0; i < count; i += lane_count) {
                const Lanes four = load_lanes(priorities + i);
                due |= (less_mask(four, all_lanes(no_way)) &
                        ~less_mask(all_lanes(highest_priority), four))
                       << i;
            }
            for (due &= UINT32_MAX >> (word - count); due != 0; due &= due - 1) {
                visit(first + static_cast<std::uint32_t>(std::countr_zero(due)));
            }
        }
    }

    /// Once the search is greedy, a small gain is not worth going over old ground.
    bool is_better(float cost, const Entry& known) const { return cost < least_gain_ * known.cost; }

    void spread_within(const Hierarchy::Tile& tile, const Block& block, std::uint32_t portal) {
        const std::span<Entry> entries = std::span(search_.entries_).subspan(block.first);
        const std::span<const float> steps = tile.costs_to(portal);
        const float so_far = entries[portal].cost;
        work_ += dangers_.empty() ? 1U : 4U;
        for (std::size_t first = 0; first < steps.size(); first += lane_count) {
            unsigned better = less_mask(
                all_lanes(so_far) + load_lanes(&steps[first]),
                times(all_lanes(least_gain_), load_lanes(&search_.costs_[block.first + first])));
            better &= (1U << std::min(steps.size() - first, lane_count)) - 1;
            for (; better != 0; better &= better - 1) {
                const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(better));
                float cost = so_far + steps[i];
                if (!dangers_.empty()) {
                    cost += dangers_.cost_along(tile.portals[i].place.point,
                                                tile.portals[portal].place.point);
                }
                if (is_better(cost, entries[i])) {
                    open(block.first + i, cost, block.first + portal, Step::within_tile);
                }
            }
        }
    }

    void leave_by(const Hierarchy::Tile& tile, const Hierarchy::Portal& portal, std::uint32_t at) {
        const Entry entry = search_.entries_[at];
        const std::uint32_t came_from =
            entry.step == Step::over_border
                ? search_.blocks_[search_.entries_[entry.next].block].tile
                : none;
        for (std::uint32_t i = portal.first_exit; i < portal.end_of_exits; ++i) {
            const TileGraph::Exit& exit = tile.exits[i];
            if (exit.other.tile != came_from || portal.end_of_exits - portal.first_exit > 1) {
                offer(exit.other, tile.guesses[i], entry.cost + exit.inward_cost, at,
                      Step::over_border);
            }
        }
        if (!ground_.level.links.empty()) {
            for (const PlacedLink& link : ground_.level.links.to(portal.place.area)) {
                std::uint32_t guess = 0;
                offer(link.from.area, guess, entry.cost + link.whole_cost(), at, Step::over_link);
            }
        }
    }

    void offer(AreaId area, std::uint32_t& guess, float cost, std::uint32_t next, Step step) {
        ++work_;
        const std::uint32_t index = search_.block_for(ground_, area.tile, work_);
        const std::optional<std::size_t> portal =
            ground_.hierarchy.tile(ground_.level, area.tile).portal_at(area.slot, guess);
        Block& block = search_.blocks_[index];
        if (!portal || !is_better(cost, search_.entries_[block.first + *portal])) {
            return;
        }
        Entry& entry = search_.entries_[block.first + *portal];
        open(block.first + *portal, cost, next, step);
        search_.estimate(ground_, block);
        if (cost + entry.estimate < block.priority) {
            block.priority = cost + entry.estimate;
            search_.open_.push({block.priority, index});
        }
    }

    void open(std::size_t index, float cost, std::uint32_t next, Step step) {
        Entry& entry = search_.entries_[index];
        entry.cost = search_.costs_[index] = cost;
        search_.priorities_[index] = cost + entry.estimate;
        entry.next = next;
        entry.step = step;
        entry.is_open = true;
    }

    CoarseSearch& search_;
    const CoarseGround& ground_;
    DangerZones dangers_;
    std::size_t& work_;
    float least_gain_ = search_.greed() > 1.1F ? 0.98F : 1 - 1e-5F;
};

void CoarseSearch::start(const CoarseGround& ground, const Place& goal, const DangerField& dangers,
                         std::size_t& work) {
    goal_ = goal;
    dangers_ = dangers;
    aim_ = goal.point;
    blocks_.clear();
    entries_.clear();
    costs_.clear();
    priorities_.clear();
    index_blocks();
    estimate_scale_ = 0;
    block_for(ground, goal.area.tile, work);
    ground.hierarchy.find_costs(ground.level, goal, true, local_costs_);
    work += local_costs_.size() / 2;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        entries_[i].cost = costs_[i] = local_costs_[i];
        entries_[i].is_open = local_costs_[i] < no_way;
    }
}

bool CoarseSearch::is_current(const CoarseGround& ground) const {
    return std::all_of(blocks_.begin(), blocks_.end(), [&](const Block& block) {
        return block.tile < ground.level.space.tile_count() &&
               ground.level.stamp_of(block.tile) == block.stamp &&
               ground.hierarchy.tile(ground.level, block.tile).portals.size() == block.count;
    });
}

/// What the estimates are multiplied by. A little more than 1 makes it follow one of many equal
/// ways to its end.
float CoarseSearch::greed() const {
    constexpr std::size_t tiles_before_greed = 384;
    const auto doublings = static_cast<int>(std::bit_width(blocks_.size() / tiles_before_greed));
    return doublings > 0 ? 1.5F * static_cast<float>(doublings) : 1.02F;
}

PathStatus CoarseSearch::advance(const CoarseGround& ground, const Place& start,
                                 const Limits& limits, std::size_t& work) {
    const std::size_t work_before = work;
    const std::uint32_t home = block_for(ground, start.area.tile, work);
    ground.hierarchy.find_costs(ground.level, start, false, local_costs_);
    work += local_costs_.size() / 4;
    float best = choose_first_portal(home);
    if (limits.is_rough && blocks_[home].has_served && best < no_way) {
        return PathStatus::found;
    }
    if (std::exchange(aim_, start.point) != start.point) {
        estimate_scale_ = 0;
        work += blocks_.size() / 2;
    }

    const WalkableSpace::Measures measures = ground.level.space.measures();
    const float lowest_cost = std::min(measures.lowest_cost, ground.level.links.lowest_cost());
    // On a grid the slack is a tile's width, so that most tiles take only one or two turns. Among
    // large areas many ways tie, and only a stricter order picks the straightest of them.
    const float slack =
        (measures.has_large_areas ? 8.0F : 32.0F) * measures.lattice.cell_size * lowest_cost;
    for (bool is_first = true;; is_first = false) {
        if (const float scale = greed() * lowest_cost; scale != estimate_scale_) {
            estimate_scale_ = scale;
            rebuild_frontier(ground);
        }
        if (open_.empty()) {
            break;
        }
        const OpenList<float>::Entry top = open_.pop();
        if (top.priority != blocks_[top.record].priority) {
            continue; // It was queued again since.
        }
        if (top.priority >= best) {
            open_.push(top);
            break;
        }
        if (work - work_before >= limits.work && !is_first) {
            open_.push(top);
            return PathStatus::searching;
        }
        Expansion(*this, ground, work).expand(top.record, top.priority + slack);
        best = top.record == home ? choose_first_portal(home) : best;
        if (blocks_.size() > limits.tiles) {
            return PathStatus::searching;
        }
    }
    blocks_[home].has_served = true;
    return choose_first_portal(home) < no_way ? PathStatus::found : PathStatus::unreachable;
}

/// Returns the cost of the best way that is known from the start.
float CoarseSearch::choose_first_portal(std::uint32_t home) {
    float best = no_way;
    first_portal_ = none;
    for (std::uint32_t i = 0; i < blocks_[home].count; ++i) {
        const std::uint32_t at = blocks_[home].first + i;
        if (const float cost = local_costs_[i] + entries_[at].cost; cost < best) {
            best = cost;
            first_portal_ = at;
        }
    }
    return best;
}

void CoarseSearch::trace(const CoarseGround& ground, std::pmr::vector<CoarseStop>& stops) const {
    stops.clear();
    for (std::uint32_t at = first_portal_; at != none; at = entries_[at].next) {
        const Entry& entry = entries_[at];
        const Block& block = blocks_[entry.block];
        // The start leads straight to the last portal of its own tile.
        if (stops.empty() && entry.step == Step::within_tile && entry.next != none) {
            continue;
        }
        stops.push_back(
            {ground.hierarchy.tile(ground.level, block.tile).portals[at - block.first].place,
             entry.cost, entry.step == Step::over_link});
    }
}

bool CoarseSearch::has_reached(const CoarseGround& ground, AreaId area) const {
    const std::uint32_t index = find_block(area.tile);
    if (index == none) {
        return false;
    }
    const TileWays& ways = *ground.hierarchy.tile(ground.level, area.tile).ways;
    const std::optional<std::uint32_t> node = ways.graph().node_at(area.slot);
    for (std::uint32_t i = 0; i < blocks_[index].count && node; ++i) {
        if (entries_[blocks_[index].first + i].cost < no_way && ways.leads_to(*node, i)) {
            return true;
        }
    }
    return false;
}

/// Where the tile's block is in the table, or where it belongs.
std::size_t CoarseSearch::slot_of(std::uint32_t tile) const {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = (tile * 0x9E3779B9U >> 12U) & mask;
    while (table_[slot] != none && blocks_[table_[slot]].tile != tile) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

std::uint32_t CoarseSearch::find_block(std::uint32_t tile) const { return table_[slot_of(tile)]; }

void CoarseSearch::index_blocks() {
    table_.assign(std::bit_ceil(std::max<std::size_t>(4 * blocks_.size(), 64)), none);
    for (std::uint32_t i = 0; i < blocks_.size(); ++i) {
        table_[slot_of(blocks_[i].tile)] = i;
    }
}

std::uint32_t CoarseSearch::block_for(const CoarseGround& ground, std::uint32_t tile,
                                      std::size_t& work) {
    const std::size_t slot = slot_of(tile);
    if (table_[slot] != none) {
        return table_[slot];
    }
    const Hierarchy::Tile& found = ground.hierarchy.tile(ground.level, tile);
    if (ground.ledger != nullptr &&
        ground.ledger->enter(ground.level.space.tile_count(), tile, found.stamp, ground.kind)) {
        work += found.work;
    }
    work += 2;
    const auto index = table_[slot] = static_cast<std::uint32_t>(blocks_.size());
    blocks_.push_back({found.stamp, tile, static_cast<std::uint32_t>(entries_.size()),
                       static_cast<std::uint32_t>(found.portals.size())});
    entries_.resize(entries_.size() + found.portals.size());
    for (Entry& entry : std::span(entries_).last(found.portals.size())) {
        entry.block = index;
    }
    costs_.resize(entries_.size() + lane_count, no_way);
    priorities_.resize(costs_.size(), no_way);
    if (2 * blocks_.size() > table_.size()) {
        index_blocks();
    }
    return index;
}

void CoarseSearch::estimate(const CoarseGround& ground, Block& block) {
    if (std::exchange(block.has_estimates, true)) {
        return;
    }
    const Hierarchy::Tile& tile = ground.hierarchy.tile(ground.level, block.tile);
    for (std::uint32_t i = 0; i < block.count; ++i) {
        Entry& entry = entries_[block.first + i];
        entry.estimate =
            estimate_scale_ *
            ground.hierarchy.least_length(ground.level.space, aim_, tile.portals[i].place.point);
        priorities_[block.first + i] = entry.is_open ? entry.cost + entry.estimate : no_way;
    }
}

/// For a block that has its estimates, and is not in the frontier.
void CoarseSearch::requeue(std::uint32_t index) {
    Block& block = blocks_[index];
    float lowest = block.priority;
    for (const float priority : std::span(priorities_).subspan(block.first, block.count)) {
        lowest = std::min(lowest, priority);
    }
    block.priority = lowest;
    if (block.priority < no_way) {
        open_.push({block.priority, index});
    }
}

void CoarseSearch::rebuild_frontier(const CoarseGround& ground) {
    open_.clear();
    for (std::uint32_t i = 0; i < blocks_.size(); ++i) {
        Block& block = blocks_[i];
        block.has_estimates = false;
        block.priority = no_way;
        const std::span<const Entry> entries =
            std::span(entries_).subspan(block.first, block.count);
        if (std::any_of(entries.begin(), entries.end(),
                        [](const Entry& entry) { return entry.is_open; })) {
            estimate(ground, block);
            requeue(i);
        }
    }
}

bool CoarseSearch::is_well_formed() const {
    std::size_t end = 0;
    for (std::uint32_t i = 0; i < blocks_.size(); ++i) {
        const Block& block = blocks_[i];
        if (block.first != end || end + block.count > entries_.size()) {
            return false;
        }
        end += block.count;
        for (const Entry& entry : std::span(entries_).subspan(block.first, block.count)) {
            const bool leads_on =
                entry.next < entries_.size() && entries_[entry.next].cost <= entry.cost;
            const bool is_last = entry.next == none && entry.step == Step::within_tile;
            if (entry.block != i || entry.cost < 0 || (!leads_on && !is_last)) {
                return false;
            }
        }
    }
    return end == entries_.size() && all_lead_to_roots(entries_.size(), [&](std::size_t i) {
               return entries_[i].next == none ? i : std::size_t{entries_[i].next};
           });
}

void CoarseSearch::fields(Archive& archive) {
    archive(goal_, dangers_, aim_);
    inside(archive).plain(blocks_, entries_);
    if (archive.is_reading() && archive.expect([&] { return is_well_formed(); })) {
        index_blocks();
        estimate_scale_ = 0;
        costs_.assign(entries_.size() + lane_count, no_way);
        priorities_.assign(costs_.size(), no_way);
        std::transform(entries_.begin(), entries_.end(), costs_.begin(),
                       [](const Entry& entry) { return entry.cost; });
    }
}

} // namespace wits::detail
