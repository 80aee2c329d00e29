#include "agent/faculties/movement/placement.hpp"

#include "world/inside_world.hpp"

#include <utility>

namespace wits::detail {

void Placement::move_to(const World& world, const Entity& body) {
    walker_.position = flatten(body.position, up_);
    walker_.height = height_of(body.position, up_);
    walker_.radius = body.radius;
    walker_.tolerance = settings_.speed / 20;
    if (!world.grid().empty() && world.pathfinder() == nullptr) {
        walker_.tolerance = std::min(walker_.tolerance, world.grid().settings().cell_size / 4);
    }
    const float float_resolution = 1e-6F * math::length(walker_.position);
    walker_.tolerance = std::max(walker_.tolerance, float_resolution);
}

bool Placement::fits(const World& world, const Entity& body) const {
    if (world.pathfinder() != nullptr) {
        return false;
    }
    if (world.grid().empty()) {
        return true;
    }
    const int size = Clearance::size_for(body.radius, world.grid().settings());
    const bool has_grid = size == 1 || &inside(world).grid_for(size) != &world.grid();
    return size == walker_.size && has_grid && (map_ == nullptr || map_->fits(world, size));
}

bool Placement::fit_to(World& world, const Entity& body) {
    if (const Pathfinder* pathfinder = world.pathfinder()) {
        headroom_ = pathfinder->headroom();
        return false;
    }
    if (world.grid().empty()) {
        return false;
    }
    const int size = Clearance::size_for(body.radius, world.grid().settings());
    InsideWorld::add_size(world, size);
    if (map_ != nullptr && !map_->fits(world, size)) {
        map_->start_afresh(world, size);
    }
    return std::exchange(walker_.size, size) != size;
}

Level Placement::level_in(const World& world) const {
    if (world.pathfinder() != nullptr || world.grid().empty()) {
        return {.asks_host = world.pathfinder() != nullptr, .revision = inside(world).revision()};
    }
    if (map_ != nullptr) {
        return {&map_->memory.grid(), false, map_->memory.revision(), map_->reset_at, dangers_};
    }
    return {&inside(world).grid_for(walker_.size),
            false,
            inside(world).revision(),
            inside(world).grid_replaced_at(),
            dangers_,
            walker_.size > 1 ? &world.grid() : nullptr};
}

} // namespace wits::detail
