-- What an agent knows. Each item has the fields of its struct in wits/c/memory.h.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")

---@class wits.Entity
local Entity = require("wits.entity")

---@class wits.Track
---@field entity wits.Entity
---@field position wits.Vector
---@field velocity wits.Vector
---@field tags string[]
---@field attitude string
---@field last_seen number
---@field visible boolean

--- What it remembers, as that seemed when it was last sensed.
---@return wits.Track[]
function Entity:tracks()
    return structs.list(self.sim, "WitsTrack", "wits_read_tracks", self.handle)
end

---@param about wits.Entity
---@return wits.Track?
function Entity:track(about)
    local track = structs.get(self.sim, "WitsTrack", "wits_get_track", self.handle, values.to_entity(about))
    return track.entity and track
end

--- Where it expects something that it tracks to be.
---@param about wits.Entity
---@param seconds number? From now.
---@return wits.Vector most_likely
---@return number deviation
function Entity:predict(about, seconds)
    local point, target = ffi.new("WitsVec3"), values.to_entity(about)
    local deviation = native.result("float", "wits_predict", self.sim.handle, self.handle, target, seconds or 0, point)
    return values.from_vector(point), deviation
end

--- Its clock, its archetype, its squad and its chosen spot.
---@return table
function Entity:state()
    return structs.get(self.sim, "WitsAgentState", "wits_get_agent_state", self.handle)
end

--- The corners that lie ahead.
---@return wits.Vector[]
function Entity:path()
    return structs.list(self.sim, "WitsVec3", "wits_read_path", self.handle)
end

--- How aware it is of each thing.
---@return table[]
function Entity:foci()
    return structs.list(self.sim, "WitsFocus", "wits_read_foci", self.handle)
end

--- What it has heard.
---@return table[]
function Entity:sounds()
    return structs.list(self.sim, "WitsHeard", "wits_read_sounds", self.handle)
end

--- The hits, touches and other stimuli that it has felt.
---@return table[]
function Entity:stimuli()
    return structs.list(self.sim, "WitsFelt", "wits_read_stimuli", self.handle)
end

--- The places that it remembers.
---@return table[]
function Entity:probes()
    return structs.list(self.sim, "WitsProbe", "wits_read_probes", self.handle)
end

--- The objects in those places.
---@return table[]
function Entity:objects()
    return structs.list(self.sim, "WitsObject", "wits_read_objects", self.handle)
end

--- How those places differ from its memory of them.
---@return table[]
function Entity:changes()
    return structs.list(self.sim, "WitsChange", "wits_read_changes", self.handle)
end

--- Oldest first.
---@return table[]
function Entity:messages()
    return structs.list(self.sim, "WitsEvent", "wits_read_messages", self.handle)
end

--- Those that it holds or waits for.
---@return table[]
function Entity:claims()
    return structs.list(self.sim, "WitsTicket", "wits_read_claims", self.handle)
end

--- The members, with itself.
---@return table[]
function Entity:squad()
    return structs.list(self.sim, "WitsMember", "wits_read_squad", self.handle)
end

--- Where its lost target may be.
---@return table[]
function Entity:belief()
    return structs.list(self.sim, "WitsChance", "wits_read_belief", self.handle)
end
