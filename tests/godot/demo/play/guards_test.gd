extends "../demo_case.gd"


func test_guards_walk_their_rounds_in_peace() -> void:
	for level: String in [MANOR, CELLAR]:
		await start(level)
		var unvisited := []
		var events := []
		for body: Node in game.get_node("Guards").get_children():
			events.append(events_of(body.agent))
			for index: int in body.route.curve.point_count:
				unvisited.append([body, body.route.curve.get_point_position(index)])
		var margin: float = 0.5 * chase_in(level).metre
		for _frame: int in 60 * 60:
			await frames(1)
			unvisited = unvisited.filter(
				func(each: Array) -> bool: return distance(each[0], each[1]) > margin
			)
		check_equal(unvisited, [], "what nobody has visited")
		for kinds: Array in events:
			check_equal(
				kinds.filter(func(kind: StringName) -> bool: return kind != &"arrived"),
				[],
				"the other events"
			)


func test_a_guard_hears_a_stone_and_goes_to_look() -> void:
	var throws := {
		MANOR: ["Hall", Vector3(-12, 0, 3.2), Vector3(0, -PI / 2, 0)],
		CELLAR: ["North", Vector2(64, 80), 0.0],
	}
	for level: String in throws:
		await start(level)
		var home: Variant = player.position
		player.position = throws[level][1]
		player.rotation = throws[level][2]
		await press(&"throw")
		player.position = home
		var listener := guard(throws[level][0])
		await comes_to(listener, "listen", 1)
		var spot: Variant = player.get_node("Stone").global_position
		await within(
			15,
			"it is at the stone",
			func() -> bool: return distance(listener, spot) < 2.5 * chase_in(level).metre
		)
		await comes_to(listener, "rounds", 10)


func test_a_guard_notices_that_a_treasure_is_gone() -> void:
	var thefts := {MANOR: ["Gallery", "Gem"], CELLAR: ["North", "Coin"]}
	for level: String in thefts:
		await start(level)
		var keeper := guard(thefts[level][0])
		var treasure := game.get_node("Treasure/" + thefts[level][1])
		var changes := []
		keeper.agent.noticed_change.connect(
			func(kind: StringName, _body: Node, at: Variant) -> void: changes.append([kind, at])
		)
		await seconds(12 if level == MANOR else 18)
		var home: Variant = player.position
		player.position = treasure.position
		await press(&"take")
		player.position = home
		check(not treasure.visible, "it is taken")
		if await comes_to(keeper, "inspect", 45):
			var metre: float = chase_in(level).metre
			check_equal(changes[0][0], &"removed", "what it noticed")
			check(distance(treasure, changes[0][1]) < metre, "it knows where")
			var is_there := func() -> bool: return distance(keeper, treasure.position) < 3.0 * metre
			await within(10, "it goes there", is_there)


func test_a_guard_that_is_hit_takes_cover() -> void:
	var throws := {
		MANOR: ["Hall", Vector3(0, 0, 6.5), Vector3.ZERO], CELLAR: ["North", Vector2(120, 0), PI]
	}
	for level: String in throws:
		await start(level)
		var victim := guard(throws[level][0])
		player.position = victim.position + throws[level][1]
		player.rotation = throws[level][2]
		await press(&"throw")
		await comes_to(victim, "cover", 0.5)
		await within(4.5, "it is out of the player's sight", is_hidden.bind(victim))


## By a ray of Godot's own, from the player's eyes to the top of the guard.
func is_hidden(body: Node) -> bool:
	var hit: Dictionary
	if body is Node3D:
		var top := 0.9 if body.agent.is_crouching() else 1.7
		var query := PhysicsRayQueryParameters3D.create(
			player.position + Vector3.UP * 1.6, body.position + Vector3.UP * top
		)
		hit = body.get_world_3d().direct_space_state.intersect_ray(query)
	else:
		hit = body.get_world_2d().direct_space_state.intersect_ray(
			PhysicsRayQueryParameters2D.create(player.position, body.position)
		)
	return not hit.is_empty() and hit.collider != body


func test_a_guard_arrests_a_player_who_stands_still() -> void:
	for level: String in [MANOR, CELLAR]:
		await start(level)
		var chase := chase_in(level)
		player.position = chase.seen
		await comes_to(guard(chase.guard), "pursue", 3)
		await within(6, "the game ends", func() -> bool: return game.is_over)


func test_a_guard_comes_upstairs_for_a_noise() -> void:
	await start(MANOR)
	guard("Gallery").free()
	game.world.emit_sound(Vector3(8, 3.3, -8), ["crash"], 5.0)
	await within(
		25,
		"it is upstairs",
		func() -> bool: return distance(guard("Hall"), Vector3(8, 3.2, -8)) < 3.0
	)


func test_the_player_can_walk_upstairs_and_win() -> void:
	await start(MANOR)
	for body: Node in game.get_node("Guards").get_children():
		body.free()
	player.position.x = -13.2
	Input.action_press(&"up")
	await seconds(3.2)
	Input.action_release(&"up")
	check(player.position.y > 3.1, "the player is on the gallery")
	for place: Node in game.get_node("Treasure").get_children() + [game.get_node("Exit")]:
		check(not game.is_over, "the game goes on")
		player.position = place.position
		await press(&"take")
	check(game.is_over, "the game is won")


func test_the_levels_can_be_changed_and_restarted_in_mid_chase() -> void:
	await start(MANOR)
	for key: StringName in [&"other_level", &"restart", &"other_level"]:
		var chase := chase_in(game.scene_file_path)
		player.position = chase.seen
		await press(&"overlays")
		await comes_to(guard(chase.guard), "pursue", 3)
		await press(key)
		await frames(2)
		game = get_tree().current_scene
		player = game.player
	check_equal(game.scene_file_path, MANOR, "the level")


## resume/ goes on from these saves in a new process, and must do what this one notes down.
func test_a_guard_searches_after_a_save_in_mid_chase() -> void:
	for level: String in [MANOR, CELLAR]:
		var chase := await start_chase(level)
		player.position = chase.seen
		await comes_to(guard(chase.guard), "pursue", 3)
		await press(&"quick_save")
		var trail := await flee(chase)
		check(
			trail.any(func(step: Array) -> bool: return step[1] == "search"),
			"it searches: %s" % [trail]
		)
		check(
			trail[-1][0].distance_to(player.position) < trail[0][0].distance_to(player.position),
			"it keeps on the trail"
		)
		FileAccess.open("user://%s.trail" % game.name, FileAccess.WRITE).store_var(trail)
