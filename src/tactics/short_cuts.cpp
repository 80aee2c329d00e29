#include "tactics/short_cuts.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>
#include <span>

namespace wits::detail {
namespace {

float open_floor_length(Cell from, Cell to) {
    const int across = std::abs(to.x - from.x);
    const int along = std::abs(to.y - from.y);
    return static_cast<float>(std::max(across, along)) +
           (std::numbers::sqrt2_v<float> - 1) * static_cast<float>(std::min(across, along));
}

/// Tries to reach a cell with only diagonal steps toward it and steps along the longer axis.
/// Returns the first cell after the start if that gets through.
std::optional<Cell> first_direct_step(const Grid& grid, Cell at, Cell end, bool prefers_diagonals) {
    std::optional<Cell> first;
    for (; at != end; first = first.value_or(at)) {
        const Cell left{std::abs(end.x - at.x), std::abs(end.y - at.y)};
        const Cell diagonal{at.x + (end.x > at.x ? 1 : -1), at.y + (end.y > at.y ? 1 : -1)};
        const Cell across{diagonal.x, at.y};
        const Cell along{at.x, diagonal.y};
        const Cell straight = left.x > left.y ? across : along;
        const bool can_go_straight = left.x != left.y && grid.is_walkable(straight);
        if ((prefers_diagonals || !can_go_straight) && left.x > 0 && left.y > 0 &&
            grid.is_walkable(across) && grid.is_walkable(along) && grid.is_walkable(diagonal)) {
            at = diagonal;
        } else if (can_go_straight) {
            at = straight;
        } else {
            return std::nullopt;
        }
    }
    return first;
}

/// A* backward from the goal, over a few dozen cells at most.
class Detours {
public:
    struct Entry {
        Cell cell;
        float length; ///< To the goal.
        float estimate;
        bool is_closed;
    };

    Detours(Cell start, Cell goal) : start_(start) { offer(goal, 0); }

    /// The open cell with the lowest estimate, and among equals the farthest from the goal.
    std::optional<Entry> take_first() {
        Entry* first = nullptr;
        for (Entry& entry : std::span(entries_).first(count_)) {
            const bool is_better =
                first == nullptr || entry.estimate < first->estimate - 1e-3F ||
                (entry.estimate < first->estimate + 1e-3F && entry.length > first->length);
            first = !entry.is_closed && is_better ? &entry : first;
        }
        if (first == nullptr || count_ + 8 > entries_.size()) {
            return std::nullopt;
        }
        first->is_closed = true;
        return *first;
    }

    void expand(const Grid& grid, const Entry& from) {
        for (const Cell step :
             {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
            const Cell next{from.cell.x + step.x, from.cell.y + step.y};
            if (grid.is_walkable(next) && grid.is_walkable({next.x, from.cell.y}) &&
                grid.is_walkable({from.cell.x, next.y})) {
                offer(next, from.length + open_floor_length({}, step));
            }
        }
    }

private:
    void offer(Cell cell, float length) {
        const std::span known = std::span(entries_).first(count_);
        const auto found = std::find_if(known.begin(), known.end(),
                                        [&](const Entry& entry) { return entry.cell == cell; });
        if (found == known.end() || (!found->is_closed && length < found->length)) {
            (found == known.end() ? entries_[count_++] : *found) = {
                cell, length, length + open_floor_length(start_, cell), false};
        }
    }

    Cell start_;
    std::array<Entry, 64> entries_{};
    std::size_t count_ = 0;
};

} // namespace

/// A direct walk to a cell makes that cell's estimate exact, and no open cell has a lower one.
std::optional<ShortCut> find_short_cut(const Grid& grid, Cell start, Cell goal, std::size_t& work) {
    if (start == goal) {
        return ShortCut{start};
    }
    const auto direct_to = [&](Cell cell, float rest) -> std::optional<ShortCut> {
        work += 2;
        std::optional<Cell> second = first_direct_step(grid, start, cell, true);
        second = second ? second : first_direct_step(grid, start, cell, false);
        return second ? std::optional(ShortCut{*second, open_floor_length(*second, cell) + rest})
                      : std::nullopt;
    };
    if (const std::optional<ShortCut> cut = direct_to(goal, 0)) {
        return cut;
    }
    Detours detours(start, goal);
    while (const std::optional<Detours::Entry> entry = detours.take_first()) {
        if (const auto cut =
                entry->cell != goal ? direct_to(entry->cell, entry->length) : std::nullopt) {
            return cut;
        }
        detours.expand(grid, *entry);
    }
    return std::nullopt;
}

} // namespace wits::detail
