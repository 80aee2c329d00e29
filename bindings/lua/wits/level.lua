-- The level: walls, a grid or a navmesh, what the game adds to those, and light.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C, call = native.C, native.call

---@class wits.Simulation
local Simulation = require("wits.simulation")

---@alias wits.Shape { points: wits.Vector[], radius: number?, height: number? }
---@alias wits.Access { locked: boolean?, shut: boolean?, only: string[]?, except: string[]? }
---@alias wits.Link { from: wits.Vector, to: wits.Vector, id: integer?, one_way: boolean?, cost: number? }

---@alias wits.Blocks { walking: boolean?, sight: boolean? } What a cell blocks.

---@class wits.Grid
---@field width integer
---@field height integer
---@field cell_size number?
---@field origin wits.Vector?
---@field cells wits.Blocks[]? Row by row.
---@field costs number[]? Row by row.
---@field has_no_diagonals boolean?

---@class wits.NavMesh
---@field vertices wits.Vector[]
---@field polygons integer[][] The corners of each, as places in `vertices` that count from 1.
---@field radius number
---@field height number
---@field climb number?
---@field costs number[]?
---@field links wits.Link[]?

--- Calls a C function that replaces a whole list of the level.
---@param sim wits.Simulation
---@param name string
---@param struct string
---@param list table[]
local function replace_all(sim, name, struct, list)
    call(name, sim.handle, structs.write_list(struct, list), ffi.sizeof(struct), #list)
end

---@param blocks wits.Blocks
---@return integer
local function to_flags(blocks)
    values.checked(blocks, "walking sight")
    return (blocks.walking and C.WITS_BLOCKS_WALKING or 0) + (blocks.sight and C.WITS_BLOCKS_SIGHT or 0)
end

--- A feature is a number, which stays the same through a save and a load.
---@param sim wits.Simulation
---@param name string
---@return integer
local function add_feature(sim, name, ...)
    return tonumber(native.result("WitsFeature", name, sim.handle, ...).bits) --[[@as integer]]
end

---@param walls { from: wits.Vector, to: wits.Vector, height: number? }[]
function Simulation:set_walls(walls)
    replace_all(self, "wits_set_walls", "WitsWall", walls)
end

--- A grid for paths, which is open unless it has `cells`. Its first cell is (0, 0).
---@param grid wits.Grid
function Simulation:set_grid(grid)
    local given = {}
    for key, value in pairs(values.checked(grid, "width height cell_size origin cells costs has_no_diagonals")) do
        given[key] = value
    end
    for _, key in ipairs({ "cells", "costs" }) do
        native.expect(not given[key] or #given[key] == grid.width * grid.height, key .. " needs one for each cell")
    end
    given.cells = grid.cells and {}
    for i, blocks in ipairs(grid.cells or {}) do
        given.cells[i] = to_flags(blocks)
    end
    structs.give("WitsGrid", given, "wits_set_grid", self.handle)
end

---@param x integer
---@param y integer
---@param blocks wits.Blocks
function Simulation:set_cell(x, y, blocks)
    call("wits_set_cell", self.handle, x, y, to_flags(blocks))
end

---@param x integer
---@param y integer
---@param cost number
function Simulation:set_cell_cost(x, y, cost)
    call("wits_set_cell_cost", self.handle, x, y, cost)
end

---@param mesh wits.NavMesh
function Simulation:set_navmesh(mesh)
    local given = { indices = {}, sizes = {} }
    for key, value in pairs(values.checked(mesh, "vertices polygons radius height climb costs links")) do
        given[key] = key ~= "polygons" and value or nil
    end
    for i, polygon in ipairs(mesh.polygons) do
        given.sizes[i] = #polygon
        for _, corner in ipairs(polygon) do
            native.expect(mesh.vertices[corner], "a polygon's corners are places in `vertices`, from 1")
            table.insert(given.indices, corner - 1)
        end
    end
    structs.give("WitsNavMesh", given, "wits_set_navmesh", self.handle)
end

---@param stored string From store_navmesh(), or from the program `wits bake`.
---@return true? loaded
---@return string? why_not
function Simulation:load_navmesh(stored)
    if native.try("wits_load_navmesh", self.handle, stored, #stored) ~= C.WITS_OK then
        return nil, native.last_error()
    end
    return true
end

---@return string
function Simulation:store_navmesh()
    return native.bytes("wits_store_navmesh", self.handle)
end

--- The nearest point of the navmesh, if one is near.
---@param point wits.Vector
---@return wits.Vector?
function Simulation:find_floor(point)
    local floor = ffi.new("WitsVec3")
    local is_found = native.result("WitsBool", "wits_find_floor", self.handle, values.to_vector(point), floor)
    return is_found ~= 0 and values.from_vector(floor) or nil
end

--- With `find_path`: agents plan again when this number changes.
---@param revision integer
function Simulation:set_path_revision(revision)
    call("wits_set_path_revision", self.handle, revision)
end

---@param shape wits.Shape
---@return integer feature
function Simulation:add_obstacle(shape)
    return add_feature(self, "wits_add_obstacle", structs.write("WitsShape", shape), ffi.sizeof("WitsShape"))
end

---@param shape wits.Shape
---@param cost number
---@return integer feature
function Simulation:add_area(shape, cost)
    return add_feature(self, "wits_add_area", structs.write("WitsShape", shape), ffi.sizeof("WitsShape"), cost)
end

--- It is open to all until set_access().
---@param shape wits.Shape
---@return integer feature
function Simulation:add_door(shape)
    return add_feature(self, "wits_add_door", structs.write("WitsShape", shape), ffi.sizeof("WitsShape"))
end

---@param link wits.Link
---@return integer feature
function Simulation:add_link(link)
    return add_feature(self, "wits_add_link", structs.write("WitsLink", link))
end

---@param feature integer
function Simulation:remove_feature(feature)
    call("wits_remove_feature", self.handle, ffi.new("WitsFeature", feature))
end

---@param door integer
---@param access wits.Access
function Simulation:set_access(door, access)
    structs.give("WitsAccess", access, "wits_set_access", self.handle, ffi.new("WitsFeature", door))
end

---@param id integer That of the links, and not a feature.
---@param access wits.Access
function Simulation:set_link_access(id, access)
    structs.give("WitsAccess", access, "wits_set_link_access", self.handle, id)
end

--- For an area or an added link.
---@param feature integer
---@param cost number
function Simulation:set_cost(feature, cost)
    call("wits_set_cost", self.handle, ffi.new("WitsFeature", feature), cost)
end

--- That of every place outside the zones.
---@param light number From 0 to 1.
---@param noise number?
function Simulation:set_ambience(light, noise)
    call("wits_set_ambience", self.handle, light, noise or 0)
end

---@param zones { low: wits.Vector, high: wits.Vector, light: number, noise: number? }[]
function Simulation:set_zones(zones)
    for _, zone in ipairs(zones) do
        native.expect(zone.light, "a zone needs a `light`, from 0 for dark to 1")
    end
    replace_all(self, "wits_set_zones", "WitsZone", zones)
end

---@param spots { position: wits.Vector, facing: wits.Vector?, tags: string[]? }[]
function Simulation:set_spots(spots)
    replace_all(self, "wits_set_spots", "WitsSpot", spots)
end
