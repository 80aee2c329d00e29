-- What a task or another function of the game's is told, and what it can ask and order.

local ffi = require("ffi")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C, call = native.C, native.call

---@alias wits.Result "success"|"failure"|"running"
---@alias wits.Claim { thing: wits.Entity?, name: string?, count: integer? }
---@alias wits.WalkOptions { pace: number?, reach: number?, gets_close: boolean?, needs_clear_way: boolean? }

--- It is valid only while the function that was given it runs.
---@class wits.Call
---@field sim wits.Simulation
---@field agent wits.Entity It is nil in a predictor.
---@field target wits.Entity?
---@field now number
---@field elapsed number
---@field seconds number
---@field is_first boolean
---@field position wits.Vector
---@field facing wits.Vector
---@field point wits.Vector
---@field velocity wits.Vector
---@field parameters table<string, any>
---@field state table<string, any> An action's own values, which it may change.
local Call = {}
Call.__index = Call

--- The word for what a tick returns, and for why an action exits.
Call.words = {
    [C.WITS_FAILURE] = "failure",
    [C.WITS_SUCCESS] = "success",
    [C.WITS_RUNNING] = "running",
    [C.WITS_INTERRUPTED] = "interrupted",
    [C.WITS_STOPPED] = "stopped",
}

---@param which "nearest_visible"|"nearest_known"|"latest_lost"|"latest_suspect"
---@param filter string? A tag, a side such as "@hostile", or both.
---@return wits.Track?
function Call:find(which, filter)
    local kind = structs.constant("WitsWhich", which)
    local track = structs.get(self.sim, "WitsTrack", "wits_find_track", kind, filter or "")
    return track.entity and track
end

---@param claim wits.Claim
---@return boolean
function Call:is_free(claim)
    return native.result("WitsBool", "wits_is_free", self.sim.handle, structs.write("WitsClaim", claim)) ~= 0
end

---@param from wits.Vector
---@param to wits.Vector
---@return boolean? is_clear It is nil while the budget for queries is used up.
function Call:check_line(from, to)
    local is_clear = ffi.new("WitsBool[1]") --[[@as any]]
    local start, finish = values.to_vector(from), values.to_vector(to)
    if native.result("WitsBool", "wits_check_line", self.sim.handle, start, finish, is_clear) == 0 then
        return nil
    end
    return is_clear[0] ~= 0
end

---@param to wits.Vector
---@return number? length It is nil while the budget for queries is used up.
function Call:measure_walk(to)
    local length = ffi.new("float[1]") --[[@as any]]
    local is_known = native.result("WitsBool", "wits_measure_walk", self.sim.handle, values.to_vector(to), length)
    return is_known ~= 0 and length[0] or nil
end

--- From 0 up to 1, from the agent's own stream.
---@return number
function Call:random()
    return native.result("float", "wits_random", self.sim.handle)
end

---@param self wits.Call
---@param walk any A WitsWalk.
---@return wits.Result
local function take_walk(self, walk)
    local result = native.result("int32_t", "wits_walk", self.sim.handle, walk, ffi.sizeof(walk))
    return Call.words[result] --[[@as wits.Result]]
end

--- An order of an action's, which holds until the next decision.
---@param goal wits.Vector
---@param options wits.WalkOptions?
---@return wits.Result
function Call:move_to(goal, options)
    local walk = structs.write("WitsWalk", values.checked(options or {}, "pace reach gets_close needs_clear_way"))
    walk.goal = values.to_vector(goal)
    return take_walk(self, walk)
end

--- The same toward a thing that it tracks, which may be moving.
---@param target wits.Entity
---@param options wits.WalkOptions?
---@return wits.Result
function Call:pursue(target, options)
    local walk = structs.write("WitsWalk", values.checked(options or {}, "pace reach gets_close needs_clear_way"))
    walk.pursued = values.to_entity(target)
    return target and take_walk(self, walk) or "failure"
end

---@param velocity wits.Vector
function Call:steer(velocity)
    call("wits_steer", self.sim.handle, values.to_vector(velocity))
end

---@param direction wits.Vector
function Call:face(direction)
    call("wits_face", self.sim.handle, values.to_vector(direction))
end

---@param point wits.Vector
function Call:look_at(point)
    call("wits_look_at", self.sim.handle, values.to_vector(point))
end

--- With no position, it is where the agent believes the subject to be, or else where it stands.
---@param self wits.Call
---@param kind string
---@param details wits.EventDetails?
---@return any
local function placed_event(self, kind, details)
    local event = structs.event(kind, details)
    if not (details and details.position) then
        local track = details and details.subject and self.agent:track(details.subject)
        event.position = values.to_vector((track or self).position)
    end
    return event
