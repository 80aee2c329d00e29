-- A simulation: its life, its files, its entities and its tick.

local ffi = require("ffi")
local Entity = require("wits.entity")
local native = require("wits.native")
local structs = require("wits.structs")
local to_settings = require("wits.settings")
local values = require("wits.values")
local C, call = native.C, native.call

---@class wits.Simulation
---@field handle ffi.cdata*
---@field file string? The latest that was read, whose bytes wits is using.
---@field private entities table<string, wits.Entity>
---@field private archetypes table<string, ffi.cdata*>
---@field private callbacks ffi.cb*[]
---@field private names_told integer How many of the tag names that Lua has used it knows.
local Simulation = {}
Simulation.__index = Simulation

---@param settings wits.Settings
---@return wits.Simulation
function Simulation.new(settings)
    local sim = setmetatable({
        handle = ffi.new("WitsSimulation"),
        entities = setmetatable({}, { __mode = "v" }),
        archetypes = {},
        callbacks = {},
        names_told = 0,
    }, Simulation)
    local raw = to_settings(sim, settings)
    call("wits_create", raw, ffi.sizeof(raw), sim.handle)
    return sim
end

--- For the wrapper: a C function that lasts as long as the simulation.
---@param c_type string
---@param fallback any
---@param body function
---@return ffi.cb*
function Simulation:callback(c_type, fallback, body)
    self.callbacks[#self.callbacks + 1] = native.callback(c_type, fallback, body)
    return self.callbacks[#self.callbacks]
end

--- For the wrapper: the table for a WitsEntity, or nil for a null one.
---@param handle any
---@return wits.Entity?
function Simulation:entity_for(handle)
    if handle.bits == 0 then
        return nil
    end
    local key = tostring(handle.bits)
    local entity = self.entities[key] or setmetatable({ sim = self, handle = ffi.new("WitsEntity", handle) }, Entity)
    self.entities[key] = entity
    return entity
end

--- For the wrapper: the table for an entity that has just been made. After a load or a restore it can
--- have the handle of one that was undone, whose table must not come to stand for it.
---@param handle any
---@return wits.Entity
function Simulation:new_entity(handle)
    local undone = self.entities[tostring(handle.bits)]
    if undone then
        self.entities[tostring(handle.bits)], undone.handle = nil, ffi.new("WitsEntity")
    end
    return self:entity_for(handle) --[[@as wits.Entity]]
end

--- For the wrapper: the same as entity_for() for a WitsArchetype, so that two of one archetype compare equal.
---@param handle any
---@return ffi.cdata*?
function Simulation:archetype_for(handle)
    local key = tostring(handle.bits)
    self.archetypes[key] = self.archetypes[key] or handle.bits ~= 0 and ffi.new("WitsArchetype", handle) or nil
    return self.archetypes[key]
end

--- For the wrapper: lets lessons, explanations and recordings show the tags that Lua has used.
function Simulation:tell_tag_names()
    while self.names_told < #values.used_names do
        self.names_told = self.names_told + 1
        call("wits_add_tag_name", self.handle, values.used_names[self.names_told])
    end
end

--- For the wrapper: calls a function that loads, and gives what every load gives.
---@param name string
---@return true? loaded
---@return string warnings_or_error
function Simulation:try_load(name, ...)
    if native.try(name, self.handle, ...) ~= C.WITS_OK then
        return nil, native.last_error()
    end
    return true, native.text("wits_get_warnings", self.handle)
end

function Simulation:destroy()
    -- An error from an action's exit still leaves it destroyed.
    local returned, status = pcall(native.try, "wits_destroy", self.handle)
    if returned and status ~= C.WITS_OK then
        native.fail(native.last_error())
    end
    for _, callback in ipairs(self.callbacks) do
        callback:free()
    end
    self.callbacks = {}
    if not returned then
        error(status, 0)
    end
end

--- Loading a path again reloads its living agents.
---@param path string
---@param contents string? In place of the file's.
---@return ffi.cdata*? archetype
---@return string warnings_or_error
function Simulation:load_archetype(path, contents)
    local archetype = ffi.new("WitsArchetype")
    local loaded, text = self:try_load("wits_load_archetype", path, contents, contents and #contents or 0, archetype)
    return loaded and self:archetype_for(archetype), text
end

--- Replaces all kinds of station.
---@param path string
---@param contents string? In place of the file's.
---@return true? loaded
---@return string warnings_or_error
function Simulation:load_stations(path, contents)
    return self:try_load("wits_load_stations", path, contents, contents and #contents or 0)
end

--- A JSON Schema with the game's own names, for editors and for `wits check`.
---@return string
function Simulation:schema()
    return native.text("wits_get_schema", self.handle)
end

--- The tags that the loaded files and the game have named. One may be listed more than once.
---@return string[]
function Simulation:tag_names()
    self:tell_tag_names()
    return structs.list(self, "WitsTag", "wits_read_named_tags")
end

---@param given wits.Body
---@return wits.Entity
function Simulation:add(given)
    local body = structs.write("WitsBody", given)
    local added = native.result("WitsEntity", "wits_add_entity", self.handle, body, ffi.sizeof(body))
    return self:new_entity(added)
end

---@param archetype ffi.cdata*
---@param given wits.Body
---@return wits.Entity
function Simulation:spawn(archetype, given)
    local body, kind = structs.write("WitsBody", given), archetype or ffi.new("WitsArchetype")
    local spawned = native.result("WitsEntity", "wits_spawn", self.handle, kind, body, ffi.sizeof(body))
    return self:new_entity(spawned)
end

--- Every entity, so that a game can find its own again after a load.
---@return { entity: wits.Entity, host_id: integer, archetype: ffi.cdata*? }[]
function Simulation:list()
    return structs.list(self, "WitsListed", "wits_read_entities")
end

--- The entity whose body has this `id`. It looks through them all.
---@param id integer
---@return wits.Entity?
function Simulation:find(id)
    for _, listed in ipairs(self:list()) do
        if listed.host_id == id then
            return listed.entity
        end
    end
end

---@param sound wits.Sound
function Simulation:emit_sound(sound)
    local raw = structs.write("WitsSound", sound)
    raw.position, raw.loudness = values.to_vector(sound.position), sound.loudness or 1
    if raw.loudness ~= 0 then
        call("wits_emit_sound", self.handle, raw, ffi.sizeof(raw))
    end
end

---@param scent { position: wits.Vector, tags: string[]?, strength: number?, duration: number? }
function Simulation:leave_scent(scent)
    native.expect(type(scent) == "table" and scent.position, "a scent needs a `position`")
    structs.give("WitsScent", scent, "wits_leave_scent", self.handle)
end

---@param team integer
---@param other integer
---@param attitude "neutral"|"ally"|"hostile"
---@param one_way boolean?
function Simulation:set_attitude(team, other, attitude, one_way)
    call("wits_set_attitude", self.handle, team, other, structs.constant("WitsAttitude", attitude), one_way and 1 or 0)
end

---@param team integer
---@param other integer
---@return string
function Simulation:attitude(team, other)
    return structs.word("WitsAttitude", native.result("WitsAttitude", "wits_get_attitude", self.handle, team, other))
end

---@param dt number
function Simulation:update(dt)
    self:tell_tag_names()
    call("wits_update", self.handle, dt)
end

--- In place of update(), for a game that then updates each agent with its own dt.
---@param dt number
function Simulation:publish(dt)
    self:tell_tag_names()
    call("wits_publish", self.handle, dt)
end

--- For a game with no physics.
function Simulation:move_bodies()
    call("wits_move_bodies", self.handle)
end

--- Those that are left out go back to their defaults.
---@param budgets { paths: integer?, rays: integer?, planning: integer?, sound: integer?, queries: integer? }
function Simulation:set_budgets(budgets)
    structs.give("WitsBudgets", budgets, "wits_set_budgets", self.handle)
end

---@return table<string, number>
function Simulation:counters()
    return structs.get(self, "WitsCounters", "wits_get_counters")
end

---@return { agent: wits.Entity, velocity: wits.Vector, facing: wits.Vector, gaze: wits.Vector, link: table? }[]
function Simulation:intents()
    return structs.list(self, "WitsIntent", "wits_read_intents")
end

---@return { agent: wits.Entity, kind: string, subject: wits.Entity?, position: wits.Vector, value: number }[]
function Simulation:events()
    return structs.list(self, "WitsEvent", "wits_read_events")
end

--- What the task `perform` asks of the game.
---@return { agent: wits.Entity, id: integer, name: string, subject: wits.Entity?, stage: string, new: boolean }[]
function Simulation:requests()
    return structs.list(self, "WitsRequest", "wits_read_requests")
end

return Simulation
