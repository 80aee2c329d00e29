#include <wits/nav/flow_field.hpp>
#include <wits/search/detail/forest.hpp>

#include <wits/nav/detail/grid_graph.hpp>

#include <algorithm>
#include <numbers>

namespace wits {
namespace {

// A mark holds the index in grid_steps of the step that reached the cell, or one of these.
constexpr std::uint8_t goal_mark = 8;
constexpr std::uint8_t unreached_mark = 9;
constexpr std::uint8_t covered_flag = 16;

std::size_t area_of(Cell size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

} // namespace

void FlowField::reserve(const Grid& grid) {
    const std::size_t area = area_of({grid.width(), grid.height()});
    costs_.reserve(area);
    marks_.reserve(area);
    open_.reserve(area + 1);
}

void FlowField::start(const Grid& grid, std::span<const Cell> goals, const DangerField& dangers) {
    reserve(grid);
    size_ = {grid.width(), grid.height()};
    settings_ = grid.settings();
    dangers_ = dangers;
    costs_.assign(area_of(size_), 0);
    marks_.assign(area_of(size_), unreached_mark);
    open_.clear();
    open_count_ = 0;
    for (const Cell goal : goals) {
        if (grid.is_walkable(goal)) {
            reach(goal, 0, goal_mark);
        }
    }
}

std::size_t FlowField::advance(const Grid& grid, std::size_t budget) {
    const bool is_same_grid = size_ == Cell{grid.width(), grid.height()};
    std::size_t done = 0;
    while (done < budget && !is_complete()) {
        const std::uint32_t index = open_.pop().record;
        if (marks_[index] < covered_flag) {
            marks_[index] |= covered_flag;
            --open_count_;
            ++done;
            if (is_same_grid) {
                cover(grid, index);
            }
        }
    }
    return done;
}

/// Units walk against the search, so a step costs what the cell that is being covered does.
void FlowField::cover(const Grid& grid, std::uint32_t index) {
    const Cell cell{static_cast<int>(index) % size_.x, static_cast<int>(index) / size_.x};
    const float danger =
        dangers_.empty() ? 0 : dangers_.cost_at(grid.center_of(cell), settings_.up);
    const float cost = grid.at(cell).cost + danger;
    const std::uint8_t directions = settings_.neighbors == Neighbors::eight ? 8 : 4;
    for (std::uint8_t direction = 0; direction < directions; ++direction) {
        const Cell step = detail::grid_steps[direction];
        const Cell next{cell.x + step.x, cell.y + step.y};
        if (grid.is_walkable(next) && direction < 4) {
            reach(next, costs_[index] + cost, direction);
        } else if (grid.is_walkable(next) && grid.is_walkable({next.x, cell.y}) &&
                   grid.is_walkable({cell.x, next.y})) {
            reach(next, costs_[index] + cost * std::numbers::sqrt2_v<float>, direction);
        }
    }
}

void FlowField::reach(Cell cell, float cost, std::uint8_t mark) {
    const std::uint32_t index = index_of(cell);
    const bool is_new = marks_[index] == unreached_mark;
    if (!is_new && (marks_[index] >= covered_flag || cost >= costs_[index])) {
        return;
    }
    open_count_ += is_new ? 1 : 0;
    costs_[index] = cost;
    marks_[index] = mark;
    if (open_.is_full()) {
        rebuild_frontier();
    } else {
        open_.push({cost, index});
    }
}

void FlowField::rebuild_frontier() {
    open_.clear();
    open_.reserve(marks_.size() + 1);
    open_count_ = 0;
    for (std::uint32_t index = 0; index < marks_.size(); ++index) {
        if (marks_[index] < unreached_mark) {
            open_.push({costs_[index], index});
            ++open_count_;
        }
    }
}

std::uint32_t FlowField::index_of(Cell cell) const {
    return static_cast<std::uint32_t>(cell.y * size_.x + cell.x);
}

bool FlowField::covers(Cell cell) const {
    const bool is_inside = cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
    return is_inside && marks_[index_of(cell)] >= covered_flag;
}

std::optional<float> FlowField::cost_from(Cell cell) const {
    return covers(cell) ? std::optional(costs_[index_of(cell)]) : std::nullopt;
}

std::optional<Cell> FlowField::next_from(Cell cell) const {
    if (!covers(cell)) {
        return std::nullopt;
    }
    const std::size_t mark = marks_[index_of(cell)] % covered_flag;
    const Cell step = mark < goal_mark ? detail::grid_steps[mark] : Cell{};
    return Cell{cell.x - step.x, cell.y - step.y};
}

glm::vec3 FlowField::direction_at(glm::vec3 point) const {
    const Cell cell = settings_.cell_at(point);
    const Cell next = next_from(cell).value_or(cell);
    if (next == cell) {
        return glm::vec3(0);
    }
    return math::direction_of(flatten(settings_.center_of(next) - point, settings_.up));
}

void FlowField::path(Cell from, CellList& cells, std::size_t max_cells) const {
    cells.clear();
    for (Cell at = from; covers(at) && cells.size() < max_cells; at = next_from(at).value_or(at)) {
        if (!cells.empty() && at == cells.back()) {
            break;
        }
        cells.push_back(at);
    }
}

/// Whether each way that has been found leads over covered cells to a goal.
bool FlowField::has_valid_marks() const {
    const auto is_known = [](std::uint8_t mark) {
        return mark <= unreached_mark || (mark >= covered_flag && mark <= covered_flag + goal_mark);
    };
    if (!std::all_of(marks_.begin(), marks_.end(), is_known)) {
        return false;
    }
    return detail::all_lead_to_roots(marks_.size(), [&](std::size_t index) {
        const std::size_t mark = marks_[index] % covered_flag;
        if (mark >= goal_mark) {
            return index;
        }
        const Cell step = detail::grid_steps[mark];
        const Cell next{static_cast<int>(index) % size_.x - step.x,
                        static_cast<int>(index) / size_.x - step.y};
        return covers(next) ? std::size_t{index_of(next)} : marks_.size();
    });
}

void FlowField::fields(Archive& archive) {
    archive(size_, settings_, dangers_, costs_, marks_);
    if (!archive.is_reading()) {
        return;
    }
    if (size_.x < 0 || size_.y < 0 || costs_.size() != area_of(size_) ||
        marks_.size() != costs_.size() ||
        !archive.expect([&] { return Grid().set_settings(settings_) && has_valid_marks(); })) {
        size_ = {};
        marks_.clear();
        archive.reject();
    }
    rebuild_frontier();
}

} // namespace wits
