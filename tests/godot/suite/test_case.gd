extends Node
## What a test can use. The node itself is the test's scene.

var problems := PackedStringArray()
var expected_logs: Array[String] = []
var check_count := 0
var is_skipped := false


func check(holds: bool, what: String) -> bool:
	check_count += 1
	if not holds:
		problems.append(what)
	return holds


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	check(found == wanted, "%s is %s, and not %s" % [what, found, wanted])


## Each call allows, and requires, one error or warning that has this text in it.
func expect_log(text: String) -> void:
	expected_logs.append(text)


func frames(count: int) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func seconds(time: float) -> void:
	await frames(roundi(60.0 * time))


## Checks that `condition` comes to hold within a time.
func within(time: float, what: String, condition: Callable) -> bool:
	for _frame: int in roundi(60.0 * time):
		if condition.call():
			break
		await get_tree().process_frame
	return check(condition.call(), "not within %s s: %s" % [time, what])


## The kinds of an agent's events from now on, as they come.
func events_of(agent: WitsAgent) -> Array[StringName]:
	var kinds: Array[StringName] = []
	agent.connect(&"event_reported", func(...event: Array) -> void: kinds.append(event[0]))
	return kinds


func is_doing(agent: WitsAgent, task: String) -> bool:
	return Array(agent.get_running_tasks()).any(
		func(each: String) -> bool: return each.begins_with(task)
	)


func path_by_godot(from: Vector3, to: Vector3) -> PackedVector3Array:
	var map := get_viewport().world_3d.navigation_map
	await frames(4)
	return NavigationServer3D.map_get_path(map, from, to, true)
