extends "suite/test_case.gd"
## Plays a level of the demo by its keys.

const MANOR := "res://manor/manor.tscn"
const CELLAR := "res://cellar/cellar.tscn"

var game: Node
var player: Node


func start(level: String) -> void:
	get_tree().change_scene_to_file(level)
	await get_tree().scene_changed
	game = get_tree().current_scene
	player = game.player
	await frames(2)


func press(action: StringName) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await frames(1)


func guard(title: String) -> Node:
	return game.get_node("Guards/%sGuard" % title)


## The branch of its behavior that a guard is in.
func branch_of(body: Node) -> String:
	var tasks: PackedStringArray = body.agent.get_running_tasks()
	return tasks[1] if tasks.size() > 1 else ""


func comes_to(body: Node, branch: String, time: float) -> bool:
	return await within(
		time,
		"%s comes to '%s'" % [body.name, branch],
		func() -> bool: return branch_of(body) == branch
	)


func distance(node: Node, place: Variant) -> float:
	return node.global_position.distance_to(place)


func start_chase(level: String) -> Dictionary:
	await start(level)
	var chase := chase_in(level)
	for body: Node in game.get_node("Guards").get_children():
		if body != guard(chase.guard):
			body.free()
	return chase


## Runs away by the keys. It gives the guard's place and branch at each second.
func flee(chase: Dictionary) -> Array:
	var trail := []
	for second: int in 12:
		var keys: Array = chase.keys_to_flee
		var key: StringName = keys[second] if second < keys.size() else &"sneak"
		Input.action_press(key)
		await seconds(1)
		Input.action_release(key)
		trail.append([guard(chase.guard).position, branch_of(guard(chase.guard))])
	return trail


## For each level: the guard that chases, where it sees the player, and the length of a metre.
func chase_in(level: String) -> Dictionary:
	if level == MANOR:
		return {
			guard = "Gallery",
			seen = Vector3(0, 3.2, -6.3),
			keys_to_flee = [&"left", &"left", &"left", &"down", &"down", &"down", &"right"],
			metre = 1.0
		}
	return {
		guard = "North",
		seen = Vector2(540, 56),
		keys_to_flee = [&"down", &"down", &"right", &"right", &"right", &"down", &"left"],
		metre = 24.0
	}
