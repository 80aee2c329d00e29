extends "test_case.gd"
## A body with no rotation faces -Z, or +X in 2D.

const Stage := preload("stage.gd")

const WALL := [Vector3(0, 1.5, -4), Vector3(8, 3, 0.5)]


func watcher() -> WitsArchetype:
	return Stage.archetype("watcher", '"sight": {"range": 20}, "hearing": {"radius": 10}')


func test_a_wall_blocks_sight_unless_the_mask_leaves_it_out() -> void:
	var world := Stage.level(self, [WALL])
	var guard := Stage.guard(self, Vector3.ZERO, {archetype = watcher()})
	var player := Stage.player(self, Vector3(0, 0, -8))
	await seconds(1)
	check_equal(guard.get_nearest_visible(), null, "what it sees through a wall")
	world.sight_mask = 2
	await frames(3)
	check_equal(guard.get_nearest_visible("player"), player, "what it sees with another mask")


func test_characters_block_no_sight_but_props_do() -> void:
	Stage.level(self)
	var guard := Stage.guard(self, Vector3.ZERO, {archetype = watcher()})
	Stage.guard(self, Vector3(0, 0, -1.1), {archetype = watcher()})
	var player := Stage.player(self, Vector3(0, 0, -8))
	await frames(3)
	check_equal(guard.get_nearest_visible("player"), player, "what it sees past another guard")
	var crate := Stage.box(self, Vector3(0, 1.5, -5), Vector3(3, 3, 1))
	crate.add_to_group(&"crate")
	crate.add_child(WitsPerceivable3D.new())
	await frames(3)
	check_equal(guard.get_nearest_visible("player"), null, "what it sees past a crate")
	check_equal(guard.get_nearest_visible("crate"), crate, "the crate that it sees")


func test_a_player_who_ducks_is_hidden_by_low_cover() -> void:
	Stage.level(self, [[Vector3(0, 0.65, -7), Vector3(6, 1.3, 0.5)]])
	var guard := Stage.guard(self, Vector3.ZERO, {archetype = watcher()})
	var player := Stage.player(self, Vector3(0, 0, -8))
	var seen := []
	guard.seen.connect(func(body: Node) -> void: seen.append(body))
	guard.lost.connect(func(body: Node) -> void: seen.erase(body))
	await frames(3)
	check_equal(seen, [player], "what it sees")
	var collision: CollisionShape3D = player.get_child(0)
	collision.shape.height = 1.0
	collision.position.y = -0.5
	await frames(3)
	check_equal(seen, [], "what it sees of one who ducks")


func test_groups_are_tags_whenever_they_change() -> void:
	Stage.level(self)
	var guard := Stage.guard(self, Vector3.ZERO)
	var player := Stage.player(self, Vector3(0, 0, -8))
	player.remove_from_group(&"player")
	for index: int in 20:
		player.add_to_group("a_group_%d" % index)
	await seconds(2)
	check(guard.get_tracks().is_empty(), "the stock guard notices only players")
	player.add_to_group(&"player")
	await within(
		2, "it sees the new player", func() -> bool: return guard.get_nearest_visible() == player
	)
	player.remove_from_group(&"player")
	await within(
		1, "it loses the player", func() -> bool: return guard.get_nearest_visible() == null
	)


func test_footsteps_are_heard_unless_the_player_sneaks() -> void:
	Stage.level(self)
	var guard := Stage.guard(self, Vector3.ZERO, {archetype = watcher()})
	var player := Stage.player(self, Vector3(-2, 0, 3))
	var heard := []
	guard.heard.connect(
		func(_position: Vector3, tags: PackedStringArray) -> void: heard.append(tags)
	)
	for loudness: float in [0.0, 0.5]:
		player.get_node("Perceivable").footstep_loudness = loudness
		for _frame: int in 60:
			player.position.x += 0.03
			await frames(1)
		check_equal(
			heard.has(PackedStringArray(["footstep"])), loudness > 0.0, "hearing at %s" % loudness
		)


func test_a_sound_follows_its_audio_player() -> void:
	Stage.level(self)
	var guard := Stage.guard(self, Vector3.ZERO, {archetype = watcher()})
	var audio: AudioStreamPlayer3D = Stage.add(
		self, AudioStreamPlayer3D.new(), {
			stream = AudioStreamGenerator.new(), position = Vector3(3, 1, 3)
		}
	)
	Stage.add(audio, WitsSound3D.new()).add_to_group(&"bell")
	var heard := []
	guard.heard.connect(func(...sound: Array) -> void: heard.append(sound))
	await frames(5)
	audio.play()
	await frames(10)
	check_equal(heard, [[Vector3(3, 1, 3), PackedStringArray(["bell"])]], "what it heard")
	audio.stop()
	OS.delay_msec(100)  # The audio thread lets go of the playback.


