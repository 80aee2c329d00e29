-- wits for LuaJIT and LÖVE. A mistake raises an error, and a load that fails returns nil and why.

local Simulation = require("wits.simulation")
local native = require("wits.native")

-- Each of these adds its methods to a simulation, an entity or both.
require("wits.debugging")
require("wits.level")
require("wits.memory")
require("wits.mind")
require("wits.saves")
require("wits.tasks")

local wits = {}

--- It lives until destroy().
---@param settings wits.Settings?
---@return wits.Simulation
function wits.new(settings)
    return Simulation.new(settings or {})
end

--- That of the library: 1.2.3 is 10203.
---@return integer
function wits.version()
    return native.C.wits_version()
end

return wits
