#include "adapters/bake/regions.hpp"

namespace wits::detail::bake {
namespace {

/// Grows one region at a time, by whole runs: stretches of joined floors along x.
class RegionGrower {
public:
    RegionGrower(const Floors& floors, const Tile& tile, RegionShape shape)
        : floors_(floors), tile_(tile), shape_(shape), offers_(floors.all.size()),
          last_in_row_(static_cast<std::size_t>(tile.side)) {
        regions_.numbers.resize(floors.all.size());
    }

    Regions grow_all() && {
        for (FloorIndex i = 0; i < floors_.all.size(); ++i) {
            const Floor& floor = floors_.all[i];
            if (floor.is_kept && offers_[i] != taken && is_inside(floor.x) && is_inside(floor.z)) {
                grow_from(i);
            }
        }
        return std::move(regions_);
    }

private:
    static constexpr std::uint32_t taken = 0xFFFF'FFFF;

    bool is_inside(int cell) const {
        return cell >= tile_.border && cell < tile_.side - tile_.border;
    }

    /// The cells of the square that holds this cell, along one axis.
    std::pair<int, int> square_around(int cell) const {
        const int first = cell - (cell - tile_.border) % shape_.side;
        return {first, std::min(first + shape_.side, tile_.side - tile_.border)};
    }

    /// The kept floor on one side, if it is in the region's square.
    FloorIndex next_to(FloorIndex index, Side side) {
        const FloorIndex next = floors_.all[index].neighbors[side];
        if (next == no_floor || !floors_.all[next].is_kept) {
            return no_floor;
        }
        const Floor& floor = floors_.all[next];
        if (floor.x < columns_.first || floor.x >= columns_.second || floor.z < rows_.first ||
            floor.z >= rows_.second) {
            is_island_ = false;
            return no_floor;
        }
        return next;
    }

    /// Whether the region has another storey in this cell or near it. The distance keeps the
    /// region's outline from touching itself when seen from above.
    bool is_near_other_storey(const Floor& floor) const {
        constexpr int reach = 2;
        for (int z = floor.z - reach; z <= floor.z + reach; ++z) {
            const FloorIndex end = floors_.starts[floors_.cell(floor.x + reach + 1, z)];
            for (FloorIndex i = floors_.starts[floors_.cell(floor.x - reach, z)]; i < end; ++i) {
                if (regions_.numbers[i] == regions_.count &&
                    std::abs(floors_.all[i].y - floor.y) >= tile_.height &&
                    !is_uphill(floor, floors_.all[i])) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Whether a short walk joins them, as on a slope so steep that it looks like another storey.
    bool is_uphill(const Floor& from, const Floor& to) const {
        const Floor* at = &from;
        while (at->x != to.x || at->z != to.z) {
            const Side across = at->x < to.x ? more_x : less_x;
            const Side along = at->z < to.z ? more_z : less_z;
            const FloorIndex next = at->neighbors[at->x != to.x ? across : along];
            if (next == no_floor) {
                return false;
            }
            at = &floors_.all[next];
        }
        return at == &to;
    }

    /// Fills run_ with the run through a floor, and tells whether the region may take it.
    bool offer_run(FloorIndex member) {
        for (FloorIndex i = member; i != no_floor; i = next_to(i, less_x)) {
            member = i;
        }
        run_.clear();
        Interval heights = heights_;
        for (FloorIndex i = member; i != no_floor; i = next_to(i, more_x)) {
            run_.push_back(i);
            offers_[i] = offer_;
            heights.include(floors_.all[i].y);
        }
        const auto row = static_cast<std::size_t>(floors_.all[member].z);
        if (shape_.is_monotone && last_in_row_[row] == offer_) {
            return false;
        }
        if (has_storeys_ && heights.high - heights.low >= tile_.height &&
            std::any_of(run_.begin(), run_.end(),
                        [&](FloorIndex i) { return is_near_other_storey(floors_.all[i]); })) {
            return false;
        }
        last_in_row_[row] = offer_;
        heights_ = heights;
        return true;
    }

    void take_run() {
        ++regions_.most_outlines;
        for (const FloorIndex i : run_) {
            regions_.numbers[i] = regions_.count;
            offers_[i] = taken;
            members_.push_back(i);
        }
    }

    void grow_from(FloorIndex start) {
        ++regions_.count;
        ++offer_;
        columns_ = square_around(floors_.all[start].x);
        rows_ = square_around(floors_.all[start].z);
        heights_ = {};
        is_island_ = true;
        members_.clear();
        offer_run(start);
        take_run();
        std::size_t visited = 0;
        while (visited < members_.size()) {
            const FloorIndex member = members_[visited++];
            for (const Side side : {less_z, more_z}) {
                const FloorIndex next = next_to(member, side);
                if (next == no_floor || regions_.numbers[next] == regions_.count) {
                    continue;
                }
                if (offers_[next] != taken && offers_[next] != offer_ && offer_run(next)) {
                    take_run();
                } else {
                    is_island_ = false;
                }
            }
        }
        if (is_island_ && 4 * static_cast<double>(members_.size()) < tile_.radius * tile_.radius) {
            for (const FloorIndex i : members_) {
                regions_.numbers[i] = 0;
            }
            --regions_.count;
        }
    }

    /// On open ground no cell has two floors, and a slow test can be left out.
    static bool has_storeys(const Floors& floors) {
        const auto has_two = [](FloorIndex start, FloorIndex end) { return end - start > 1; };
        return std::adjacent_find(floors.starts.begin(), floors.starts.end(), has_two) !=
               floors.starts.end();
    }

    const Floors& floors_;
    const Tile& tile_;
    RegionShape shape_;
    bool has_storeys_ = has_storeys(floors_);
    Regions regions_;
    std::vector<std::uint32_t> offers_;      ///< The last offer_ that saw each floor, or `taken`.
    std::vector<std::uint32_t> last_in_row_; ///< The last offer_ that took a run in each row.

    // The region that is growing.
    std::uint32_t offer_ = 0; ///< Unlike its number, this is never used again.
    std::pair<int, int> columns_;
    std::pair<int, int> rows_;
    Interval heights_;
    bool is_island_ = true;
    std::vector<FloorIndex> members_;
    std::vector<FloorIndex> run_;
};

} // namespace

Regions find_regions(const Floors& floors, const Tile& tile, RegionShape shape) {
    return RegionGrower(floors, tile, shape).grow_all();
}

} // namespace wits::detail::bake