func test_teams_light_and_damage_reach_the_agent() -> void:
	var world := Stage.level(self)
	world.hostile_teams = [Vector2i(1, 2)]
	world.light_at = func(point: Vector3) -> float: return 0.0 if point.x > 0.0 else 1.0
	var kind := Stage.archetype("owl", '"sight": {"range": 20, "dark_range": 0.1}, "stimuli": {}')
	var guard := Stage.guard(self, Vector3.ZERO, {archetype = kind, team = 1})
	var player := Stage.player(self, Vector3(1, 0, -8))
	player.get_node("Perceivable").team = 2
	var events := events_of(guard)
	guard.damage(5.0, player)
	await frames(3)
	check_equal(events, [&"damaged"], "its events in the dark")
	player.position.x = -1
	await frames(3)
	check_equal(guard.get_nearest_visible("@hostile"), player, "the enemy in the light")
	check_equal(guard.get_nearest_visible("@ally"), null, "its ally")


func test_the_stock_guard_hunts_in_pixels_as_in_metres() -> void:
	Stage.tiles(self, [
		"##############",
		"#............#",
		"#............#",
		"#######.######",
		"#............#",
		"#............#",
		"##############",
	])
	add_child(WitsWorld2D.new())
	var guard := Stage.guard_2d(self, Vector2(64, 64))
	var player := Stage.player_2d(self, Vector2(64, 160))
	var events := events_of(guard)
	await seconds(2)
	check(not events.has(&"seen"), "it does not see through tiles")
	guard.get_world().emit_sound(player.position, ["crash"], 3.0)
	await within(
		15, "it comes round and catches the player", func() -> bool: return events.has(&"caught")
	)
	check(events.find(&"heard") < events.find(&"seen"), "it heard first")
	check(guard.get_body().position.distance_to(player.position) < 30.0, "it is at the player")


func test_a_camera_keeps_a_player_in_sight_who_circles_it() -> void:
	Stage.level(self)
	var kind := Stage.archetype("camera", """
		"sight": {"range": 15, "field_of_view": 60}, "behavior": {"watch": "player"}""")
	var camera := Stage.add(self, Node3D.new(), {position = Vector3(0, 2.5, 0)})
	var events := events_of(Stage.add(camera, WitsAgent3D.new(), {archetype = kind}))
	var player := Stage.player(self, Vector3(0, 0, -8))
	for _frame: int in 600:
		player.position = player.position.rotated(Vector3.UP, 0.01)
		await frames(1)
	check_equal(events, [&"seen"], "its events")


func test_what_a_script_tells_an_agent_reaches_it() -> void:
	var world := Stage.level(self)
	var kind := Stage.archetype("hound", """
		"sight": {"range": 20}, "awareness": {"rise_time": 3}, "stimuli": {}, "squad": {},
		"senses": [{"smell": {"radius": 3}}], "motives": {"fear": {}},
		"behavior": {"parallel": [
			{"force_success": {"sequence": [{"happened": "whistle"}, {"emit": "obeys"}]}},
			{"force_success": {"sequence": [{"has_clue": "smell"}, {"emit": "sniffs"}]}},
			{"force_success": {"sequence": [{"if": "squad_size == 2"}, {"emit": "runs_with"}]}}
		]}""")
	var hound := Stage.guard(self, Vector3.ZERO, {archetype = kind, team = 1})
	var mate := Stage.guard(self, Vector3(0, 0, 9), {archetype = kind, team = 1})
	var player := Stage.player(self, Vector3(0, 0, -10))
	mate.join_squad(&"other")
	await seconds(0.3)
	var events := events_of(hound)
	await frames(3)
	check_equal(events, [], "its events before it is told anything")
	var awareness := hound.get_awareness(player)
	check(awareness > 0.0 and awareness < 1.0, "its awareness is %s" % awareness)

	hound.send_event(&"whistle")
	hound.touch(player)
	hound.change_motive(&"fear", 0.5)
	hound.join_squad(&"other")
	world.leave_scent(Vector3(1, 0, 0), ["fox"])
	await seconds(1)
	for event: StringName in [&"obeys", &"touched", &"sniffs", &"runs_with"]:
		check(events.has(event), "it reports %s" % event)
	check_equal(hound.get_motive(&"fear"), 0.5, "its fear")


func test_an_expected_change_raises_no_alarm() -> void:
	Stage.level(self)
	var members := '"sight": {"range": 20}, "probes": {"radius": 10, "remembers": ["vase"]}'
	var properties := {archetype = Stage.archetype("keeper", members)}
	var keepers := [-1, 1].map(
		func(x: int) -> WitsAgent: return Stage.guard(self, Vector3(x, 0, 0), properties)
	)
	var vase := Stage.box(self, Vector3(0, 0.25, -5), Vector3.ONE / 2)
	vase.add_to_group(&"vase")
	vase.add_child(WitsPerceivable3D.new())
	var events := keepers.map(events_of)
	await seconds(3)
	keepers[0].expect_change(vase)
	vase.queue_free()
	await seconds(3)
	check(not events[0].has(&"removed"), "the one who expects it is calm")
	check(events[1].has(&"removed"), "the other notices")
