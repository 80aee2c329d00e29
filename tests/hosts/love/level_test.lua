-- Levels, saves and the recorder, through the Lua wrapper.

local wits = require("wits")
local support = require("support")
local load, run, raises, is_near = support.load, support.run, support.raises, support.is_near

local walker = [=["movement": {"speed": 4}, "behavior": {"move_to": [9.5, 1.5]}]=]
local gate = { points = { { 5, 0 }, { 5, 3 } }, radius = 0.6, height = 2 }

local function arrives(sim, kind, tags)
    local agent = sim:spawn(kind, { position = { 0.5, 1.5 }, tags = tags })
    run(sim, 60)
    local has_arrived, state = is_near(agent:position(), 9.5, 1.5), agent:state()
    agent:remove()
    return has_arrived, state.walk_failure
end

return function(test)
    test("doors, obstacles and links decide who gets across a navmesh", function()
        local maker, sim = wits.new(), wits.new()
        local corners = { { 0, 0 }, { 10, 0 }, { 10, 3 }, { 0, 3 } }
        maker:set_navmesh({ vertices = corners, polygons = { { 1, 2, 3, 4 } }, radius = 0.3, height = 2, climb = 0.3 })
        assert(sim:load_navmesh(maker:store_navmesh()) and not sim:load_navmesh("junk"))
        maker:destroy()
        assert(is_near(sim:find_floor({ 10.5, 1 }), 10, 1) and sim:find_floor({ 50, 1 }) == nil)

        local kind, door = load(sim, walker), sim:add_door(gate)
        sim:set_access(door, { only = { "guard" } })
        assert(arrives(sim, kind, { "guard" }) and select(2, arrives(sim, kind)) == "no_way")
        sim:remove_feature(door)
        sim:add_obstacle(gate)
        assert(not arrives(sim, kind))
        sim:set_cost(sim:add_link({ from = { 3, 1.5 }, to = { 7, 1.5 }, id = 4, one_way = true }), 2)
        assert(arrives(sim, kind))
        sim:set_link_access(4, { locked = true })
        assert(not arrives(sim, kind))
        sim:destroy()
    end)

    test("a path goes round costly cells, areas and walls", function()
        for _, spoil in ipairs({
            function(sim)
                local cells = {}
                for i = 1, 30 do
                    cells[i] = { walking = i == 16 }
                end
                sim:set_grid({ width = 10, height = 3, cells = cells })
            end,
            function(sim) sim:set_cell_cost(5, 1, 50) end,
            function(sim) sim:add_area({ points = { { 5.5, 1.5 } }, radius = 0.4, height = 1 }, 50) end,
            function(sim) sim:set_walls({ { from = { 5.5, 1.1 }, to = { 5.5, 1.9 } } }) end,
        }) do
            local sim = wits.new()
            sim:set_grid({ width = 10, height = 3 })
            spoil(sim)
            local agent = sim:spawn(load(sim, walker), { position = { 0.5, 1.5 } })
            run(sim, 3)
            assert(#agent:path() > 1 and #sim:level_lines() > 0)
            sim:destroy()
        end
    end)

    test("the game's own pathfinder leads an agent", function()
        local asked, looked_for_edges = 0, false
        local sim = wits.new({
            find_path = function(query)
                asked = asked + 1
                return { corners = { { 5, 8 }, query.to } }
            end,
            find_edges = function()
                looked_for_edges = true
                return { { from = { 0, -5 }, to = { 9, -5 } } }
            end,
            slide = function(_, to) return { to.x, to.y, 1 } end,
        })
        local agent = sim:spawn(load(sim, '"avoidance": {}, ' .. walker), { radius = 0.3 })
        run(sim, 10)
        assert(asked == 1 and looked_for_edges and agent:position().y > 2 and agent:position().z == 1)
        sim:set_path_revision(1)
        run(sim, 3)
        assert(asked == 2)
        sim:destroy()
    end)

    test("light and the game's own ways for sound decide what is noticed", function()
        local sim = wits.new({ find_sound_way = function(ray)
            return ray.to.x > 0 and { heard_from = { 1, 1 } } or nil
        end })
        local agent = sim:spawn(load(sim, '"sight": {"range": 20, "dark_range": 0.1}, "hearing": {"radius": 20}'), {})
        sim:add({ position = { 9, 0 } })
        sim:set_ambience(0)
        sim:emit_sound({ position = { 5, 0 }, tags = { "bang" } })
        sim:emit_sound({ position = { -5, 0 } })
        run(sim, 5)
        assert(#agent:tracks() == 0 and #agent:sounds() == 1 and agent:sounds()[1].tags[1] == "bang")
        sim:set_zones({ { low = { 8, -1, -1 }, high = { 10, 1, 1 }, light = 1 } })
        run(sim, 5)
        assert(#agent:tracks() == 1 and #agent:lines("sight") > 0)
        sim:destroy()
    end)

    test("a snapshot brings back the same state, and an agent moves to another simulation", function()
        local sim, other = wits.new(), wits.new()
        local agent = sim:spawn(load(sim, walker), { id = 7 })
        local snapshot, before = sim:snapshot(), sim:state_hash()
        run(sim, 5)
        local later, moved = sim:save(), agent:position()
        local kind = load(other, walker)
        local twin = assert(other:load_agent(agent:save(), { renamings = { { saved = 7, now = 8 } } }))
        local listed = other:list()[1]
        assert(listed.entity == twin and listed.host_id == 8 and listed.archetype == kind)
        assert(twin:position().x == moved.x and sim:state_hash() ~= before)
        sim:restore(snapshot)
        assert(sim:state_hash() == before and #before == 16)
        sim:free_snapshot(snapshot)
        raises("stale", sim.restore, sim, snapshot)
        assert(sim:load(later, { keeps_level = true }) and agent:position().x == moved.x)
        sim:destroy()
        other:destroy()
    end)

    test("an agent that is updated by itself can be paused", function()
        local sim = wits.new()
        local kind = load(sim, walker)
        local busy, paused = sim:spawn(kind, {}), sim:spawn(kind, {})
        sim:set_budgets({ paths = 100 })
        busy:set_detail(0.2)
        for _ = 1, 10 do
            sim:publish(0.1)
            busy:update(0.1)
            sim:move_bodies()
        end
        assert(busy:position().x > 2 and paused:position().x == 0 and sim:counters().ticks == 10)
        busy:stop()
        assert(sim:intents()[1].velocity.x == 0 and wits.version() >= 100)
        sim:destroy()
    end)

    test("a recording becomes a page", function()
        local sim = wits.new()
        local agent = sim:spawn(load(sim, walker), {})
        sim:start_recording({ title = "A short walk" })
        agent:follow("Ada")
        run(sim, 5)
        agent:unfollow()
        assert(#sim:recording() > 100 and sim:inspector_page():find("<html"))
        sim:stop_recording()
        raises("no recording", sim.recording, sim)
        sim:destroy()
    end)
end
