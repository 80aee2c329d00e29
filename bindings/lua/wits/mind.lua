-- An agent's motives, trials and lessons.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C, call = native.C, native.call

---@class wits.Entity
local Entity = require("wits.entity")

---@alias wits.Motive { name: string, level: number, weight: number, urgency: number }
---@alias wits.Attempt { behavior: string, tags: string[]?, thing: wits.Entity? }

---@return wits.Motive[]
function Entity:motives()
    return structs.list(self.sim, "WitsMotive", "wits_read_motives", self.handle)
end

---@param name string
---@return wits.Motive
function Entity:motive(name)
    return structs.get(self.sim, "WitsMotive", "wits_get_motive", self.handle, name)
end

--- The game's way to apply a consequence.
---@param name string
---@param amount number
---@param cause integer|"elsewhere"|nil A trial, or else what it is doing now.
function Entity:change_motive(name, amount, cause)
    local number = cause == "elsewhere" and C.WITS_CAUSE_ELSEWHERE or cause or C.WITS_CAUSE_BEHAVIOR
    call("wits_change_motive", self.sim.handle, self.handle, name, amount, number)
end

---@param name string
---@param level number
function Entity:set_motive_level(name, level)
    call("wits_set_motive_level", self.sim.handle, self.handle, name, level)
end

---@param name string
---@param weight number
function Entity:set_motive_weight(name, weight)
    call("wits_set_motive_weight", self.sim.handle, self.handle, name, weight)
end

--- For what the game makes it do. The stock tasks run their own trials.
---@param attempt wits.Attempt
function Entity:begin_trial(attempt)
    structs.give("WitsAttempt", attempt, "wits_begin_trial", self.sim.handle, self.handle)
end

---@param completed boolean? It is true by default.
function Entity:end_trial(completed)
    call("wits_end_trial", self.sim.handle, self.handle, completed == false and 0 or 1)
end

function Entity:cancel_trial()
    call("wits_cancel_trial", self.sim.handle, self.handle)
end

--- The cause to give for the late effects of what it began last.
---@return integer
function Entity:latest_trial()
    return tonumber(native.result("int64_t", "wits_get_latest_trial", self.sim.handle, self.handle)) --[[@as integer]]
end

--- What it expects an attempt to be worth now.
---@param attempt wits.Attempt
---@return number
function Entity:appraise(attempt)
    local raw = structs.write("WitsAttempt", attempt)
    return native.result("float", "wits_appraise", self.sim.handle, self.handle, raw, ffi.sizeof(raw))
end

function Entity:reflect()
    call("wits_reflect", self.sim.handle, self.handle)
end

---@param teacher wits.Entity
---@param trust number From 0 to 1.
function Entity:learn_from(teacher, trust)
    call("wits_learn_from", self.sim.handle, self.handle, values.to_entity(teacher), trust)
end

---@return { text: string, behavior: string, tags: string[], motive: string, change: number, rule: boolean }[]
function Entity:lessons()
    self.sim:tell_tag_names()
    return structs.list(self.sim, "WitsLesson", "wits_read_lessons", self.handle)
end

--- Its lessons as CSV, for an archetype's `knowledge_table`.
---@return string
function Entity:export_lessons()
    self.sim:tell_tag_names()
    return native.text("wits_export_lessons", self.sim.handle, self.handle)
end
