extends RefCounted
## Reads a patrol route from a node.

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
