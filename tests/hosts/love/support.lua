-- What the wrapper's tests share.

local support = {}

function support.load(sim, members, path)
    return assert(sim:load_archetype(path or "a.json", '{"version": 1, ' .. members .. "}"))
end

function support.run(sim, ticks)
    for _ = 1, ticks do
        sim:update(0.1)
        sim:move_bodies()
    end
end

function support.raises(part, body, ...)
    local passed, message = pcall(body, ...)
    assert(not passed and tostring(message):find(part, 1, true), tostring(message))
end

function support.is_near(point, x, y)
    return math.abs(point.x - x) < 0.3 and math.abs(point.y - y) < 0.3
end

return support
