-- Lua functions as actions, conditions and the other words of archetype files.

local ffi = require("ffi")
local Call = require("wits.call")
local native = require("wits.native")
local structs = require("wits.structs")
local values = require("wits.values")
local C, call = native.C, native.call

---@class wits.Simulation
local Simulation = require("wits.simulation")

---@alias wits.Declared { [1]: string, [2]: any, required: boolean? }[] Each has a name and a fallback.

---@class wits.Task
---@field tick fun(call: wits.Call): wits.Result|boolean|nil An action that returns nothing succeeds.
---@field exit fun(call: wits.Call, reason: string)?
---@field wind_down (fun(call: wits.Call): wits.Result|boolean|nil)?
---@field stop_limit number?
---@field needs_target boolean?
---@field parameters wits.Declared?
---@field state wits.Declared? A fallback of nil is an entity.

---@class wits.Function
---@field evaluate fun(call: wits.Call): number?
---@field needs_target boolean?
---@field interval number?
---@field parameters wits.Declared?

local results = { success = C.WITS_SUCCESS, failure = C.WITS_FAILURE, running = C.WITS_RUNNING }

--- Takes the place of a call's simulation afterwards, or its orders would go to another agent.
---@type any
local expired = setmetatable({}, { __index = function()
    native.fail("a call can be used only while the function that was given it runs")
end })

--- Keeps the arrays of a word that is being added from the collector.
---@type table<any, any>
local being_added = setmetatable({}, { __mode = "k" })

---@param declared wits.Declared
---@return ffi.cdata*
local function to_declarations(declared)
    values.list(declared, '{{"damage", 10}, {"ammo", 6}} for parameters and state')
    local array = ffi.new("WitsParameter[?]", #declared) --[[@as any]]
    for i, each in ipairs(declared) do
        values.checked(each, "1 2 required")
        array[i - 1] = { each[1], each.required and 1 or 0, values.to_value(each[2]) }
    end
    return array
end

---@param sim wits.Simulation
---@param declared wits.Declared?
---@param array any Of WitsValue.
---@return table<string, any>
local function by_name(sim, declared, array)
    local named = {}
    for i, each in ipairs(declared or {}) do
        named[each[1]] = values.from_value(sim, array[i - 1])
    end
    return named
end

--- Calls a Lua function with a wits.Call, and writes back the state that it has changed.
---@param sim wits.Simulation
---@param word { parameters: wits.Declared?, state: wits.Declared? }
---@param body function
---@param raw any A WitsCall.
---@return any
local function invoke(sim, word, body, raw, ...)
    local told = setmetatable({
        sim = sim,
        agent = sim:entity_for(raw.agent),
        target = sim:entity_for(raw.target),
        now = raw.now,
        elapsed = raw.elapsed,
        seconds = raw.seconds,
        is_first = raw.is_first ~= 0,
        position = values.from_vector(raw.position),
        facing = values.from_vector(raw.facing),
        point = values.from_vector(raw.point),
        velocity = values.from_vector(raw.velocity),
        parameters = by_name(sim, word.parameters, raw.parameters),
        state = by_name(sim, word.state, raw.state),
    }, Call)
    local result = body(told, ...)
    told.sim = expired
    for i, each in ipairs(word.state or {}) do
        local value = values.to_value(told.state[each[1]]) --[[@as any]]
        native.expect(value.type == raw.state[i - 1].type, ("the state '%s' cannot change its type"):format(each[1]))
        raw.state[i - 1], told.state[each[1]] = value, nil
    end
    local undeclared = next(told.state)
    native.expect(undeclared == nil, ("the action declares no state '%s'"):format(tostring(undeclared)))
    return result
end

---@param result any
---@return integer
local function action_result(result)
    if type(result) == "string" then
        return results[result] or native.fail("an action cannot return '" .. result .. "'")
    end
    return result == false and C.WITS_FAILURE or C.WITS_SUCCESS
end

---@param result any
---@return integer
local function condition_result(result)
    return result and result ~= "failure" and 1 or 0
end

--- A WitsTask or a WitsFunction, with the fields that both have.
---@param struct string
---@param name string
---@param word wits.Task|wits.Function
---@return any
local function new_word(struct, name, word)
    local raw, declared = ffi.new(struct), word.parameters or {} ---@type any, wits.Declared
    being_added[raw] = { name = name, parameters = to_declarations(declared) }
    raw.name, raw.needs_target = name, word.needs_target and 1 or 0
    raw.parameters, raw.parameter_count = being_added[raw].parameters, #declared
    return raw
end

---@param sim wits.Simulation
---@param name string
---@param given wits.Task|function
---@param to_result fun(result: any): integer
---@return ffi.cdata*
local function to_task(sim, name, given, to_result)
    local task = type(given) == "function" and { tick = given } or given --[[@as wits.Task]]
    local raw = new_word("WitsTask", name, values.checked(task,
        "tick exit wind_down stop_limit needs_target parameters state"))
    being_added[raw].state = to_declarations(task.state or {})
    raw.state, raw.state_count, raw.stop_limit = being_added[raw].state, #(task.state or {}), task.stop_limit or 0
    for _, hook in ipairs({ "tick", "wind_down" }) do
        raw[hook] = task[hook] and sim:callback("WitsTick", C.WITS_FAILURE, function(_, raw_call)
            return to_result(invoke(sim, task, task[hook], raw_call))
        end)
    end
    raw.exit = task.exit and sim:callback("WitsExit", nil, function(_, raw_call, reason)
        invoke(sim, task, task.exit, raw_call, Call.words[reason])
    end)
    return raw
end

---@param name string
---@param task wits.Task|fun(call: wits.Call): any
function Simulation:add_action(name, task)
    call("wits_add_action", self.handle, to_task(self, name, task, action_result), ffi.sizeof("WitsTask"))
end

---@param name string
---@param task wits.Task|fun(call: wits.Call): any
function Simulation:add_condition(name, task)
    call("wits_add_condition", self.handle, to_task(self, name, task, condition_result), ffi.sizeof("WitsTask"))
end

---@param use "input"|"targets"|"sense"|"predictor"|"generator"|"test"
---@param name string
---@param given wits.Function|fun(call: wits.Call): number?
function Simulation:add_function(use, name, given)
    local word = type(given) == "function" and { evaluate = given } or given --[[@as wits.Function]]
    local raw = new_word("WitsFunction", name, values.checked(word, "evaluate needs_target interval parameters"))
    raw.use, raw.interval = structs.constant("WitsUse", use), word.interval or 0
    raw.evaluate = word.evaluate and self:callback("WitsEvaluate", 0, function(_, raw_call)
        local result = invoke(self, word, word.evaluate, raw_call)
        local needs_number = use == "input" or use == "test"
        native.expect(type(result) == "number" or not needs_number, "'" .. name .. "' must return a number")
        return type(result) == "number" and result or 0
    end)
    call("wits_add_function", self.handle, raw, ffi.sizeof(raw))
end
