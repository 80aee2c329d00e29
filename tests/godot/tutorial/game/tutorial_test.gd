extends "../suite/test_case.gd"
## Plays the levels that the follower has saved, by the arrow keys.

var _agent: WitsAgent3D
var _player: Node3D


func start(path: String) -> void:
	get_tree().change_scene_to_file(path)
	await get_tree().scene_changed
	_agent = get_tree().current_scene.get_node("Guard/WitsAgent3D")
	_player = get_tree().current_scene.get_node("Player")


func hold(key: StringName, time: float) -> void:
	Input.action_press(key)
	await seconds(time)
	Input.action_release(key)


func press(key: StringName) -> void:
	var event := InputEventAction.new()
	event.action = key
	event.pressed = true
	get_tree().root.push_input(event)
	await frames(1)


func start_with_three_nodes() -> void:
	DirAccess.copy_absolute("res://first_level.tscn.txt", "user://first_level.tscn")
	await start("user://first_level.tscn")


func test_the_guard_sees_chases_searches_and_goes_back() -> void:
	await start_with_three_nodes()
	var events := events_of(_agent)
	await seconds(2)
	check(not events.has(&"suspicious"), "the wall hides the player")
	await hold(&"ui_right", 1.6)
	await hold(&"ui_down", 1.0)
	await within(4, "it chases", is_doing.bind(_agent, "chase"))
	check(events.find(&"suspicious") in range(events.find(&"seen")), "it was suspicious first")
	_player.position = Vector3(-18, 1, -18)
	await within(1, "it searches", is_doing.bind(_agent, "search"))
	var body := _agent.get_body()
	await within(
		8,
		"it is where the player was",
		func() -> bool: return body.position.distance_to(Vector3(8, 1, -4)) < 1.0
	)
	await within(
		15, "it is back", func() -> bool: return body.position.distance_to(Vector3(0, 1, 3)) < 0.3
	)


func test_the_guard_hears_footsteps_behind_it() -> void:
	await start_with_three_nodes()
	var events := events_of(_agent)
	_player.position = Vector3(-4, 1, 6.5)
	await seconds(1)
	await hold(&"ui_right", 1.0)
	await within(5, "it catches the player", func() -> bool: return events.has(&"caught"))
	check(events.find(&"heard") in range(events.find(&"seen")), "it heard first")


func test_the_guard_strikes_and_the_game_saves() -> void:
	await start("res://level.tscn")
	_player.position = Vector3(11, 1, -8)
	await within(5, "it chases", is_doing.bind(_agent, "chase"))
	await press(&"ui_accept")
	var place: Vector3 = _agent.get_body().position
	await within(6, "it strikes", is_doing.bind(_agent, "strike"))
	await seconds(0.2)
	check(_agent.get_body().get_node("MeshInstance3D").rotation.x < -0.3, "it swings")
	await within(0.5, "the action ends with the swing", is_doing.bind(_agent, "wait"))

	await start("res://level.tscn")
	await press(&"ui_cancel")
	check(
		is_doing(_agent, "chase") and _agent.get_body().position.distance_to(place) < 0.1,
		"it is in mid-chase again"
	)
