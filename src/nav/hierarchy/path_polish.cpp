#include "nav/hierarchy/path_polish.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

namespace wits::detail {

/// Reads the costs of a grid's cells with no bounds checks.
class CellCosts {
public:
    explicit CellCosts(const Grid& grid)
        : costs_(inside(grid).has_costs() ? inside(grid).costs_from({0, 0}) : nullptr),
          stride_(costs_ != nullptr && grid.height() > 1 ? inside(grid).costs_from({0, 1}) - costs_
                                                         : 0) {}

    float of(Cell cell) const { return costs_ != nullptr ? costs_[cell.y * stride_ + cell.x] : 1; }

private:
    const float* costs_;
    std::ptrdiff_t stride_;
};

/// The best ways to the cells round the part of the path that it has come to.
class PathPolisher::Sweep {
public:
    Sweep(const Grid& grid, Cell start, std::pmr::vector<Step>& steps)
        : grid_(grid), costs_(grid), steps_(steps) {
        steps_.assign(1, {start});
        slot_of(start) = {start, 0, 0};
    }

    std::uint32_t last_step_to(Cell cell) { return slot_of(cell).step; }

    /// `Reach` is the cells to each side of the path.
    template <int Reach>
    void follow(const CellList& cells) {
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const Cell step{cells[i].x - cells[i - 1].x, cells[i].y - cells[i - 1].y};
            if (step.x != 0) {
                take_line<true, Reach>(cells[i], step.x);
            }
            if (step.y != 0) {
                take_line<false, Reach>(cells[i], step.y);
            }
        }
    }

    /// Finds the ways to the line through `middle` from the line behind it, which is `ahead` away.
    template <bool IsAlongX, int Reach>
    void take_line(Cell middle, int ahead) {
        constexpr std::size_t length = 2 * Reach + 3; // With a spare cell at each end.
        const auto cell_at = [&](std::size_t place, int back) {
            const int aside = static_cast<int>(place) - Reach - 1;
            return IsAlongX ? Cell{middle.x - back, middle.y + aside}
                            : Cell{middle.x + aside, middle.y - back};
        };
        const auto open_cells = [&](int back) {
            const Cell first = cell_at(0, back);
            return IsAlongX ? inside(grid_).columns().reader().from(first.x, first.y)
                            : inside(grid_).rows().reader().from(first.y, first.x);
        };
        const std::uint64_t open = open_cells(0);
        const std::uint64_t open_in_both =
            grid_.settings().neighbors == Neighbors::eight ? open & open_cells(ahead) : 0;

        // Only the stretch of open cells that holds the middle.
        const auto below = std::countl_one(open << (63U - (Reach + 1)));
        const auto above = std::countr_one(open >> (Reach + 1U));
        const auto first = static_cast<std::size_t>(std::max(Reach + 2 - below, 1));
        const auto last = static_cast<std::size_t>(Reach + std::min(above, Reach + 1));

        std::array<Way, length> behind;   // NOLINT(*-member-init)
        std::array<Way, length> ways;     // NOLINT(*-member-init)
        std::array<float, length> prices; // NOLINT(*-member-init)
        for (std::size_t i = first - 1; i <= last + 1; ++i) {
            const Slot& slot = slot_of(cell_at(i, ahead));
            behind[i] = {slot.cell == cell_at(i, ahead) ? slot.cost : unreached, slot.step};
        }
        const auto base = static_cast<std::uint32_t>(steps_.size() - first);
        const auto step_at = [&](std::size_t i) { return base + static_cast<std::uint32_t>(i); };
        for (std::size_t i = first; i <= last; ++i) {
            prices[i] = costs_.of(cell_at(i, 0));
            const float diagonal = prices[i] * std::numbers::sqrt2_v<float>;
            ways[i] = {behind[i].cost + prices[i], behind[i].previous};
            ways[i].offer(behind[i - 1],
                          (open_in_both >> (i - 1) & 3U) == 3 ? diagonal : unreached);
            ways[i].offer(behind[i + 1], (open_in_both >> i & 3U) == 3 ? diagonal : unreached);
            if (i > first) {
                ways[i].offer({ways[i - 1].cost, step_at(i - 1)}, prices[i]);
            }
        }
        for (std::size_t i = last; i > first; --i) {
            ways[i - 1].offer({ways[i].cost, step_at(i)}, prices[i - 1]);
        }
        for (std::size_t i = first; i <= last; ++i) {
            const Cell cell = cell_at(i, 0);
            steps_.push_back({cell, ways[i].previous});
            Slot& slot = slot_of(cell);
            if (slot.cell != cell || ways[i].cost < slot.cost) {
                slot = {cell, ways[i].cost, step_at(i)};
            }
        }
    }

private:
    static constexpr std::size_t window = 16;
    static constexpr float unreached = 1e30F;

    struct Way {
        float cost;
        std::uint32_t previous;

        void offer(Way from, float price) {
            const bool is_better = from.cost + price < cost;
            previous = is_better ? from.previous : previous;
            cost = std::min(from.cost + price, cost);
        }
    };

    struct Slot {
        Cell cell{INT32_MIN, 0};
        float cost = unreached;
        std::uint32_t step = 0;
    };

    Slot& slot_of(Cell cell) {
        return slots_[static_cast<std::size_t>(cell.y) % window * window +
                      static_cast<std::size_t>(cell.x) % window];
    }

    const Grid& grid_;
    CellCosts costs_;
    std::pmr::vector<Step>& steps_;
    std::array<Slot, window * window> slots_{}; ///< It wraps around.
};

double PathPolisher::polish(const Grid& grid, CellList& cells) {
    if (cells.empty()) {
        return 0;
    }
    Sweep sweep(grid, cells.front(), steps_);
    // The shorter a path, the larger a share of it one kink can be.
    if (cells.size() <= 200) {
        sweep.follow<4>(cells);
    } else {
        sweep.follow<1>(cells);
    }

    const CellCosts costs(grid);
    double sum = 0;
    std::uint32_t at = sweep.last_step_to(cells.back());
    cells.assign(1, steps_[at].cell);
    while (at != 0) {
        at = steps_[at].previous;
        const Cell from = steps_[at].cell;
        const bool is_diagonal = from.x != cells.back().x && from.y != cells.back().y;
        sum +=
            static_cast<double>(costs.of(cells.back())) * (is_diagonal ? std::numbers::sqrt2 : 1);
        cells.push_back(from);
    }
    std::reverse(cells.begin(), cells.end());
    return sum;
}

} // namespace wits::detail
