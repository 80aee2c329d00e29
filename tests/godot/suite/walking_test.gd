extends "test_case.gd"

const Stage := preload("stage.gd")


func send(agent: WitsAgent, goal: Variant, time: float) -> bool:
	var events := events_of(agent)
	agent.set_value(&"goal", goal)
	var is_in_time: bool = await within(
		time, "it arrives at %s" % goal, func() -> bool: return events.has(&"arrived")
	)
	var place: Variant = Stage.feet_of(agent) if goal is Vector3 else agent.get_body().position
	return is_in_time and check(
		place.distance_to(goal) < (0.5 if goal is Vector3 else 8.0), "it is at %s" % place
	)


func check_unreachable(agent: WitsAgent, goal: Variant) -> void:
	var events := events_of(agent)
	agent.set_value(&"goal", goal)
	await within(
		2, "it finds no way to %s" % goal, func() -> bool: return events.has(&"unreachable")
	)


func test_it_walks_round_generated_boxes_wherever_godot_finds_a_path() -> void:
	var random := RandomNumberGenerator.new()
	for level_seed: int in 6:
		random.seed = level_seed
		var scene := Stage.add(self, Node3D.new())
		var boxes := []
		for _box: int in 25:
			var center := Vector3(random.randf_range(-13, 13), 1, random.randf_range(-18, 18))
			boxes.append([center, Vector3(random.randf_range(1, 5), 2, random.randf_range(1, 5))])
		Stage.level(scene, boxes)
		var start := Vector3(-18, 0, random.randf_range(-15, 15))
		var goal := Vector3(18, 0, random.randf_range(-15, 15))
		var agent := Stage.guard(scene, start, {archetype = Stage.walker()})
		agent.set_value(&"goal", start)
		var path := await path_by_godot(start, goal)
		var length := 0.0
		for index: int in range(1, path.size()):
			length += path[index].distance_to(path[index - 1])
		await send(agent, goal, 1.15 * length / 3.0 + 1.0)
		scene.free()


func test_it_climbs_the_steps_that_the_mesh_leads_over() -> void:
	for rise: float in [0.15, 0.2, 0.25]:
		var scene := Stage.add(self, Node3D.new())
		var boxes := [[Vector3(9, 5 * rise, 0), Vector3(8, 10 * rise, 8)]]
		for step: int in 9:
			boxes.append(
				[
					Vector3(0.75 + step / 2.0, (step + 1) * rise / 2, 0),
					Vector3(0.5, (step + 1) * rise, 4)
				]
			)
		Stage.level(scene, boxes)
		var agent := Stage.guard(scene, Vector3(-3, 0, 0), {archetype = Stage.walker(2)})
		if await send(agent, Vector3(9, 10 * rise, 0), 9):
			await send(agent, Vector3(-3, 0, 0), 9)
		scene.free()


func test_it_takes_a_link_while_that_is_enabled() -> void:
	Stage.level(self, [[Vector3(10, 1.5, 0), Vector3(8, 3, 8)]])
	var link: NavigationLink3D = Stage.add(
		self, NavigationLink3D.new(), {
			start_position = Vector3(5, 0, 0), end_position = Vector3(7, 3, 0), enabled = false
		}
	)
	var agent := Stage.guard(self, Vector3.ZERO, {archetype = Stage.walker()})
	var crossings := []
	agent.link_entered.connect(func(entered: Node) -> void: crossings.append(entered))
	agent.link_exited.connect(func() -> void: crossings.append(null))
	await check_unreachable(agent, Vector3(10, 3, 0))
	link.enabled = true
	await send(agent, Vector3(10, 3, 0), 8)
	check_equal(crossings, [link, null], "its signals")


func test_an_obstacle_blocks_a_doorway_until_it_is_freed() -> void:
	Stage.level(
		self, [[Vector3(0, 1.5, -11), Vector3(1, 3, 19)], [Vector3(0, 1.5, 11), Vector3(1, 3, 19)]]
	)
	var outline := PackedVector3Array()
	for corner: int in 20:
		outline.append(
			Vector3(1.8 if corner % 5 == 0 else 2.2, 0, 0).rotated(Vector3.UP, TAU * corner / 20)
		)
	var obstacle := Stage.add(self, NavigationObstacle3D.new(), {vertices = outline, height = 2.0})
	var agent := Stage.guard(self, Vector3(-6, 0, 0), {archetype = Stage.walker()})
	await check_unreachable(agent, Vector3(6, 0, 0))
	obstacle.queue_free()
	await send(agent, Vector3(6, 0, 0), 7)


