// The walls, the grid, light and marked spots.

#include "c/entry.hpp"

namespace wits::c {
namespace {

Result<Terrain> terrain_of(std::uint8_t flags, float cost) {
    if (flags > (WITS_BLOCKS_WALKING | WITS_BLOCKS_SIGHT)) {
        return Error(ErrorCode::invalid_value,
                     "a cell is a sum of WITS_BLOCKS_WALKING and WITS_BLOCKS_SIGHT, not " +
                         std::to_string(flags));
    }
    return Terrain{.walkable = (flags & WITS_BLOCKS_WALKING) == 0,
                   .opaque = (flags & WITS_BLOCKS_SIGHT) != 0,
                   .cost = cost};
}

Result<void> change_cell(World& world, Cell cell, const Terrain& terrain) {
    return world.grid().empty() ? detail::invalid("there is no grid; set one before its cells")
                                : world.set_cell(cell, terrain);
}

Result<Grid> grid_of(const WitsGrid& given) {
    Result<Grid> grid =
        Grid::build(given.width, given.height,
                    {.neighbors = given.has_no_diagonals != 0 ? Neighbors::four : Neighbors::eight,
                     .cell_size = or_default(given.cell_size, 1),
                     .origin = from_c(given.origin)});
    if (!grid || (given.cells == nullptr && given.costs == nullptr)) {
        return grid;
    }
    std::size_t index = 0;
    for (int y = 0; y < given.height; ++y) {
        for (int x = 0; x < given.width; ++x, ++index) {
            const Result<Terrain> terrain =
                terrain_of(given.cells != nullptr ? given.cells[index] : 0,
                           given.costs != nullptr ? given.costs[index] : 1);
            if (const Result<void> set = terrain ? grid->set({x, y}, *terrain) : terrain.error();
                !set) {
                return set.error().within((terrain ? "costs[" : "cells[") + std::to_string(index) +
                                          "]");
            }
        }
    }
    return grid;
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_set_walls(WitsSimulation simulation, const WitsWall* walls, size_t size,
                          size_t count) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const auto all = read_structs(walls, size, count, [](const WitsWall& wall) {
            return Wall{from_c(wall.from), from_c(wall.to), wall.height};
        });
        return all ? world.set_walls(*all) : all.error();
    });
}

WitsStatus wits_set_grid(WitsSimulation simulation, const WitsGrid* grid, size_t size) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        const Result<WitsGrid> given = read_struct(grid, size);
        const Result<Grid> made = given ? grid_of(*given) : given.error();
        if (!made) {
            return made.error();
        }
        session.world().set_grid(*made);
        return {};
    });
}

WitsStatus wits_set_cell(WitsSimulation simulation, int32_t x, int32_t y, uint8_t flags) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const Result<Terrain> terrain = terrain_of(flags, world.grid().at({x, y}).cost);
        return terrain ? change_cell(world, {x, y}, *terrain) : terrain.error();
    });
}

WitsStatus wits_set_cell_cost(WitsSimulation simulation, int32_t x, int32_t y, float cost) {
    return with_world(simulation, [&](World& world) {
        Terrain terrain = world.grid().at({x, y});
        terrain.cost = cost;
        return change_cell(world, {x, y}, terrain);
    });
}

WitsStatus wits_set_ambience(WitsSimulation simulation, float light, float noise) {
    return with_world(simulation, [&](World& world) { return world.set_ambience({light, noise}); });
}

WitsStatus wits_set_zones(WitsSimulation simulation, const WitsZone* zones, size_t size,
                          size_t count) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const auto all = read_structs(zones, size, count, [](const WitsZone& zone) {
            return Zone{from_c(zone.low), from_c(zone.high), {zone.light, zone.noise}};
        });
        return all ? world.set_zones(*all) : all.error();
    });
}

WitsStatus wits_set_spots(WitsSimulation simulation, const WitsSpot* spots, size_t size,
                          size_t count) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const auto all = read_structs(spots, size, count, [](const WitsSpot& spot) {
            return MarkedSpot{from_c(spot.position), from_c(spot.tags), from_c(spot.facing)};
        });
        return all ? world.set_spots(*all) : all.error();
    });
}
