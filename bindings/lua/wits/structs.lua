-- Lua tables to and from the structs of the C API. It reads their fields from the C declarations, so
-- a field that the API gains needs no code here.
--
-- A table's key is the field's name without "is_". A constant is the rest of its name in lower case,
-- such as "hostile" for WITS_ATTITUDE_HOSTILE. A pointer that is followed by a count is a list.

local ffi = require("ffi")
local generated = require("wits.generated")
local native = require("wits.native")
local values = require("wits.values")

local structs = {}

---@class wits.Field
---@field name string In C.
---@field key string In Lua.
---@field type string Without "const".
---@field is_array boolean
---@field is_flag boolean
---@field count string? The field that has a list's length.
---@field presence string? The field that says whether this one has a value.

--- The keys that do not follow from their fields' names.
local other_keys = { WitsBody = { host_id = "id" }, WitsSound = { reveals_maker = "reveals" } }

--- A field whose name starts with one of these is true or false, whatever its width.
local flag_verbs = { is = true, has = true, reveals = true }

local declarations = generated.declarations:gsub("/%*.-%*/", "")

---@param struct string
---@param body string Its declaration between the braces.
---@return wits.Field[]
local function parse_fields(struct, body)
    local fields = {}
    for c_type, names in body:gsub("const ", ""):gmatch("([%w_]+%*?)%s+([^;]+);") do
        for name, brackets in names:gmatch("(%l[%l_]*)(%[?)") do
            local previous = fields[#fields] or {}
            local field = {
                name = name,
                key = (other_keys[struct] or {})[name] or name:gsub("^is_", ""),
                type = c_type,
                is_array = brackets ~= "",
                is_flag = c_type == "WitsBool" or flag_verbs[name:match("^%l+")] == true,
            }
            if c_type == "size_t" and previous.type and previous.type:find("%*$") then
                previous.count = name
            elseif previous.name == "has_" .. name then
                field.presence = previous.name
                fields[#fields] = field
            elseif name ~= "reserved" then
                fields[#fields + 1] = field
            end
        end
    end
    return fields
end

---@type table<string, wits.Field[]>
local fields_of = {}
for struct, body in declarations:gmatch("typedef struct (%w+) {(.-)}") do
    fields_of[struct] = parse_fields(struct, body)
end

--- For each type of constant, the number of each word and the word of each number.
---@type table<string, table<string|integer, any>>
local constants_of = {}
for c_type, body in declarations:gmatch("typedef int32_t (%w+);%s*enum {(.-)}") do
    constants_of[c_type] = {}
    local prefix = c_type:gsub("(%l)(%u)", "%1_%2"):upper()
    for word, number in body:gmatch(prefix .. "_([%u_]+) =%s+(%d+)") do
        constants_of[c_type][word:lower()] = tonumber(number)
        constants_of[c_type][tonumber(number) or 0] = word:lower()
    end
end

--- The number of a word such as "hostile".
---@param c_type string
---@param word string
---@return integer
function structs.constant(c_type, word)
    local known = constants_of[c_type]
    return type(word) == "string" and known[word]
        or native.fail(("'%s' is none of %s"):format(tostring(word), table.concat(known, ", ", 0)))
end

---@param c_type string
---@param number integer
---@return string
function structs.word(c_type, number)
    return constants_of[c_type][number]
end

--- What a struct's pointers lead to, so that the collector keeps it for as long as the struct.
---@type table<any, any[]>
local pointed_to = setmetatable({}, { __mode = "k" })

---@type table<string, fun(value: any): any>
local writers = {
    WitsVec3 = values.to_vector,
    WitsEntity = values.to_entity,
    WitsTag = values.tag,
    WitsColor = values.to_color,
}

---@param c_type string
---@param value any
---@return any
local function to_c(c_type, value)
    if writers[c_type] then
        return writers[c_type](value)
    elseif constants_of[c_type] then
        return structs.constant(c_type, value)
    elseif fields_of[c_type] then
        return structs.write(c_type, value)
    end
    return value
end

--- A C array of a list's items.
---@param c_type string
---@param list any[]
---@return ffi.cdata*
function structs.write_list(c_type, list)
    local array = ffi.new(c_type .. "[?]", #values.list(list, "{first, second}")) --[[@as any]]
    for i, item in ipairs(list) do
        array[i - 1] = to_c(c_type, item)
    end
    return array
end

--- The FFI would wrap a negative number round, and its own complaint names no field.
---@param field wits.Field
---@param value any
local function check_number(field, value)
    local is_number = type(value) == "number" or type(value) == "cdata"
    if field.type:find("^uint") and not (is_number and value >= 0 and value % 1 == 0) then
        native.fail(("`%s` must be a whole number from 0 up"):format(field.key))
    elseif field.type:find("^%l") and not is_number then
        native.fail(("`%s` must be a number"):format(field.key))
    end
end

---@param raw any
---@param field wits.Field
---@param value any
local function write_field(raw, field, value)
    local item_type = field.type:match("^(.*)%*$")
    if item_type then
        local kept = item_type == "char" and value or structs.write_list(item_type, value)
        pointed_to[raw] = pointed_to[raw] or {}
        table.insert(pointed_to[raw], kept)
        raw[field.name] = kept
        if field.count then
            raw[field.count] = #value
        end
    elseif field.is_array then
        raw[field.name] = values.tags(value)
    elseif field.is_flag then
        raw[field.name] = value and 1 or 0
    else
        check_number(field, value)
        raw[field.name] = to_c(field.type, value)
    end
    if field.presence then
        raw[field.presence] = 1
    end
end

--- Writes the keys that are given, and raises an error for one that the struct lacks.
---@param struct string
---@param given table
---@param raw any? The struct to change, in place of a new one.
---@return any
function structs.write(struct, given, raw)
    local fields, keys = fields_of[struct], {}
    for i, field in ipairs(fields) do
        keys[i] = field.key
    end
    values.checked(given, table.concat(keys, " "))
    raw = raw or ffi.new(struct)
    for _, field in ipairs(fields) do
        if given[field.key] ~= nil then
            write_field(raw, field, given[field.key])
        end
    end
    return raw
end

---@type table<string, fun(sim: wits.Simulation, raw: any): any>
local readers = {
    WitsVec3 = function(_, raw) return values.from_vector(raw) end,
    WitsColor = function(_, raw) return values.from_color(raw) end,
    WitsEntity = function(sim, raw) return sim:entity_for(raw) end,
    WitsArchetype = function(sim, raw) return sim:archetype_for(raw) end,
    WitsTag = function(sim, raw) return raw ~= 0 and values.tag_name(sim, raw) or nil end,
    ["char*"] = function(_, raw) return ffi.string(raw) end,
}

---@param sim wits.Simulation
---@param raw any
---@param field wits.Field
---@return any
local function read_field(sim, raw, field)
    local value = raw[field.name]
    if field.presence and raw[field.presence] == 0 then
        return nil
    elseif field.is_array then
        return values.tag_names(sim, value)
    elseif field.is_flag then
        return value ~= 0
    end
    return structs.read(sim, field.type, value)
end

--- A null entity, an empty tag and a NaN come back as nil.
---@param sim wits.Simulation
---@param c_type string
---@param raw any
---@return any
function structs.read(sim, c_type, raw)
    if readers[c_type] then
        return readers[c_type](sim, raw)
    elseif constants_of[c_type] then
        return structs.word(c_type, raw)
    elseif not fields_of[c_type] then
        local number = tonumber(raw)
        return number == number and number or nil
    end
    local made = {}
    for _, field in ipairs(fields_of[c_type]) do
        made[field.key] = read_field(sim, raw, field)
    end
    return made
end

---@param kind string
---@param details wits.EventDetails?
---@return any event A WitsEvent.
function structs.event(kind, details)
    local event = structs.write("WitsEvent", values.checked(details or {}, "subject position value"))
    event.kind = values.tag(kind)
    return event
end

--- Calls a C function whose last arguments are a struct and its size, after those of `...`.
---@param struct string
---@param given table
---@param name string
function structs.give(struct, given, name, ...)
    local arguments = { ... }
    arguments[#arguments + 1] = structs.write(struct, given)
    arguments[#arguments + 1] = ffi.sizeof(struct)
    native.call(name, unpack(arguments))
end

--- The same for one that fills the struct.
---@param sim wits.Simulation
---@param struct string
---@param name string
---@return any
function structs.get(sim, struct, name, ...)
    local raw = ffi.new(struct)
    local arguments = { sim.handle, ... } ---@type any[]
    arguments[#arguments + 1] = raw
    arguments[#arguments + 1] = ffi.sizeof(struct)
    native.call(name, unpack(arguments))
    return structs.read(sim, struct, raw)
end

---@type table<string, wits.Buffer>
local buffers = {}

--- Calls a wits_read_ function, with the simulation and `...` before the array.
---@param sim wits.Simulation
---@param c_type string
---@param name string
---@return any[]
function structs.list(sim, c_type, name, ...)
    buffers[c_type] = buffers[c_type] or native.buffer(c_type)
    local function convert(item)
        return structs.read(sim, c_type, item)
    end
    return buffers[c_type]:read(convert, name, sim.handle, ...)
end

return structs
