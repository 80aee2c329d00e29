-- A thing or an agent in a simulation, and what the game tells it.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C, call = native.C, native.call

--- While the game holds one, wits gives that same table for the entity, so it can be a key.
---@class wits.Entity
---@field sim wits.Simulation
---@field handle ffi.cdata*
local Entity = {}
Entity.__index = Entity

local pose = ffi.new("WitsPose") --[[@as any]]

--- Reports where its body is. Without `facing`, an agent faces where it intends to.
---@param position wits.Vector
---@param velocity wits.Vector?
---@param facing wits.Vector?
function Entity:move(position, velocity, facing)
    pose.entity = self.handle
    pose.position = values.to_vector(position)
    pose.velocity = values.to_vector(velocity or values.zero)
    pose.facing = values.to_vector(facing or values.zero)
    call("wits_set_poses", self.sim.handle, pose, ffi.sizeof(pose), 1)
end

--- It is false once the entity is removed.
---@return boolean
function Entity:exists()
    local body = ffi.new("WitsBody")
    local status = native.try("wits_get_body", self.sim.handle, self.handle, body, ffi.sizeof(body))
    native.expect(status == C.WITS_OK or status == C.WITS_NOT_FOUND, native.last_error())
    return status == C.WITS_OK
end

---@return wits.Body
function Entity:body()
    return structs.get(self.sim, "WitsBody", "wits_get_body", self.handle)
end

---@return wits.Vector
function Entity:position()
    return self:body().position --[[@as wits.Vector]]
end

--- Changes the fields that are given.
---@param changes wits.Body
function Entity:change(changes)
    local body = ffi.new("WitsBody") --[[@as any]]
    call("wits_get_body", self.sim.handle, self.handle, body, ffi.sizeof(body))
    body.facing = values.to_vector(values.zero)
    call("wits_set_body", self.sim.handle, self.handle, structs.write("WitsBody", changes, body), ffi.sizeof(body))
end

function Entity:remove()
    call("wits_remove", self.sim.handle, self.handle)
end

--- A blackboard value: a number, a boolean, a vector, a tag's name or an entity.
---@param key string
---@return any
function Entity:get(key)
    local value = ffi.new("WitsValue")
    call("wits_get_value", self.sim.handle, self.handle, key, value)
    return values.from_value(self.sim, value)
end

---@param key string
---@param value any
function Entity:set(key, value)
    call("wits_set_value", self.sim.handle, self.handle, key, values.to_value(value))
end

---@param key string
---@param points wits.Vector[]
function Entity:set_route(key, points)
    call("wits_set_route", self.sim.handle, self.handle, key, structs.write_list("WitsVec3", points), #points)
end

--- Offers an event to its next decision.
---@param kind string
---@param details wits.EventDetails?
---@return true? is_queued
---@return string? why_not Such as that no task listens for it.
function Entity:send(kind, details)
    local event = structs.event(kind, details)
    event.agent = self.handle
    if native.try("wits_send_event", self.sim.handle, event, ffi.sizeof(event)) ~= C.WITS_OK then
        return nil, native.last_error()
    end
    return true
end

--- After a publish, in place of the simulation's update.
---@param dt number
function Entity:update(dt)
    call("wits_update_agent", self.sim.handle, self.handle, dt)
end

--- Reports how something went that the task `perform` has asked for.
---@param id integer
---@param succeeded boolean? It is true by default.
function Entity:finish(id, succeeded)
    call("wits_finish_request", self.sim.handle, self.handle, id, succeeded == false and 0 or 1)
end

--- Gives it a track of an entity, as that now is or as it is described.
---@param about wits.Entity
---@param described wits.Body?
function Entity:tell(about, described)
    local body = described and structs.write("WitsBody", described)
    call("wits_tell", self.sim.handle, self.handle, values.to_entity(about), body, ffi.sizeof("WitsBody"))
end

---@param amount number
---@param attacker wits.Entity?
function Entity:damage(amount, attacker)
    call("wits_damage", self.sim.handle, self.handle, amount, values.to_entity(attacker))
end

---@param other wits.Entity
function Entity:touch(other)
    call("wits_touch", self.sim.handle, self.handle, values.to_entity(other))
end

---@param stimulus { kind: string, strength: number?, source: wits.Entity?, direction: wits.Vector? }
function Entity:feel(stimulus)
    local raw = structs.write("WitsStimulus", stimulus)
    raw.strength = stimulus.strength or 1
    call("wits_feel", self.sim.handle, self.handle, raw, ffi.sizeof(raw))
end

---@param feeling { emotion: string, tag: string?, held_by: string?, object: wits.Entity?, host_id: integer? }
function Entity:set_feeling(feeling)
    structs.give("WitsFeeling", feeling, "wits_set_feeling", self.sim.handle, self.handle)
end

--- It takes what happens to the object in the next two seconds as its own doing.
---@param object wits.Entity
function Entity:expect_change(object)
    call("wits_expect_change", self.sim.handle, self.handle, values.to_entity(object))
end

--- It senses and decides only once in this many seconds. 0 is full detail.
---@param interval number
function Entity:set_detail(interval)
    call("wits_set_detail", self.sim.handle, self.handle, interval)
end

function Entity:stop()
    call("wits_stop", self.sim.handle, self.handle)
end

---@param name string
function Entity:join_squad(name)
    call("wits_join_squad", self.sim.handle, self.handle, values.tag(name))
end

function Entity:leave_squad()
    call("wits_leave_squad", self.sim.handle, self.handle)
end

function Entity:lead_squad()
    call("wits_lead_squad", self.sim.handle, self.handle)
end

return Entity
