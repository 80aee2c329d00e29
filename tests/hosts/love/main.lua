-- Runs the tests. With WITS_PICTURE, it draws a game into that file instead.

--- Notes each C function that the wrapper calls from now on. It must come before `wits` is loaded.
local function watch_calls()
    local native, called = require("wits.native"), {}
    local library = native.C
    native.C = setmetatable({}, { __index = function(_, name)
        called[name] = true
        return library[name]
    end })
    return called
end

local function expect_whole_header(called)
    -- LuaJIT cannot be called back from the threads of a parallel-for, and wits_walk does all that
    -- wits_move_to does.
    called.wits_run_jobs, called.wits_move_to = true, true
    local count, missing = 0, {}
    for name in require("wits.generated").declarations:gmatch("(wits_[%l_]+)%(") do
        count = count + 1
        missing[#missing + 1] = not called[name] and name or nil
    end
    assert(count > 100 and #missing == 0, "no test reaches " .. table.concat(missing, ", "))
end

local function run_tests()
    local called = watch_calls()
    local count, failures = 0, 0
    local function test(name, body)
        local passed, message = xpcall(body, debug.traceback)
        count, failures = count + 1, failures + (passed and 0 or 1)
        print(passed and "ok: " .. name or "FAILED: " .. name .. "\n" .. message)
    end
    require("wrapper_test")(test)
    require("level_test")(test)
    require("faculties_test")(test)
    require("game_test")(test)
    test("the program in the manual salutes the thief", function()
        local printed = {}
        local function keep(word) printed[word] = true end
        local globals = setmetatable({ print = keep }, { __index = _G })
        setfenv(love.filesystem.load("manual.lua"), globals)()
        assert(printed["seen"] and printed["halt!"])
    end)
    test("the wrapper reaches every function of the C API", function() expect_whole_header(called) end)
    print(("%d of %d passed"):format(count - failures, count))
    return failures == 0 and 0 or 1
end

local function draw_picture(path)
    local game = require("game").new()
    for tick = 1, 200 do
        game:tick({ x = tick > 80 and tick < 150 and 1 or 0, y = tick <= 75 and 1 or 0 })
        if tick == 170 then
            game:throw_stone(280, 180)
        end
    end
    local canvas = love.graphics.newCanvas()
    canvas:renderTo(function() require("view").draw(game, false) end)
    local file = assert(io.open(path, "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
    return 0
end

function love.run()
    local picture = os.getenv("WITS_PICTURE")
    local status = picture and draw_picture(picture) or run_tests()
    return function() return status end
end
