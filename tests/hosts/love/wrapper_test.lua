-- The Lua wrapper, with no game.

local wits = require("wits")
local support = require("support")
local load, run, raises = support.load, support.run, support.raises

return function(test)
    test("values of every type come back from the blackboard", function()
        local sim = wits.new()
        local kind = load(sim, '"blackboard": {"n": 1, "b": true, "v": "vec3", "t": "tag", "e": "entity"}')
        local agent, cat = sim:spawn(kind, {}), sim:add({})
        for key, value in pairs({ n = 0.25, b = false, t = "red", e = cat }) do
            agent:set(key, value)
            assert(agent:get(key) == value, key)
        end
        agent:set("v", { 1, 2 })
        assert(agent:get("v").y == 2 and agent:get("v").z == 0)
        agent:set("e", nil)
        assert(agent:get("e") == nil)
        sim:destroy()
    end)

    test("an action in Lua gets its parameters, walks, and exits", function()
        local sim, exits = wits.new(), {}
        sim:add_condition("is_early", function(call) return call.now < 10 end)
        sim:add_action("go", {
            parameters = { { "to", { 0, 0 }, required = true }, { "pace", 1 } },
            tick = function(call) return call:move_to(call.parameters.to, { pace = call.parameters.pace }) end,
            exit = function(_, reason) exits[#exits + 1] = reason end,
        })
        local kind = load(sim, [=["movement": {"speed": 2},
            "behavior": {"reactive_sequence": ["is_early", {"sequence": [{"go": [3, 0]}, {"go": [3, 900]}]}]}]=])
        local agent = sim:spawn(kind, {})
        run(sim, 120)
        assert(table.concat(exits, " ") == "success interrupted", table.concat(exits, " "))
        assert(math.abs(agent:position().x - 3) < 0.1 and agent:position().y > 10)
        sim:destroy()
    end)

    test("events and tracks give the tables that the game holds, however many there are", function()
        local sim, cats = wits.new(), {}
        local agent = sim:spawn(load(sim, '"sight": {"range": 99}, "memory": {"tracks": 64}'), {})
        for i = 1, 40 do
            cats[sim:add({ position = { i, 0 }, tags = { "cat" } })] = i
        end
        sim:update(0.1)
        assert(#sim:events() == 40 and #agent:tracks() == 40)
        for _, event in ipairs(sim:events()) do
            assert(event.kind == "seen" and event.agent == agent and cats[event.subject] == event.position.x)
        end
        assert(sim:intents()[1].agent == agent)
        sim:destroy()
    end)

    test("callbacks go on working once the loop is compiled", function()
        local rays = 0
        local sim = wits.new({ is_blocked = function() rays = rays + 1 end })
        sim:spawn(load(sim, '"sight": {"range": 9, "interval": 0}'), {})
        sim:add({ position = { 3, 0 } })
        run(sim, 3000)
        assert(rays == 3000, rays)
        sim:destroy()
    end)

    test("a save brings back the same future", function()
        local sim = wits.new({ seed = 3 })
        local agent = sim:spawn(load(sim, '"movement": {"speed": 2}, "behavior": "wander"'), {})
        run(sim, 20)
        local save = sim:save()
        run(sim, 50)
        local first = agent:position()
        assert(sim:load(save))
        assert(agent:position().x ~= first.x)
        run(sim, 50)
        assert(agent:position().x == first.x and agent:position().y == first.y)
        sim:destroy()
    end)

    test("a failed load gives nil and why, and a mistake raises an error", function()
        local sim = wits.new()
        local kind, why = sim:load_archetype("a.json", '{"version": 1, "behavior": "wiat"}')
        assert(kind == nil and why:find("did you mean 'wait'", 1, true), why)
        assert(sim:load("no save") == nil)
        raises("no field 'postion'", sim.add, sim, { postion = { 0, 0 } })
        raises("no field 'is_blocke'", wits.new, { is_blocke = print })
        raises("no field 'postion'", sim.emit_sound, sim, { postion = { 0, 0 } })
        raises("no field '1'", sim.set_walls, sim, { { { 0, 0 }, { 5, 0 } } })
        raises("no field 'cellsize'", sim.set_grid, sim, { width = 2, height = 2, cellsize = 32 })
        raises("no field 'walk'", sim.set_cell, sim, 0, 0, { walk = true })
        raises("no field 'exti'", sim.add_action, sim, "a", { tick = print, exti = print })
        local thing = sim:add({})
        raises("a vector is", thing.move, thing, nil)
        thing:remove()
        raises("stale", thing.position, thing)
        sim:destroy()
        raises("destroyed", sim.update, sim, 0.1)
    end)

    test("a slip of the kind that Lua allows raises an error at the game's line", function()
        local sim = wits.new()
        local agent = sim:spawn(load(sim, '"blackboard": {"n": 1}'), {})
        for part, slip in pairs({
            ["for parameters and state"] = function() sim:add_action("a", { tick = print, state = { n = 0 } }) end,
            ["for tags"] = function() sim:add({ tags = { wolf = true } }) end,
            ["expected a list"] = function() sim:set_walls({ from = { 0, 0 }, to = { 1, 1 } }) end,
            ["needs a `position`"] = function() sim:leave_scent({}) end,
            ["`team` must be a whole number"] = function() sim:add({ team = -1 }) end,
            ["`radius` must be a number"] = function() sim:add({ radius = "large" }) end,
            ["from 0 to 1"] = function() sim:add({ color = { 255, 128, 0 } }) end,
            ["an argument of update is missing"] = function() sim:update() end,
            ["a vector is"] = function() agent:move(10, 20) end,
            ["no overlay 'sigth'"] = function() agent:lines("sigth") end,
            ["there is no grid"] = function() sim:set_cell(0, 0, {}) end,
            ["needs one for each cell"] = function() sim:set_grid({ width = 2, height = 2, cells = { {} } }) end,
            ["holds a number, and not a tag"] = function() agent:set("n", "many") end,
        }) do
            raises(part, slip)
            raises("wrapper_test.lua:", slip)
        end
        sim:destroy()
    end)

    test("a call expires, and so does an entity that a load has undone", function()
        local sim, kept = wits.new(), nil
        sim:add_condition("never", function() return "failure" end)
        sim:add_action("keep", function(call)
            kept = call
            call:emit("kept")
            raises("did you mean '@hostile'", call.find, call, "nearest_known", "@hostle")
        end)
        sim:spawn(load(sim, '"behavior": {"selector": ["never", "keep"]}'), { position = { 3, 4 } })
        run(sim, 1)
        assert(sim:events()[1].position.y == 4)
        raises("only while", kept.emit, kept, "late")

        local save, arrow = sim:save(), sim:add({})
        assert(sim:load(save) and not arrow:exists())
        local cow = sim:add({ id = 5 })
        assert(cow ~= arrow and not arrow:exists() and cow:exists() and sim:find(5) == cow)
        sim:destroy()
    end)

    test("a save has the names of the tags that only Lua has used", function()
        local sim = wits.new()
        sim:add({ tags = { "lingonberry" } })
        assert(sim:save():find("lingonberry"))
        sim:destroy()
    end)

    test("an event that nobody listens for is no error", function()
        local sim = wits.new()
        local agent = sim:spawn(load(sim, '"behavior": {"sequence": [{"happened": "go"}, {"emit": "gone"}]}'), {})
        assert(agent:send("stop") == nil and agent:send("go") == true)
        sim:update(0.1)
        assert(sim:events()[1].kind == "gone")
        sim:destroy()
    end)

    test("an exit that raises an error leaks no callback", function()
        for _ = 1, 600 do -- LuaJIT has room for about a thousand.
            local sim = wits.new()
            sim:add_action("sulk", { tick = function() return "running" end, exit = function() error() end })
            sim:spawn(load(sim, '"behavior": "sulk"'), {})
            sim:update(0.1)
            raises("a callback raised", sim.destroy, sim)
        end
    end)

    test("an error in a callback comes out of the update, and the next one works", function()
        local sim, ticks = wits.new(), 0
        sim:add_action("trip", function()
            ticks = ticks + 1
            assert(ticks > 1, "the first step")
        end)
        sim:spawn(load(sim, '"behavior": "trip"'), {})
        raises("the first step", sim.update, sim, 0.1)
        sim:update(0.1)
        assert(ticks == 2)
        sim:destroy()
    end)
end
