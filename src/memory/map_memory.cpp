#include "memory/map_memory.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include "sense/eye.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

constexpr float doubted_cost = 20;

bool is_earlier_cell(Cell a, Cell b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

/// Adds a cell to a list that is in order, or takes it out.
void set_listed(CellList& list, Cell cell, bool is_listed) {
    const auto place = std::lower_bound(list.begin(), list.end(), cell, is_earlier_cell);
    const bool was_listed = place != list.end() && *place == cell;
    if (is_listed && !was_listed) {
        list.insert(place, cell);
    } else if (was_listed && !is_listed) {
        list.erase(place);
    }
}

} // namespace

void MapMemory::reset(const CellView& truth) {
    cells_.reset({truth.width(), truth.height()}, truth.settings());
    fresh_walls_.clear();
    doubted_.clear();
    ++revision_;
    repaint_grid();
}

template <class Visit>
void MapMemory::for_each_error(const CellView& truth, glm::vec3 position, float distance,
                               Visit visit) const {
    if (!math::is_valid(position) || !math::is_non_negative(distance)) {
        return;
    }
    const GridSettings& settings = cells_.settings();
    const auto reach = static_cast<int>(std::min(distance / settings.cell_size, 63.0F)) + 1;
    const Cell center = settings.cell_at(position);
    const Cell last{std::min(center.x + reach, cells_.size().x - 1),
                    std::min(center.y + reach, cells_.size().y - 1)};
    const auto short_of_cell = [&](float offset) {
        return offset - std::clamp(offset, -0.55F * settings.cell_size, 0.55F * settings.cell_size);
    };
    for (int y = std::max(center.y - reach, 0); y <= last.y; ++y) {
        for (int x = std::max(center.x - reach, 0); x <= last.x; ++x) {
            if (truth.at({x, y}) == cells_.at({x, y})) {
                continue;
            }
            const glm::vec2 middle = to_ground(settings.center_of({x, y}) - position, settings.up);
            const glm::vec3 offset =
                from_ground({short_of_cell(middle.x), short_of_cell(middle.y)}, settings.up);
            if (math::length(offset) <= distance) {
                visit(Cell{x, y}, offset);
            }
        }
    }
}

void MapMemory::touch(const CellView& truth, glm::vec3 position, float distance) {
    for_each_error(truth, position, distance,
                   [&](Cell cell, glm::vec3 /*offset*/) { learn(truth, cell); });
}

std::size_t MapMemory::look(const CellView& truth, const World& world, const Sight& sight,
                            const Entity& body) {
    const UpAxis up = cells_.settings().up;
    const glm::vec3 eye =
        body.position + from_ground({0, 0}, up, head_height(sight.eye_height, body));
    const glm::vec3 ahead = math::direction_of(flatten(body.facing, up));
    const float least_cosine = math::cos(sight.field_of_view / 2) - 1e-5F;
    std::size_t rays = 0;
    for_each_error(truth, eye, sight.range, [&](Cell cell, glm::vec3 offset) {
        if (math::dot(math::direction_of(offset, ahead), ahead) < least_cosine) {
            return;
        }
        ++rays;
        if (!world.is_blocked({eye, eye + offset, body.host_id})) {
            learn(truth, cell);
        }
    });
    return rays;
}

void MapMemory::set(Cell cell, const Terrain& terrain) {
    cells_.set(cell, terrain);
    if (grid_) {
        grid_->set(cell, terrain).value();
    }
    ++revision_;
}

void MapMemory::learn(const CellView& truth, Cell cell) {
    const Terrain terrain = truth.at(cell);
    set(cell, terrain);
    set_listed(fresh_walls_, cell, !terrain.walkable);
    set_listed(doubted_, cell, false);
}

bool MapMemory::doubt() {
    const std::uint64_t before = revision_;
    cells_.for_each_set([&](Cell cell, const Terrain& terrain) {
        if (!terrain.walkable &&
            !std::binary_search(fresh_walls_.begin(), fresh_walls_.end(), cell, is_earlier_cell)) {
            set(cell, {.opaque = terrain.opaque, .cost = doubted_cost});
            doubted_.push_back(cell);
        }
    });
    std::sort(doubted_.begin(), doubted_.end(), is_earlier_cell);
    return revision_ != before;
}

void MapMemory::settle() {
    for (const Cell cell : doubted_) {
        set(cell, {.walkable = false, .opaque = cells_.at(cell).opaque});
    }
    doubted_.clear();
    fresh_walls_.clear();
}

const Grid& MapMemory::as_grid(std::pmr::memory_resource* memory) {
    if (!grid_) {
        grid_.emplace(memory);
        repaint_grid();
    }
    return *grid_;
}

/// It makes the table of costs too, since an agent's update must not call the host's allocator.
void MapMemory::repaint_grid() {
    if (!grid_) {
        return;
    }
    const Cell size = cells_.size();
    if (size != Cell{grid_->width(), grid_->height()}) {
        *grid_ = size.x > 0 ? Grid::build(size.x, size.y).value() : Grid();
    }
    grid_->clear();
    grid_->set_settings(cells_.settings()).value();
    InsideGrid::restore_costs(*grid_, 1, true);
    cells_.for_each_set(
        [&](Cell cell, const Terrain& terrain) { grid_->set(cell, terrain).value(); });
}

void MapMemory::fields(Archive& archive) {
    archive(cells_);
    inside(archive).plain(fresh_walls_, doubted_, revision_);
    const auto is_sound = [&](const CellList& list) {
        return std::is_sorted(list.begin(), list.end(), is_earlier_cell) &&
               std::all_of(list.begin(), list.end(),
                           [&](Cell cell) { return cells_.contains(cell); });
    };
    if (archive.expect([&] { return is_sound(fresh_walls_) && is_sound(doubted_); }) &&
        archive.is_reading()) {
        repaint_grid();
    }
}

} // namespace wits::detail
