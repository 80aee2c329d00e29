-- Loads wits_c, and calls it.

local ffi = require("ffi")
local generated = require("wits.generated")

ffi.cdef(generated.declarations)

--- WITS_LIBRARY if that is set. Otherwise the first that loads of: one beside the game, the one
--- that an installed game belongs to, and the system's.
---@return ffi.namespace*
local function load_library()
    local named = os.getenv("WITS_LIBRARY")
    if named then
        return ffi.load(named)
    end
    local file = ({ Windows = "wits_c.dll", OSX = "libwits_c.dylib" })[ffi.os] or "libwits_c.so"
    local game = love and love.filesystem.getSource() or "."
    local failures = {}
    for _, path in ipairs({ game .. "/" .. file, game .. "/" .. generated.to_library .. "/" .. file, "wits_c" }) do
        local loaded, library = pcall(ffi.load, path)
        if loaded then
            return library
        end
        failures[#failures + 1] = tostring(library)
    end
    error("wits: cannot load " .. file .. "; put it beside the game, or set WITS_LIBRARY to its path\n"
        .. table.concat(failures, "\n"))
end

local native = {}

---@type any
native.C = load_library()

--- Raises an error at the game's own line, which is the first on the stack that is not the wrapper's.
---@param message string
---@return any
function native.fail(message)
    local level, info = 2, debug.getinfo(2, "S")
    while info and (info.what == "C" or info.source:find("wits/%l+%.lua$")) do
        level = level + 1
        info = debug.getinfo(level, "S")
    end
    error("wits: " .. message, level)
end

--- The same unless a condition holds.
---@generic T
---@param condition T?
---@param message string
---@return T
function native.expect(condition, message)
    return condition or native.fail(message)
end

--- The first error that a callback raised during the present call.
---@type any
local raised = nil

--- Makes a C function from a Lua one. An error must not unwind through C++, so it waits for the
--- call that led to it, and the callback gives `fallback`.
---@param c_type string
---@param fallback any
---@param body function
---@return ffi.cb*
function native.callback(c_type, fallback, body)
    return ffi.cast(c_type, function(...)
        local earlier = raised
        raised = nil
        local ok, result = xpcall(body, debug.traceback, ...)
        raised = earlier or (not ok and (result or "wits: a callback raised an error")) or nil
        if ok then
            return result
        end
        return fallback
    end) --[[@as ffi.cb*]]
end

---@param name string
---@return integer status
function native.try(name, ...)
    local has_fitted, status = pcall(native.C[name], ...)
    if not has_fitted then
        native.fail(("an argument of %s is missing or has the wrong type (%s)")
            :format(name:sub(6), status:match("%((.*)%)") or status))
    end
    if raised then
        local message = raised
        raised = nil
        error(message, 0)
    end
    return status
end

-- LuaJIT allows a callback only from a C function that the interpreter has called.
jit.off(native.try)

---@return string
function native.last_error()
    return ffi.string(native.C.wits_last_error())
end

--- Raises the library's error.
---@param name string
function native.call(name, ...)
    if native.try(name, ...) ~= native.C.WITS_OK then
        native.fail(native.last_error())
    end
end

--- Calls a C function whose last argument gets one value, and gives that.
---@param c_type string
---@param name string
---@return any
function native.result(c_type, name, ...)
    local result = ffi.new(c_type .. "[1]") --[[@as any]]
    local arguments = { ... }
    arguments[#arguments + 1] = result
    native.call(name, unpack(arguments))
    return type(result[0]) == "cdata" and ffi.new(c_type, result[0]) or result[0]
end

--- The same for one that lends a text.
---@param name string
---@return string
function native.text(name, ...)
    return ffi.string(native.result("const char*", name, ...))
end

--- The same for one that lends bytes, with their length.
---@param name string
---@return string
function native.bytes(name, ...)
    local bytes = ffi.new("const void*[1]") --[[@as any]]
    local arguments = { ... }
    arguments[#arguments + 1] = bytes
    local length = native.result("size_t", name, unpack(arguments))
    return ffi.string(bytes[0], length)
end

--- Room for what a wits_read_ function gives. It grows, and is used again.
---@class wits.Buffer
---@field private c_type string
---@field private items any
---@field private capacity integer
local Buffer = {}
Buffer.__index = Buffer

---@param c_type string
---@return wits.Buffer
function native.buffer(c_type)
    return setmetatable({ c_type = c_type, items = ffi.new(c_type .. "[?]", 16), capacity = 16 }, Buffer)
end

--- Calls `name` with the arguments and then the room, and converts each item.
---@generic T
---@param convert fun(item: any): T
---@param name string
---@return T[]
function Buffer:read(convert, name, ...)
    local count = ffi.new("size_t[1]") --[[@as any]]
    local arguments = { ... }
    local room = #arguments
    repeat
        arguments[room + 1], arguments[room + 2] = self.items, ffi.sizeof(self.c_type)
        arguments[room + 3], arguments[room + 4] = self.capacity, count
        local status = native.try(name, unpack(arguments))
        if status == native.C.WITS_OVER_LIMIT and count[0] > self.capacity then
            self.capacity = 2 * tonumber(count[0])
            self.items = ffi.new(self.c_type .. "[?]", self.capacity)
        elseif status ~= native.C.WITS_OK then
            native.fail(native.last_error())
        end
    until status == native.C.WITS_OK
    local list = {}
    for i = 1, tonumber(count[0]) do
        list[i] = convert(self.items[i - 1])
    end
    return list
end

return native
