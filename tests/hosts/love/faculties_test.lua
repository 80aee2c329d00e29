-- Minds, senses, squads and the game's own words, through the Lua wrapper.

local wits = require("wits")
local support = require("support")
local load, run, raises, is_near = support.load, support.run, support.raises, support.is_near

local all_round = '"sight": {"range": 20, "field_of_view": 360}, "movement": {"speed": 3}, '

local function find_row(rows, kind)
    for _, row in ipairs(rows) do
        local found = row.kind == kind and row or find_row(row.children, kind)
        if found then
            return found
        end
    end
end

--- Spawns an agent whose whole behavior is to call `body` once, on its third tick.
local function act_once(sim, members, body, given)
    local ticks = 0
    sim:add_action("act", function(call)
        ticks = ticks + 1
        return ticks == 3 and body(call) and "running" or "running"
    end)
    return sim:spawn(load(sim, members .. '"behavior": "act"', "actor.json"), given or {})
end

return function(test)
    test("a mind learns what the game's action does to it", function()
        local sim = wits.new()
        sim:add_action("bite", function(call)
            call.agent:change_motive("hunger", call.agent:track(call.target).tags[1] == "plum" and -0.1 or 0)
        end)
        local kind = load(sim, all_round .. [=["motives": {"hunger": {"level": 0.9}}, "learning": {},
            "behavior": {"mind": {"behaviors": [{"name": "eat", "do": "bite"}]}}]=])
        local agent = sim:spawn(kind, {})
        local plum = sim:add({ position = { 2, 0 }, tags = { "plum" } })
        sim:add({ position = { 1, 0 }, tags = { "stone" } })
        agent:set_tracing(true)
        run(sim, 60)
        assert(agent:motive("hunger").level < 0.6 and agent:motives()[1].name == "hunger")
        agent:reflect()
        assert(agent:export_lessons():find("plum") and agent:lessons()[1].text:find("^eat"))
        assert(agent:explain():find("plum") and find_row(agent:explanation(), "choice").target == plum)
        assert(sim:schema():find('"bite"') and table.concat(sim:tag_names(), " "):find("hunger"))

        local pupil = sim:spawn(kind, {})
        pupil:learn_from(agent, 0.5)
        assert(pupil:appraise({ behavior = "eat", tags = { "plum" } }) > 0)
        raises("the agent has hunger", pupil.motive, pupil, "hungre")
        sim:destroy()
    end)

    test("the game runs trials of its own", function()
        local sim = wits.new()
        local agent = sim:spawn(load(sim, '"motives": {"pain": {}}, "learning": {}'), {})
        agent:set_motive_level("pain", 0.2)
        agent:set_motive_weight("pain", 3)
        agent:begin_trial({ behavior = "pat", tags = { "cat" } })
        agent:cancel_trial()
        agent:begin_trial({ behavior = "pat", tags = { "bee" } })
        agent:end_trial()
        run(sim, 20)
        agent:change_motive("pain", 0.5, agent:latest_trial())
        agent:change_motive("pain", 0.1, "elsewhere")
        local lesson = agent:lessons()[1]
        assert(#agent:lessons() == 1 and lesson.tags[1] == "bee" and math.abs(lesson.change - 0.5) < 0.01)
        assert(agent:motive("pain").weight == 3)
        sim:destroy()
    end)

    test("an action keeps its own state through a save, and winds down", function()
        local sim, counts = wits.new(), {}
        sim:add_action("count", {
            state = { { "ticks", 0 }, { "who" } },
            tick = function(call)
                call.state.ticks, call.state.who = call.state.ticks + 1, call.agent
                return "running"
            end,
            wind_down = function(call) counts[#counts + 1] = call.state.who == call.agent and call.state.ticks end,
        })
        sim:spawn(load(sim, '"behavior": {"reactive_selector": [{"if": "now > 0.55"}, "count"]}'), {})
        run(sim, 3)
        local save = sim:save()
        run(sim, 5)
        assert(sim:load(save))
        run(sim, 5)
        assert(table.concat(counts, " ") == "5 5", table.concat(counts, " "))
        sim:destroy()
    end)

    test("an agent feels, is told, and deals with what it has noticed", function()
        local sim = wits.new()
        local wolf = sim:add({ position = { 30, 0 }, velocity = { 1, 0 }, team = 2, tags = { "wolf" } })
        sim:set_attitude(1, 2, "hostile", true)
        assert(sim:attitude(1, 2) == "hostile" and sim:attitude(2, 1) == "neutral")
        local members = all_round .. '"stimuli": {}, "hearing": {"radius": 9}, "awareness": {}, "feelings": [], '
        local agent = act_once(sim, members, function(call)
            assert(call:find("nearest_known", "@hostile").entity == wolf and not call:find("nearest_visible"))
            call:set_relevance(wolf, 2)
            call:mark_searched(wolf)
            call:mark_answered()
            call:mark_investigated()
        end, { team = 1 })
        agent:set_feeling({ emotion = "negative", tag = "wolf" })
        agent:tell(wolf)
        agent:damage(5)
        agent:touch(wolf)
        agent:feel({ kind = "cold" })
        sim:emit_sound({ position = { 1, 0 } })
        run(sim, 3)
        local track = agent:track(wolf)
        assert(track.searched and track.emotion == "negative" and agent:foci()[1].alertness == "alert")
        assert(#agent:stimuli() == 3 and agent:stimuli()[1].answered and agent:sounds()[1].investigated)
        assert(agent:predict(wolf, 2).x > 31)
        raises("is none of neutral, ally, hostile", sim.set_attitude, sim, 1, 2, "foe")
        sim:destroy()
    end)

    test("probes notice a theft, unless it is expected", function()
        local sim = wits.new()
        sim:add_action("shrug", function(call)
            for _, change in ipairs(call.agent:changes()) do
                call:mark_explained(change.object)
            end
        end)
        local agent = sim:spawn(load(sim, all_round .. [=["probes": {"radius": 8, "remembers": ["vase"]},
            "behavior": "shrug"]=]), {})
        local own = sim:add({ position = { 2, 0 }, tags = { "vase" } })
        local stolen = sim:add({ position = { 2, 2 }, tags = { "vase" } })
        run(sim, 30)
        assert(#agent:probes() == 1 and #agent:objects() == 2)
        agent:expect_change(own)
        own:remove()
        stolen:remove()
        run(sim, 30)
        local changes = agent:changes()
        assert(#changes == 1 and changes[1].kind == "removed" and changes[1].object == stolen and changes[1].explained)
        sim:destroy()
    end)

    test("an action claims, signals, spawns and removes", function()
        local sim, members = wits.new(), all_round .. '"coordination": {}, "radio": {}, "talk": {"range": 9}, '
        local kind = load(sim, members .. '"hearing": {"radius": 9}')
        local friend, crate = sim:spawn(kind, { position = { 2, 0 }, team = 1 }), sim:add({ position = { 0, 3 } })
        local agent = act_once(sim, members, function(call)
            assert(call:is_free({ name = "cook" }) and call:claim({ name = "cook" }) == "asked")
            call:claim({ thing = crate })
            call:release({ thing = crate })
            call:send(friend, "hello", { value = call:take_message("order").value })
            call:broadcast(5, "all")
            call:radio("far")
            call:radio_report(crate)
            call:talk_to(friend)
            call:make_sound({ tags = { "cough" } })
            call:emit("done", { value = call:random() })
            call:give_reason("it is busy")
            call:request_spawn(kind, { id = 9 })
            call:request_removal(crate)
        end, { team = 1 })
        agent:set_tracing(true)
        agent:send("order", { value = 4 })
        run(sim, 3)
        assert(sim:events()[1].kind == "done" and agent:explain():find("it is busy"))
        run(sim, 10)
        local messages = friend:messages()
        assert(#messages == 3 and messages[1].value == 4 and messages[1].sender == agent)
        assert(#agent:claims() == 1 and agent:claims()[1].status == "held" and #friend:sounds() == 1)
        assert(sim:counters().agents == 3 and #sim:list() == 3)
        sim:destroy()
    end)

    test("an action pursues, steers, looks and asks the level", function()
        local sim = wits.new()
        sim:set_grid({ width = 20, height = 20 })
        sim:set_cell(5, 1, { walking = true, sight = true })
        local prey = sim:add({ position = { 1.5, 9.5 } })
        act_once(sim, all_round .. '"tactics": {}, ', function(call)
            assert(call:check_line(call.position, { 9.5, 1.5 }) == false and call:measure_walk({ 9.5, 1.5 }) > 8)
            assert(call:pursue(prey) == "running" and call:pursue(nil) == "failure")
            call:steer({ 0, -1 })
            call:face({ 0, 1 })
            call:look_at({ 0, 9 })
        end, { position = { 1.5, 1.5 } })
        run(sim, 3)
        local intent = sim:intents()[1]
        assert(intent.velocity.y < 0 and intent.facing.y > 0 and intent.gaze.y > 0 and intent.link == nil)
        sim:destroy()
    end)

    test("squads, stations and requests reach the game", function()
        local sim = wits.new()
        assert(sim:load_stations("s.json", '{"version": 1, "stations": [{"tags": ["bed"], "offers": '
            .. '[{"behavior": "nap", "changes": {"fatigue": -0.5}}]}]}'))
        sim:add({ position = { 3, 0 }, tags = { "bed" } })
        local kind = load(sim, all_round .. [=["coordination": {}, "actions": {}, "squad": {},
            "motives": {"fatigue": {"level": 0.6}},
            "behavior": {"sequence": [{"perform": "yawn"}, {"mind": {"stations": "use_station"}}]}]=])
        local first, second = sim:spawn(kind, { team = 1 }), sim:spawn(kind, { team = 1 })
        first:join_squad("red")
        second:join_squad("red")
        second:lead_squad()
        run(sim, 2)
        assert(#first:squad() == 2 and first:state().leader == second and first:state().squad == "red")
        local request = sim:requests()[1]
        assert(request.agent == first and request.name == "yawn" and request.stage == "running")
        first:finish(request.id)
        first:leave_squad()
        run(sim, 40)
        assert(first:motive("fatigue").level < 0.2 and second:motive("fatigue").level > 0.5 and #second:squad() == 1)
        sim:destroy()
    end)

    test("the game's own senses, targets, inputs and predictors work in a file", function()
        local sim = wits.new()
        sim:add_function("sense", "tremor", function(call)
            for _, entity in ipairs(call:nearby(10)) do
                call:detect(entity)
                call:report_clue(entity:position())
            end
        end)
        sim:add_function("targets", "felt", function(call)
            for _, track in ipairs(call.agent:tracks()) do
                call:offer_target(track.entity)
            end
        end)
        sim:add_function("input", "height", { needs_target = true, evaluate = function(call)
            return call.agent:track(call.target).position.y / 10
        end })
        sim:add_function("predictor", "home", function(call)
            call:offer_point({ 7, 7 })
            return 2
        end)
        local agent = sim:spawn(load(sim, [=["senses": ["tremor"], "movement": {"speed": 3},
            "prediction": {"predictor": "home"}, "behavior": {"choose": [
            {"name": "go", "for_each": "felt", "consider": ["height"], "do": "move_to_target"}]}]=]), {})
        local low = sim:add({ position = { 3, 1 } })
        sim:add({ position = { -3, 4 } })
        run(sim, 40)
        local point, deviation = agent:predict(low)
        assert(is_near(agent:position(), -3, 4) and point.x == 7 and deviation == 2)
        sim:destroy()
    end)

    test("a position query takes marked spots and the game's own parts", function()
        local sim = wits.new()
        sim:set_grid({ width = 20, height = 20 })
        sim:set_spots({ { position = { 4.5, 9.5 }, tags = { "post" } } })
        sim:add_function("generator", "corner", function(call) call:offer_point({ 9.5, 2.5 }) end)
        sim:add_function("test", "north", function(call) return call.point.y / 10 end)
        local agent = sim:spawn(load(sim, [=["movement": {"speed": 3}, "tactics": {}, "behavior": {"move_to_best": {
            "from": ["corner", {"marked": {"tag": "post", "radius": 20}}], "consider": ["north"]}}]=]),
            { position = { 1.5, 1.5 } })
        agent:set_tracing(true)
        run(sim, 3)
        assert(is_near(agent:state().chosen_spot, 4.5, 9.5) and find_row(agent:explanation(), "query").value == 2)
        sim:destroy()
    end)

    test("an agent follows a scent, and believes where a lost target is", function()
        local sim = wits.new()
        sim:set_grid({ width = 40, height = 9 })
        local agent = sim:spawn(load(sim, [=["sight": {"range": 5}, "movement": {"speed": 3}, "belief": {"speed": 2},
            "senses": [{"smell": {"radius": 4}}], "blackboard": {"round": "route"},
            "behavior": {"follow_clues": "smell"}]=]), { position = { 1.5, 1.5 } })
        local fox = sim:add({ position = { 5.5, 1.5 } })
        agent:set_route("round", { { 1, 1 } })
        run(sim, 3)
        fox:move({ 39, 1.5 })
        fox:change({ color = { 1, 0, 0 } })
        sim:leave_scent({ position = { 1.5, 4.5 } })
        run(sim, 20)
        assert(is_near(agent:position(), 1.5, 4.5) and #agent:belief() > 0 and agent:state().belief_subject == fox)
        assert(fox:body().color[1] == 1 and fox:body().color[2] == 0)
        sim:destroy()
    end)
end
