-- Lua values to and from the small values of the C API.

local ffi = require("ffi")
local native = require("wits.native")
local C = native.C

--- A vector that wits gives has x, y and z. One that it takes may also be a list, with no z.
---@alias wits.Vector { x: number, y: number, z: number }|number[]

local values = {}

--- The name of each tag that Lua has used.
---@type table<integer, string>
local tag_names = {}

--- The same names in the order of their first use, so that a simulation can be told the new ones.
---@type string[]
values.used_names = {}

---@param name string|integer A number is a tag whose name is not known.
---@return integer
function values.tag(name)
    if type(name) == "number" then
        return name
    end
    local tag = C.wits_tag(native.expect(type(name) == "string" and name, "a tag or a kind must be a name"))
    if not tag_names[tag] and tag ~= 0 then
        table.insert(values.used_names, name)
    end
    tag_names[tag] = name --[[@as string]]
    return tag
end

---@param sim wits.Simulation
---@param tag integer
---@return string|integer name The hash itself if neither a file nor Lua has named it.
function values.tag_name(sim, tag)
    if not tag_names[tag] then
        local name = ffi.new("const char*[1]") --[[@as any]]
        native.call("wits_get_tag_name", sim.handle, tag, name)
        local text = ffi.string(name[0])
        if text == "" and tag ~= 0 then
            return tag
        end
        values.tag(text)
    end
    return tag_names[tag]
end

--- Raises an error unless `given` is a table whose keys are all among the words of `known`.
---@generic T
---@param given T
---@param known string
---@return T
function values.checked(given, known)
    if type(given) ~= "table" then
        native.fail("expected a table with any of " .. known)
    end
    for key in pairs(given) do
        if not (" " .. known .. " "):find(" " .. tostring(key) .. " ", 1, true) then
            native.fail(("there is no field '%s'; the fields are %s"):format(tostring(key), known))
        end
    end
    return given
end

--- Raises an error for a table with keys of its own, whose items a loop over a list would pass by.
---@generic T
---@param given T
---@param example string
---@return T
function values.list(given, example)
    for key in pairs(type(given) == "table" and given or { not_a_table = true }) do
        if type(key) ~= "number" then
            native.fail("expected a list, such as " .. example)
        end
    end
    return given
end

---@param names string[]?
---@return integer[]
function values.tags(names)
    native.expect(names == nil or type(names) == "table", "tags are a list of names")
    local tags = { 0, 0 } -- The FFI would repeat a lone item, and fills a longer list with zeros.
    for i, name in ipairs(values.list(names or {}, '{"wolf", "gray"} for tags')) do
        tags[i] = values.tag(name)
    end
    native.expect(#tags <= C.WITS_MAX_TAGS, "a thing has at most 16 tags")
    return tags
end

---@param sim wits.Simulation
---@param tags any A C array.
---@return (string|integer)[]
function values.tag_names(sim, tags)
    local names = {}
    for i = 0, C.WITS_MAX_TAGS - 1 do
        names[#names + 1] = tags[i] ~= 0 and values.tag_name(sim, tags[i]) or nil
    end
    return names
end

---@param entity wits.Entity|false|nil
---@return ffi.cdata*
function values.to_entity(entity)
    native.expect(not entity or type(entity) == "table" and entity.handle, "expected an entity")
    return entity and entity.handle or ffi.new("WitsEntity")
end

--- A color has red, green, blue and perhaps alpha, from 0 to 1.
---@param color number[]
---@return ffi.cdata*
function values.to_color(color)
    local function byte(share)
        native.expect(type(share) == "number" and share >= 0 and share <= 1, "a color's parts are from 0 to 1")
        return math.floor(255 * share + 0.5)
    end
    return ffi.new("WitsColor", byte(color[1]), byte(color[2]), byte(color[3]), byte(color[4] or 1))
end

---@param color any
---@return number[]
function values.from_color(color)
    return { color.red / 255, color.green / 255, color.blue / 255, color.alpha / 255 }
end

values.zero = { 0, 0 }

---@param vector wits.Vector
---@return ffi.cdata*
function values.to_vector(vector)
    local given = (type(vector) == "table" or type(vector) == "cdata") and vector or {} --[[@as any]]
    local x, y = given.x or given[1], given.y or given[2]
    native.expect(x and y, "a vector is {x, y}, {x, y, z}, or a table with those fields")
    return ffi.new("WitsVec3", x, y, given.z or given[3] or 0)
end

---@param vector any
---@return wits.Vector
function values.from_vector(vector)
    return { x = vector.x, y = vector.y, z = vector.z }
end

---@param value number|boolean|string|wits.Vector|wits.Entity
---@return ffi.cdata*
function values.to_value(value)
    local fields
    if type(value) == "number" then
        fields = { type = C.WITS_TYPE_NUMBER, number = value }
    elseif type(value) == "boolean" then
        fields = { type = C.WITS_TYPE_BOOL, number = value and 1 or 0 }
    elseif type(value) == "string" then
        fields = { type = C.WITS_TYPE_TAG, tag = values.tag(value) }
    elseif value == nil or value.handle then
        fields = { type = C.WITS_TYPE_ENTITY, entity = value and value.handle }
    else
        fields = { type = C.WITS_TYPE_VECTOR, vector = values.to_vector(value --[[@as wits.Vector]]) }
    end
    local made = ffi.new("WitsValue", fields)
    return made
end

---@param sim wits.Simulation
---@param value any
---@return any
function values.from_value(sim, value)
    if value.type == C.WITS_TYPE_BOOL then
        return value.number ~= 0
    elseif value.type == C.WITS_TYPE_VECTOR then
        return values.from_vector(value.vector)
    elseif value.type == C.WITS_TYPE_TAG then
        return values.tag_name(sim, value.tag)
    elseif value.type == C.WITS_TYPE_ENTITY then
        return sim:entity_for(value.entity)
    end
    return value.number
end

--- Each field is optional.
---@class wits.Body
---@field id integer? The game's own name for it, which ray casts are told.
---@field position wits.Vector?
---@field velocity wits.Vector?
---@field facing wits.Vector?
---@field radius number?
---@field height number?
---@field camouflage number?
---@field hum number?
---@field team integer?
---@field tags string[]?
---@field solid boolean?
---@field holder wits.Entity|false|nil False puts it down.
---@field color number[]?

---@class wits.Sound
---@field position wits.Vector?
---@field tags string[]?
---@field loudness number? It is 1 by default.
---@field maker wits.Entity?
---@field reveals boolean? Whether listeners learn who the maker is.
---@field team integer?

---@alias wits.EventDetails { subject: wits.Entity?, position: wits.Vector?, value: number? }

---@class wits.Line
---@field from wits.Vector
---@field to wits.Vector The same as `from` for a mark.
---@field color number[] Red, green, blue and alpha, from 0 to 1.

---@param line any
---@return wits.Line
function values.from_line(line)
    return {
        from = values.from_vector(line.from),
        to = values.from_vector(line.to),
        color = values.from_color(line),
    }
end

return values
