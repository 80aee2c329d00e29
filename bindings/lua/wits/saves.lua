-- Saves and snapshots.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local call = native.call

---@class wits.Entity
local Entity = require("wits.entity")

---@class wits.Simulation
local Simulation = require("wits.simulation")

---@alias wits.LoadOptions { keeps_level: boolean?, renamings: { saved: integer, now: integer }[]? }

---@return string
function Simulation:save()
    self:tell_tag_names()
    return native.bytes("wits_save", self.handle)
end

---@param save string
---@param options wits.LoadOptions?
---@return true? loaded
---@return string warnings_or_error
function Simulation:load(save, options)
    if not options then
        return self:try_load("wits_load", save, #save)
    end
    local raw = structs.write("WitsLoadOptions", options)
    return self:try_load("wits_load_with", save, #save, raw, ffi.sizeof(raw))
end

--- This agent alone, with its body.
---@return string
function Entity:save()
    self.sim:tell_tag_names()
    return native.bytes("wits_save_agent", self.sim.handle, self.handle)
end

---@param save string
---@param options wits.LoadOptions?
---@return wits.Entity? agent
---@return string warnings_or_error
function Simulation:load_agent(save, options)
    local raw, spawned = structs.write("WitsLoadOptions", options or {}), ffi.new("WitsEntity")
    local loaded, text = self:try_load("wits_load_agent", save, #save, raw, ffi.sizeof(raw), spawned)
    return loaded and self:new_entity(spawned), text
end

--- A state to go back to. It lasts until free_snapshot() or destroy().
---@param earlier ffi.cdata*? A snapshot to overwrite, which uses its memory again.
---@return ffi.cdata*
function Simulation:snapshot(earlier)
    local snapshot = earlier or ffi.new("WitsSnapshot")
    call("wits_take_snapshot", self.handle, snapshot)
    return snapshot
end

---@param snapshot ffi.cdata*
function Simulation:restore(snapshot)
    call("wits_restore", self.handle, snapshot)
end

---@param snapshot ffi.cdata*
function Simulation:free_snapshot(snapshot)
    call("wits_free_snapshot", self.handle, snapshot)
end

--- It is equal for equal states, on every platform.
---@return string hex_digits
function Simulation:state_hash()
    return bit.tohex(native.result("uint64_t", "wits_get_state_hash", self.handle))
end
