-- The settings of a simulation, with Lua functions as its hooks.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C = native.C

---@alias wits.Path { status: string?, corners: wits.Vector[]?, link: table? } Its status is "found" by default.

--- There is no parallel-for, since LuaJIT cannot be called back from another thread.
---@class wits.Settings
---@field seed integer?
---@field up "z"|"y"|nil
---@field max_entities integer?
---@field max_sounds integer?
---@field max_scents integer?
---@field searches integer?
---@field flow_fields integer?
---@field headroom number?
---@field is_blocked (fun(from: wits.Vector, to: wits.Vector, from_id: integer, to_id: integer): boolean)?
---@field light_at (fun(point: wits.Vector): number)?
---@field read_file (fun(path: string): string?)? Such as love.filesystem.read.
---@field find_sound_way (fun(ray: table, most_length: number): table?)?
---@field find_path (fun(query: table): wits.Path?)?
---@field find_edges (fun(position: wits.Vector, range: number): table[])?
---@field slide (fun(from: wits.Vector, to: wits.Vector): wits.Vector)?

--- How a Lua function becomes a hook. `fallback` is what C gets if it raises an error, and `call`
--- is given the simulation, the function and the C arguments after `user`.
---@type table<string, { type: string, fallback: any, call: function }>
local hooks = {}

hooks.is_blocked = { type = "WitsRayCast", fallback = 1, call = function(_, is_blocked, ray)
    local from, to = values.from_vector(ray.from), values.from_vector(ray.to)
    return is_blocked(from, to, tonumber(ray.from_host_id), tonumber(ray.to_host_id)) and 1 or 0
end }

hooks.light_at = { type = "WitsLightAt", fallback = 1, call = function(_, light_at, point)
    return (native.expect(tonumber(light_at(values.from_vector(point))), "light_at must return a number"))
end }

hooks.read_file = { type = "WitsFileReader", call = function(sim, read_file, path, size)
    sim.file = read_file(ffi.string(path)) or nil
    native.expect(sim.file == nil or type(sim.file) == "string", "read_file must return a string or nil")
    size[0] = sim.file and #sim.file or 0
    return sim.file
end }

hooks.find_sound_way = { type = "WitsFindSoundWay", fallback = 0, call = function(sim, find, ray, most_length, way)
    local found = find(structs.read(sim, "WitsRay", ray), most_length)
    return found and structs.write("WitsSoundWay", found, way) and 1 or 0
end }

hooks.find_path = { type = "WitsFindPath", call = function(sim, find, query, corners, answer)
    local path = find(structs.read(sim, "WitsPathQuery", query))
    if path then
        local all = values.checked(path, "status corners link").corners or {}
        for i = 1, math.min(#all, query.capacity) do
            corners[i - 1] = values.to_vector(all[i])
        end
        structs.write("WitsPathAnswer", { status = path.status or "found", count = #all, link = path.link }, answer)
    end
end }

hooks.find_edges = { type = "WitsFindEdges", fallback = 0, call = function(_, find, position, range, edges, capacity)
    local all = find(values.from_vector(position), range)
    local count = math.min(#all, tonumber(capacity) or 0)
    for i = 1, count do
        edges[i - 1] = structs.write("WitsEdge", all[i])
    end
    return count
end }

hooks.slide = { type = "WitsSlide", call = function(_, slide, from, to)
    to[0] = values.to_vector(slide(values.from_vector(from), values.from_vector(to)))
end }

---@param sim wits.Simulation
---@param given wits.Settings
---@return ffi.cdata*
local function to_settings(sim, given)
    values.checked(given, "seed up max_entities max_sounds max_scents searches flow_fields headroom is_blocked "
        .. "light_at read_file find_sound_way find_path find_edges slide")
    local raw = ffi.new("WitsSettings") --[[@as any]]
    raw.up = ({ z = C.WITS_UP_Z, y = C.WITS_UP_Y })[given.up or "z"] or native.fail('`up` is "z" or "y"')
    for key, value in pairs(given --[[@as table]]) do
        local hook = hooks[key]
        if hook then
            raw[key] = sim:callback(hook.type, hook.fallback, function(_, ...)
                return hook.call(sim, value, ...)
            end)
        elseif key ~= "up" then
            raw[key] = value
        end
    end
    return raw
end

return to_settings
