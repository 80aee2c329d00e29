-- Explanations, lines to draw, and the recorder.

local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C, call = native.C, native.call

---@class wits.Entity
local Entity = require("wits.entity")

---@class wits.Simulation
local Simulation = require("wits.simulation")

local lines = native.buffer("WitsLine")

---@param enabled boolean
function Entity:set_tracing(enabled)
    call("wits_set_tracing", self.sim.handle, self.handle, enabled and 1 or 0)
end

---@return string
function Entity:explain()
    return native.text("wits_explain", self.sim.handle, self.handle)
end

--- One row of an explanation. wits/c/debug.h says what the fields hold for each kind.
---@class wits.Row
---@field kind string
---@field name string
---@field state string
---@field note string
---@field target wits.Entity?
---@field time number?
---@field value number?
---@field score number?
---@field position wits.Vector
---@field children wits.Row[]

--- The explanation as data.
---@return wits.Row[] rows Those that have no parent.
function Entity:explanation()
    local rows, top = structs.list(self.sim, "WitsRow", "wits_read_explanation", self.handle), {}
    for _, row in ipairs(rows) do
        table.insert(row.parent < 0 and top or rows[row.parent + 1].children, row)
        row.parent, row.children = nil, {}
    end
    return top
end

---@param ... string Overlays, such as "sight" for WITS_DRAW_SIGHT.
---@return wits.Line[]
function Entity:lines(...)
    local overlays = 0
    for _, name in ipairs({ ... }) do
        local is_known, flag = pcall(function() return C["WITS_DRAW_" .. name:upper()] end)
        overlays = bit.bor(overlays, is_known and flag or native.fail(("there is no overlay '%s'"):format(name)))
    end
    return lines:read(values.from_line, "wits_read_agent_lines", self.sim.handle, self.handle, overlays)
end

--- The level, as wits has it.
---@return wits.Line[]
function Simulation:level_lines()
    return lines:read(values.from_line, "wits_read_level_lines", self.handle)
end

---@param settings { title: string?, interval: number?, capacity: integer? }?
function Simulation:start_recording(settings)
    self:tell_tag_names()
    structs.give("WitsRecorderSettings", settings or {}, "wits_start_recording", self.handle)
end

--- Records what this agent thinks.
---@param name string?
function Entity:follow(name)
    call("wits_follow", self.sim.handle, self.handle, name)
end

function Entity:unfollow()
    call("wits_unfollow", self.sim.handle, self.handle)
end

--- For `wits inspect`.
---@return string
function Simulation:recording()
    return native.bytes("wits_get_recording", self.handle)
end

--- The recording as a page to open in a browser.
---@return string
function Simulation:inspector_page()
    return native.text("wits_get_inspector_page", self.handle)
end

function Simulation:stop_recording()
    call("wits_stop_recording", self.handle)
end
