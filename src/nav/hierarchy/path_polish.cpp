#include "nav/hierarchy/path_polish.hpp"

#include <algorithm>
#include <cstdlib>
#include <numbers>
#include <optional>
#include <span>

namespace wits::detail {
namespace {

/// Reads the cells of a grid with no bounds checks.
class StepCosts {
public:
    explicit StepCosts(const Grid& grid)
        : rows_(inside(grid).rows().reader()),
          costs_(inside(grid).has_costs() ? inside(grid).costs_from({0, 0}) : nullptr),
          stride_(costs_ != nullptr && grid.height() > 1 ? inside(grid).costs_from({0, 1}) - costs_
                                                         : 0) {}

    /// To a neighboring cell.
    bool can_step(Cell from, Cell to) const {
        return (rows_.from(to.y, to.x) & rows_.from(from.y, to.x) & rows_.from(to.y, from.x) &
                1U) != 0;
    }

    float of(Cell from, Cell to) const {
        const float cost = costs_ != nullptr ? costs_[to.y * stride_ + to.x] : 1;
        return from.x != to.x && from.y != to.y ? cost * std::numbers::sqrt2_v<float> : cost;
    }

    float of(std::span<const Cell> cells) const {
        float sum = 0;
        for (std::size_t i = 1; i < cells.size(); ++i) {
            sum += of(cells[i - 1], cells[i]);
        }
        return sum;
    }

private:
    BitPlane::Reader rows_;
    const float* costs_;
    std::ptrdiff_t stride_;
};

/// Calls `visit(from, to)` for the steps of a shortest walk over open floor, until it returns
/// false.
template <class Visit>
bool walk_directly(Cell from, Cell to, bool starts_diagonally, Visit visit) {
    const Cell span{std::abs(to.x - from.x), std::abs(to.y - from.y)};
    const Cell diagonal{std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
    const Cell straight = span.x > span.y ? Cell{diagonal.x, 0} : Cell{0, diagonal.y};
    const int steps = std::max(span.x, span.y);
    const int turn = starts_diagonally ? std::min(span.x, span.y) : std::abs(span.x - span.y);
    for (int i = 0; i < steps; ++i) {
        const Cell step = (i < turn) == starts_diagonally ? diagonal : straight;
        const Cell next{from.x + step.x, from.y + step.y};
        if (!visit(from, next)) {
            return false;
        }
        from = next;
    }
    return true;
}

/// Replaces the last `count` steps of a path, if a direct walk is cheaper.
void shorten_end(const StepCosts& costs, CellList& cells, std::size_t count) {
    const Cell from = cells[cells.size() - 1 - count];
    const Cell to = cells.back();
    float least = 0.9999F * costs.of(std::span(cells).last(count + 1));
    std::optional<bool> best;
    for (const bool starts_diagonally : {true, false}) {
        float cost = 0;
        if (walk_directly(from, to, starts_diagonally, [&](Cell at, Cell next) {
                return costs.can_step(at, next) && (cost += costs.of(at, next)) < least;
            })) {
            least = cost;
            best = starts_diagonally;
        }
    }
    if (best) {
        cells.resize(cells.size() - count);
        walk_directly(from, to, *best, [&](Cell /*at*/, Cell next) {
            cells.push_back(next);
            return true;
        });
    }
}

bool are_in_one_tile(Cell a, Cell b) {
    constexpr int side = InsideGrid::tile_side;
    return a.x / side == b.x / side && a.y / side == b.y / side;
}

} // namespace

double polish_path(const Grid& grid, CellList& cells, CellList& scratch) {
    const StepCosts costs(grid);
    for (const std::size_t reach : {std::size_t{4}, std::size_t{14}}) {
        if (grid.settings().neighbors == Neighbors::four) {
            break;
        }
        scratch.assign(cells.begin(), cells.end());
        cells.clear();
        std::size_t due = SIZE_MAX;
        for (std::size_t i = 0; i < scratch.size(); ++i) {
            cells.push_back(scratch[i]);
            if (i > 0 && due == SIZE_MAX && !are_in_one_tile(scratch[i - 1], scratch[i])) {
                due = std::min(i + reach, scratch.size() - 1);
            }
            if (i == due) {
                shorten_end(costs, cells, std::min(2 * reach + 1, cells.size() - 1));
                due = SIZE_MAX;
            }
        }
    }
    double sum = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        sum += static_cast<double>(costs.of(cells[i - 1], cells[i]));
    }
    return sum;
}

} // namespace wits::detail