end

---@param kind string
---@param details wits.EventDetails?
function Call:emit(kind, details)
    call("wits_emit_event", self.sim.handle, placed_event(self, kind, details), ffi.sizeof("WitsEvent"))
end

---@param claim wits.Claim
---@return "asked"|"waiting"|"held"
function Call:claim(claim)
    local status = native.result("WitsClaimStatus", "wits_claim", self.sim.handle, structs.write("WitsClaim", claim))
    return structs.word("WitsClaimStatus", status)
end

---@param claim wits.Claim
function Call:release(claim)
    call("wits_release", self.sim.handle, structs.write("WitsClaim", claim))
end

---@param kind string?
---@return table? message
function Call:take_message(kind)
    local message = structs.get(self.sim, "WitsEvent", "wits_take_message", values.tag(kind or ""))
    return message.kind and message
end

---@param entity wits.Entity
function Call:mark_searched(entity)
    call("wits_mark_searched", self.sim.handle, values.to_entity(entity))
end

---@param filter string?
function Call:mark_investigated(filter)
    call("wits_mark_investigated", self.sim.handle, filter or "")
end

---@param object wits.Entity?
function Call:mark_explained(object)
    call("wits_mark_explained", self.sim.handle, values.to_entity(object))
end

---@param kind string?
function Call:mark_answered(kind)
    call("wits_mark_answered", self.sim.handle, values.tag(kind or ""))
end

---@param entity wits.Entity
---@param relevance number
function Call:set_relevance(entity, relevance)
    call("wits_set_relevance", self.sim.handle, values.to_entity(entity), relevance)
end

--- For explanations.
---@param reason string
function Call:give_reason(reason)
    call("wits_give_reason", self.sim.handle, reason)
end

--- Where the agent stands.
---@param sound { tags: string[]?, loudness: number?, reveals: boolean? }
function Call:make_sound(sound)
    local raw = structs.write("WitsSound", values.checked(sound, "tags loudness reveals"))
    raw.loudness = sound.loudness or 1
    call("wits_make_sound", self.sim.handle, raw, ffi.sizeof(raw))
end

---@param receiver wits.Entity
---@param kind string
---@param details wits.EventDetails?
function Call:send(receiver, kind, details)
    local event = placed_event(self, kind, details)
    call("wits_send_message", self.sim.handle, values.to_entity(receiver), event, ffi.sizeof(event))
end

---@param radius number
---@param kind string
---@param details wits.EventDetails?
function Call:broadcast(radius, kind, details)
    call("wits_broadcast", self.sim.handle, radius, placed_event(self, kind, details), ffi.sizeof("WitsEvent"))
end

---@param kind string
---@param details wits.EventDetails?
function Call:radio(kind, details)
    call("wits_radio", self.sim.handle, placed_event(self, kind, details), ffi.sizeof("WitsEvent"))
end

---@param about wits.Entity
function Call:radio_report(about)
    call("wits_radio_report", self.sim.handle, values.to_entity(about))
end

---@param listener wits.Entity
function Call:talk_to(listener)
    call("wits_talk_to", self.sim.handle, values.to_entity(listener))
end

---@param archetype ffi.cdata*
---@param body wits.Body
function Call:request_spawn(archetype, body)
    structs.give("WitsBody", body, "wits_request_spawn", self.sim.handle, archetype or ffi.new("WitsArchetype"))
end

---@param entity wits.Entity
function Call:request_removal(entity)
    call("wits_request_removal", self.sim.handle, values.to_entity(entity))
end

--- For a list of targets.
---@param target wits.Entity
---@param cost number?
function Call:offer_target(target, cost)
    call("wits_offer_target", self.sim.handle, values.to_entity(target), cost or 0)
end

--- For a generator or a predictor.
---@param point wits.Vector
function Call:offer_point(point)
    call("wits_offer_point", self.sim.handle, values.to_vector(point))
end

--- For a sense: the other entities within a radius of its agent.
---@param radius number
---@return wits.Entity[]
function Call:nearby(radius)
    return structs.list(self.sim, "WitsEntity", "wits_read_nearby", radius)
end

--- For a sense: gives its agent a track.
---@param entity wits.Entity
function Call:detect(entity)
    call("wits_detect", self.sim.handle, values.to_entity(entity))
end

--- For a sense: a place for the task `follow_clues`.
---@param position wits.Vector
---@param strength number?
function Call:report_clue(position, strength)
    call("wits_report_clue", self.sim.handle, values.to_vector(position), strength or 1)
end

return Call
