// The world's grid and walls.

#include <wits/world/world.hpp>

#include "world/inside_world.hpp"
#include "world/line_fan.hpp"

#include <algorithm>
#include <bit>

namespace wits {

void World::set_grid(const Grid& grid) {
    GridSettings placement = grid.settings();
    placement.up = settings_.up;
    const bool is_an_edit = grid.width() == grid_.width() && grid.height() == grid_.height() &&
                            hash_state(placement) == hash_state(grid_.settings());
    grid_ = grid;
    grid_.set_settings(placement).value();
    ++grid_revision_;
    grid_replaced_at_ = is_an_edit ? grid_replaced_at_ : grid_revision_;
    rebuild_clearances();
}

Result<void> World::set_cell(Cell cell, const Terrain& terrain) {
    const Terrain before = grid_.at(cell);
    auto changed = grid_.set(cell, terrain);
    if (changed && terrain != before) {
        ++grid_revision_;
        for (Clearance& clearance : clearances_) {
            clearance.update(grid_, cell);
        }
    }
    return changed;
}

void World::rebuild_clearances() {
    for (Clearance& clearance : clearances_) {
        clearance.reset(grid_);
    }
}

Result<void> World::set_walls(std::span<const Wall> walls) {
    if (!detail::WallIndex::are_valid(walls)) {
        return detail::invalid(
            "a wall cannot be NaN, infinite or beyond 1e12, or have a negative height");
    }
    walls_.assign(walls);
    return {};
}

bool World::is_blocked(const Ray& ray) const {
    if (!math::is_valid(ray.from) || !math::is_valid(ray.to)) {
        return true;
    }
    if (host_is_blocked_) {
        return host_is_blocked_(ray);
    }
    return (!grid_.empty() && grid_.blocks_sight(ray.from, ray.to)) ||
           walls_.blocks(ray.from, ray.to, true);
}

bool World::can_walk(glm::vec3 from, glm::vec3 to) const {
    return math::is_valid(from) && math::is_valid(to) &&
           (grid_.empty() || grid_.can_walk(from, to)) && !walls_.blocks(from, to, false);
}

const Grid& detail::InsideWorld::grid_for(int size) const {
    for (const Clearance& clearance : world_.clearances_) {
        if (clearance.size() == size) {
            return clearance.grid();
        }
    }
    return world_.grid_;
}

void detail::InsideWorld::add_size(World& world, int size) {
    if (size > 1 && &inside(world).grid_for(size) == &world.grid_) {
        world.clearances_.emplace_back(size, world.clearances_.get_allocator().resource());
        world.clearances_.back().reset(world.grid_);
    }
}

bool detail::InsideWorld::copy_level(const World& from, World& to) {
    to.set_walls(from.walls()).value();
    to.set_zones(from.zones()).value();
    to.ambience_ = from.ambience_;
    if (hash_state(from.grid_) != hash_state(to.grid_)) {
        to.set_grid(from.grid_);
        return true;
    }
    if (to.pathfinder_ != nullptr) {
        ++to.grid_revision_; // Its own revision may count from the start of each run.
    }
    return to.pathfinder_ != nullptr;
}

std::uint64_t detail::InsideWorld::find_clear(const LineFan& fan, std::uint64_t lines) const {
    const Grid& grid = world_.grid_;
    lines = world_.walls_.find_clear(fan, lines);
    for (std::uint64_t left = detail::inside(grid).is_transparent() ? 0 : lines; left != 0;
         left &= left - 1) {
        const int line = std::countr_zero(left);
        if (grid.blocks_sight(fan.from, fan.end(static_cast<std::size_t>(line)))) {
            lines &= ~(std::uint64_t{1} << line);
        }
    }
    return lines;
}

} // namespace wits
