extends RefCounted
## Reads a patrol route from a node, and puts it on an agent's blackboard.

## The blackboard key that an agent's route goes to.
const KEY := &"route"
const MOST_POINTS := 16


## The global points of a path's curve, or the places of another node's children. A node with no
## such children is a route of one point.
static func points_of(route: Node) -> Array:
	var points := []
	if route is Path2D or route is Path3D:
		var curve: Resource = route.get(&"curve")
		for index: int in curve.get(&"point_count") if curve != null else 0:
			points.append(route.call(&"to_global", curve.call(&"get_point_position", index)))
		return points
	for child: Node in route.get_children():
		if child is Node2D or child is Node3D:
			points.append(child.get(&"global_position"))
	if points.is_empty() and (route is Node2D or route is Node3D):
		points.append(route.get(&"global_position"))
	return points


## What is wrong with an agent's route, or "". `route_keys` are those of its archetype.
static func find_problem(route: Node, route_keys: PackedStringArray) -> String:
	if not route_keys.has(KEY):
		return 'The route is unused, since the archetype has no "route": "route" in its blackboard.'
	var count := points_of(route).size()
	if count == 0 or count > MOST_POINTS:
		return "The route has %d points, and needs from 1 to %d." % [count, MOST_POINTS]
	return ""


## Fills those of the keys `route`, `post` and `post_facing` that the agent's archetype has. With
## no route, the post is its one point.
static func give_to(agent: WitsAgent, native: WitsNative, facts: Dictionary) -> void:
	var body := agent.get_body()
	var forward := agent._get_forward()
	var values := {post = body.get(&"global_position")}
	if body is Node3D:
		values.post_facing = (body as Node3D).global_basis * forward
	else:
		values.post_facing = (body as Node2D).global_transform.basis_xform(
			Vector2(forward.x, forward.y)
		)
	for key: String in values:
		if facts["keys"].has(key) and not agent._unwritten_values.has(key):
			native.set_value(agent._id, key, values[key])

	var has_route := is_instance_valid(agent.route) and agent.route.is_inside_tree()
	var problem := find_problem(agent.route, facts.route_keys) if has_route else ""
	agent._report_problem(problem)
	has_route = has_route and problem.is_empty()
	if facts.route_keys.has(KEY):
		native.set_value(agent._id, KEY, points_of(agent.route) if has_route else [values.post])
		note_route(agent._id, native, has_route)


## The key `has_route` is optional, so it does not matter if this fails.
static func note_route(id: int, native: WitsNative, has_route: bool) -> void:
	native.set_value(id, "has_route", has_route)
