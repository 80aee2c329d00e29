// The world's grid and walls, and what the host adds to the floor that agents walk on.

#include <wits/world/world.hpp>

#include "nav/space/nearest_edges.hpp"
#include "world/inside_world.hpp"
#include "world/line_fan.hpp"

#include <algorithm>
#include <array>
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
    walkways_->level.note_new_grid();
    walkways_->level.openings().add(detail::Openings::everywhere(), grid_revision_);
    walkways_->features.note_level_change();
}

Result<void> World::set_cell(Cell cell, const Terrain& terrain) {
    const Terrain before = grid_.at(cell);
    auto changed = grid_.set(cell, terrain);
    if (changed && terrain != before) {
        ++grid_revision_;
        walkways_->level.note_new_cell();
        if (terrain.walkable && (!before.walkable || terrain.cost < before.cost)) {
            const glm::vec2 center = to_ground(grid_.center_of(cell), settings_.up);
            walkways_->level.openings().add(
                detail::GroundBox::around(center, grid_.settings().cell_size), grid_revision_);
        }
        if (terrain.walkable != before.walkable && !walls().empty()) {
            walkways_->features.note_level_change();
        }
    }
    return changed;
}

Result<void> World::set_walls(std::span<const Wall> walls) {
    if (!detail::WallIndex::are_valid(walls)) {
        return detail::invalid(
            "a wall cannot be NaN, infinite or beyond 1e12, or have a negative height");
    }
    walls_.assign(walls);
    walkways_->shared_walls.note_change();
    walkways_->features.note_level_change();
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

std::size_t World::find_edges(glm::vec3 position, float range, std::span<Edge> edges) const {
    if (!math::is_valid(position) || !math::is_non_negative(range)) {
        return 0;
    }
    const UpAxis up = settings_.up;
    detail::NearestEdges nearest(position, range, edges, up);
    if (!grid_.empty()) {
        nearest.offer_sides_of(grid_);
    }
    std::array<std::uint32_t, 64> found;
    for (const std::uint32_t wall :
         std::span(found).first(walls_.find_near(position, range, found))) {
        nearest.offer(to_ground(walls()[wall].from, up), to_ground(walls()[wall].to, up));
    }
    return nearest.size();
}

Result<void> World::ensure_walkable_level() const {
    if (detail::inside(*this).space_for(1) != nullptr) {
        return {};
    }
    return detail::invalid(
        pathfinder_ != nullptr
            ? "obstacles, areas, doors and links need a grid or a NavMesh; a Pathfinder of the "
              "game's own must see to them itself"
            : "obstacles, areas, doors and links need a grid or a NavMesh; call set_grid first");
}

Result<FeatureId> World::add_obstacle(const Footprint& shape) {
    const Result<void> can = ensure_walkable_level();
    return can ? walkways_->features.add(shape, {}) : can.error();
}

Result<FeatureId> World::add_area(const Footprint& shape, float cost) {
    const Result<void> can = ensure_walkable_level();
    return can ? walkways_->features.add(shape, {.kind = detail::ShapeKind::area, .cost = cost})
               : can.error();
}

Result<FeatureId> World::add_door(const Footprint& shape, const AccessRule& access) {
    const Result<void> can = ensure_walkable_level();
    return can ? walkways_->features.add(shape, {.kind = detail::ShapeKind::door, .access = access})
               : can.error();
}

Result<FeatureId> World::add_link(const OffMeshLink& link) {
    Result<void> can = ensure_walkable_level();
    can = can ? walkways_->level.check_ends_of(link.link) : can;
    return can ? walkways_->features.add(link) : can.error();
}

Result<void> World::remove_feature(FeatureId id) { return walkways_->features.remove(id); }

Result<void> World::set_access(FeatureId door, const AccessRule& access) {
    return walkways_->features.set_access(door, access);
}

Result<void> World::set_cost(FeatureId id, float cost) {
    return walkways_->features.set_cost(id, cost);
}

Result<void> World::set_link_access(std::uint32_t link_id, const AccessRule& access) {
    if (!walkways_->features.has_link(link_id, walkways_->level)) {
        return Error::literal(ErrorCode::not_found, "no link in this world has that Link::id");
    }
    walkways_->features.set_link_access(link_id, access);
    return {};
}

void detail::InsideWorld::publish_level(World& world, std::span<const LevelShape> solids,
                                        bool have_solids_changed) {
    WorldWalkways& walkways = *world.walkways_;
    if (const Pathfinder* pathfinder = world.pathfinder_) {
        walkways.level.take_mesh_of(*pathfinder);
        if (pathfinder->revision() != world.pathfinder_revision_) {
            world.pathfinder_revision_ = pathfinder->revision();
            world.grid_replaced_at_ = ++world.grid_revision_;
        }
    }
    if ((!have_solids_changed && !walkways.features.has_changed()) ||
        (inside(world).asks_host_for_paths() && inside(world).space_for(1) == nullptr)) {
        return;
    }
    const Grid* walked =
        world.pathfinder_ == nullptr && !world.grid_.empty() ? &world.grid_ : nullptr;
    if (walkways.features.publish(world.walls(), walked, solids, world.grid_revision_ + 1,
                                  walkways.level)) {
        ++world.grid_revision_;
    }
}

bool detail::InsideWorld::copy_level(const World& from, World& to) {
    to.set_walls(from.walls()).value();
    to.set_zones(from.zones()).value();
    to.set_spots(from.spots()).value();
    to.stations_ = from.stations_;
    to.stations_.add_names_to(to.tag_names_);
    to.ambience_ = from.ambience_;
    to.pathfinder_revision_ = to.pathfinder_ != nullptr ? to.pathfinder_revision_ : 0;
    if (hash_state(from.grid_) != hash_state(to.grid_)) {
        to.set_grid(from.grid_);
        return true;
    }
    if (to.pathfinder_ != nullptr) {
        // Its own revision may count from the start of each run.
        to.grid_replaced_at_ = ++to.grid_revision_;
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