func test_it_keeps_clear_of_a_round_obstacle_and_does_not_see_it() -> void:
	Stage.level(self)
	Stage.add(self, NavigationObstacle3D.new(), {radius = 2.0})
	var kind := Stage.archetype(
		"seeing_walker", '"extends": "%s", "sight": {"range": 20}' % Stage.walker().resource_path
	)
	var agent := Stage.guard(self, Vector3(-6, 0, 0.1), {archetype = kind})
	agent.set_value(&"goal", Vector3(6, 0, 0))
	var nearest := INF
	for _frame: int in 400:
		await frames(1)
		nearest = minf(nearest, Stage.feet_of(agent).length())
	check(nearest > 2.3 and Stage.feet_of(agent).x > 5.5, "it passed at %s" % nearest)
	check(agent.get_tracks().is_empty(), "it sees nothing")


func test_regions_are_joined_across_godots_margin() -> void:
	add_child(WitsWorld3D.new())
	Stage.box(self, Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	for left: float in [0.0, 5.2, 11.2]:
		var mesh := NavigationMesh.new()
		mesh.vertices = [Vector3(0, 0, -2), Vector3(5, 0, -2), Vector3(5, 0, 2), Vector3(0, 0, 2)]
		mesh.add_polygon([0, 1, 2, 3])
		Stage.add(
			self,
			NavigationRegion3D.new(),
			{navigation_mesh = mesh, position = Vector3(left, 0, left / 10)}
		)
	var agent := Stage.guard(self, Vector3(1, 0, 0), {archetype = Stage.walker()})
	await send(agent, Vector3(8, 0, 0), 5)
	await check_unreachable(agent, Vector3(14, 0, 0))


func test_a_mesh_that_is_baked_later_keeps_what_agents_know() -> void:
	var region := Stage.ground(self)
	Stage.box(region, Vector3(0, 1.5, 0), Vector3(1, 3, 12))
	add_child(WitsWorld3D.new())
	var agent := Stage.guard(self, Vector3(-4, 0, 0), {archetype = Stage.walker()})
	agent.set_value(&"goal", Vector3(-4, 0, 0))
	expect_log("has not been baked")
	await frames(10)
	region.bake_navigation_mesh(false)
	await frames(3)
	check_equal(agent.get_value(&"goal"), Vector3(-4, 0, 0), "its goal")
	await send(agent, Vector3(4, 0, 0), 8)


func test_agents_wait_for_a_bake_on_another_thread() -> void:
	var region := Stage.ground(self)
	add_child(WitsWorld3D.new())
	var kind := Stage.archetype(
		"tactician", '"extends": "%s", "tactics": {}' % Stage.walker().resource_path
	)
	var agent := Stage.guard(self, Vector3.ZERO, {archetype = kind})
	agent.set_value(&"goal", Vector3(4, 0, 0))
	region.bake_navigation_mesh(true)
	await region.bake_finished
	await send(agent, Vector3(4, 0, 0), 4)


func test_a_body_with_no_physics_keeps_to_the_floor() -> void:
	var region := Stage.ground(self)
	Stage.box(region, Vector3(6, 1, 0), Vector3(9, 0.2, 4)).rotation.z = 0.25
	Stage.box(region, Vector3(13, 1.1, 0), Vector3(5.4, 2.2, 6))
	region.bake_navigation_mesh(false)
	add_child(WitsWorld3D.new())
	var body: Node3D = Stage.add(
		self, MeshInstance3D.new(), {mesh = CapsuleMesh.new(), position = Vector3(-2, 1, 6)}
	)
	await send(
		Stage.add(body, WitsAgent3D.new(), {archetype = Stage.walker()}), Vector3(13, 2.2, 0), 9
	)


func test_it_can_only_report_its_intent() -> void:
	Stage.level(self)
	var agent := Stage.guard(
		self, Vector3.ZERO, {archetype = Stage.walker(), moves_body = false, turns_body = false}
	)
	agent.set_value(&"goal", Vector3(10, 0, 0))
	await seconds(1)
	check_equal(
		agent.get_body().transform, Transform3D(Basis(), Vector3.UP), "its body's transform"
	)
	check(
		agent.get_intended_velocity().distance_to(Vector3(3, 0, 0)) < 0.1, "it wants to walk there"
	)
	check(agent.get_intended_facing().distance_to(Vector3.RIGHT) < 0.01, "it wants to face there")
	check_equal(agent.get_path_ahead().size(), 1, "the number of corners")


func test_the_body_faces_where_it_walks() -> void:
	Stage.level(self)
	for uses_model_front: bool in [false, true]:
		var start := Vector3(0, 0, 5 if uses_model_front else -5)
		var agent := Stage.guard(
			self, start, {archetype = Stage.walker(), uses_model_front = uses_model_front}
		)
		await send(agent, start + Vector3(4, 0, 3), 4)
		var front: Vector3 = agent.get_body().basis.z * (1 if uses_model_front else -1)
		check(front.distance_to(Vector3(0.8, 0, 0.6)) < 0.1, "its front is %s" % front)


func test_a_crowd_changes_sides_through_a_doorway() -> void:
	Stage.level(
		self,
		[[Vector3(0, 1.5, -11.5), Vector3(1, 3, 18)], [Vector3(0, 1.5, 11.5), Vector3(1, 3, 18)]]
	)
	var arrivals: Dictionary[WitsAgent3D, float] = {}
	for index: int in 30:
		var side := 1 if index % 2 else -1
		var start := Vector3((6 + 2 * (index % 3)) * side, 0, floori(index / 6.0) * 2 - 4)
		var goal := start * Vector3(-1, 1, 1)
		var agent := Stage.guard(self, start, {archetype = Stage.walker()})
		agent.set_value(&"goal", goal)
		agent.arrived.connect(
			func() -> void: arrivals[agent] = Stage.feet_of(agent).distance_to(goal)
		)
	await within(25, "all arrive", func() -> bool: return arrivals.size() == 30)
	check(arrivals.values().max() <= 2.0, "each has settled within four radii of its goal")


func test_it_follows_a_tile_map_that_changes() -> void:
	var layer := Stage.tiles(
		self, ["#########", "#...#...#", "#...#...#", "#...#...#", "#########"]
	)
	layer.position = Vector2(-100, 50)
	add_child(WitsWorld2D.new())
	var agent := Stage.guard_2d(self, Vector2(-52, 98), {archetype = Stage.walker(100)})
	await check_unreachable(agent, Vector2(140, 98))
	layer.set_cell(Vector2i(4, 3), 0, Vector2i(0, 0))
	await send(agent, Vector2(140, 98), 5)


func test_it_walks_on_a_2d_region_and_its_link() -> void:
	var polygon := NavigationPolygon.new()
	for left: float in [0.0, 400.0]:
		polygon.add_outline(
			[Vector2(left, 0), Vector2(left + 300, 0), Vector2(left + 300, 300), Vector2(left, 300)]
		)
	var region: NavigationRegion2D = Stage.add(
		self, NavigationRegion2D.new(), {navigation_polygon = polygon}
	)
	var wall := Stage.add(region, StaticBody2D.new(), {position = Vector2(150, 100)})
	Stage.add(
		wall, CollisionShape2D.new(), {shape = RectangleShape2D.new()}
	).shape.size = Vector2(20, 200)
	region.bake_navigation_polygon(false)
	Stage.add(
		self,
		NavigationLink2D.new(),
		{start_position = Vector2(280, 50), end_position = Vector2(420, 50)}
	)
	add_child(WitsWorld2D.new())
	await send(
		Stage.guard_2d(self, Vector2(50, 50), {archetype = Stage.walker(100)}),
		Vector2(600, 200),
		10
	)


func test_it_patrols_a_path_or_markers() -> void:
	Stage.level(self)
	var path: Path3D = Stage.add(
		self, Path3D.new(), {curve = Curve3D.new(), position = Vector3(0, 0, 8)}
	)
	var markers := Stage.add(self, Node.new())
	for x: float in [-3.0, 3.0]:
		path.curve.add_point(Vector3(x, 0, 0))
		Stage.add(markers, Marker3D.new(), {position = Vector3(x, 0, -8)})
	for route: Node in [path, markers]:
		var z := 8 if route == path else -8
		var agent := Stage.guard(self, Vector3(0, 0, z), {route = route})
		for x: float in [-3.0, 3.0, -3.0]:
			var point := Vector3(x, 0, z)
			await within(
				6,
				"it is at %s" % point,
				func() -> bool: return Stage.feet_of(agent).distance_to(point) < 0.3
			)


func test_the_floor_of_a_csg_level_is_where_its_colliders_are() -> void:
	var baked := Stage.ground(self)
	Stage.box(baked, Vector3(0, 0.45, 0), Vector3(2.4, 0.9, 2.4))
	baked.bake_navigation_mesh(false)
	var region := Stage.add(
		self, NavigationRegion3D.new(), {navigation_mesh = baked.navigation_mesh}
	)
	baked.free()
	add_child(WitsWorld3D.new())
	# As when a scene starts, the world's first frame comes before the colliders.
	await get_tree().physics_frame
	Stage.add(
		region,
		CSGBox3D.new(),
		{size = Vector3(40, 1, 40), position = Vector3(0, -0.5, 0), use_collision = true}
	)
	Stage.add(
		region,
		CSGBox3D.new(),
		{size = Vector3(2.4, 0.9, 2.4), position = Vector3(0, 0.45, 0), use_collision = true}
	)
	var body: Node3D = Stage.add(
		self, MeshInstance3D.new(), {mesh = CapsuleMesh.new(), position = Vector3(-8, 1, 6)}
	)
	var kind := Stage.archetype(
		"diner",
		'"movement": {"speed": 3}, "behavior": {"move_to": {"goal": [0, 0.9, 0], "reach": 2.5}}'
	)
	var events := events_of(Stage.add(body, WitsAgent3D.new(), {archetype = kind}))
	await within(
		5, "it reaches what is on the table", func() -> bool: return events.has(&"arrived")
	)
	check(absf(body.position.y - 1.0) < 0.05, "its height is %s" % body.position.y)


func test_a_guard_with_no_route_faces_as_before_when_it_is_back() -> void:
	var world := Stage.level(self)
	var guard := Stage.guard(self, Vector3.ZERO)
	guard.get_body().rotation.y = 1.0
	await frames(2)
	world.emit_sound(Vector3(-4, 0, -3))
	await within(1, "it looks into the noise", is_doing.bind(guard, "listen"))
	await seconds(10)
	check(
		Stage.feet_of(guard).length() < 0.2 and absf(guard.get_body().rotation.y - 1.0) < 0.01,
		"it is as it was"
	)
	guard.set_value(&"route", [Vector3(4, 0, 0)])
	check_equal(guard.get_value(&"route"), PackedVector3Array([Vector3(4, 0, 0)]), "its route")
	await within(
		5, "it takes up a route from a script", func() -> bool: return Stage.feet_of(guard).x > 3.8
	)


func test_cells_with_no_tile_are_floor_only_if_no_ground_is_painted() -> void:
	var layer := Stage.tiles(self, ["#......", ".......", "......."])
	for y: int in 3:
		layer.erase_cell(Vector2i(3, y))
	add_child(WitsWorld2D.new())
	var agent := Stage.guard_2d(self, Vector2(48, 48), {archetype = Stage.walker(100)})
	await check_unreachable(agent, Vector2(176, 48))
	for place: Vector2i in layer.get_used_cells().slice(1, -1):
		layer.erase_cell(place)
	await send(agent, Vector2(176, 48), 4)


func test_on_tiles_it_walks_round_static_bodies() -> void:
	Stage.tiles(
		self,
		[
			"###########",
			"#.........#",
			"#.........#",
			"#.........#",
			"#.........#",
			"#.........#",
			"###########"
		]
	)
	add_child(WitsWorld2D.new())
	var shapes := []
	for place: Vector2 in [Vector2(112, 96), Vector2(240, 96)]:
		var body := Stage.add(self, StaticBody2D.new(), {position = place})
		shapes.append(Stage.add(body, CollisionShape2D.new(), {shape = RectangleShape2D.new()}))
	shapes[0].shape.size = Vector2(20, 110)
	shapes[1].shape.size = Vector2(40, 40)
	shapes[1].get_parent().add_child(WitsPerceivable2D.new())
	var agent := Stage.guard_2d(self, Vector2(56, 96), {archetype = Stage.walker(100)})
	await send(agent, Vector2(296, 96), 5)
	shapes[0].shape.size.y = 400
	await frames(6)
	await check_unreachable(agent, Vector2(56, 96))
	shapes[0].disabled = true
	await send(agent, Vector2(56, 96), 5)


func test_a_crowd_changes_floors_both_ways_by_one_staircase() -> void:
	var boxes := [[Vector3(12, 2.9, 0), Vector3(14, 0.2, 16)]]
	for step: int in 15:
		boxes.append(
			[Vector3(step / 2.0 - 2.25, (step + 1) / 10.0, 0), Vector3(0.5, (step + 1) / 5.0, 5)]
		)
	Stage.level(self, boxes)
	var arrivals: Dictionary[WitsAgent3D, float] = {}
	for index: int in 24:
		var start := Vector3(9 + 3 * (index % 3), 3 * (index % 2), floori(index / 6.0) * 3 - 4.5)
		var goal := Vector3(start.x, 3 - start.y, start.z)  # Straight above or below it.
		var agent := Stage.guard(self, start, {archetype = Stage.walker()})
		agent.set_value(&"goal", goal)
		var note := func() -> void: arrivals[agent] = Stage.feet_of(agent).distance_to(goal)
		agent.arrived.connect(note)
	await within(60, "all arrive", func() -> bool: return arrivals.size() == 24)
	check(arrivals.values().max() <= 2.0, "each has settled within four radii of its goal")
