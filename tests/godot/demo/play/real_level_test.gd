extends "../suite/test_case.gd"

const Stage := preload("../suite/stage.gd")


## The level of Godot's own navigation demo. WITS_GODOT_LEVEL names its OBJ file, if it is at hand.
func test_the_demos_guard_arrests_the_player_all_over_a_real_level() -> void:
	var file := OS.get_environment("WITS_GODOT_LEVEL")
	if not FileAccess.file_exists(file):
		is_skipped = true
		return
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var region: NavigationRegion3D = Stage.add(
		self, NavigationRegion3D.new(), {navigation_mesh = mesh}
	)
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(read_faces(file))
	Stage.add(Stage.add(region, StaticBody3D.new()), CollisionShape3D.new(), {shape = shape})
	region.bake_navigation_mesh(false)
	add_child(WitsWorld3D.new())

	var random := RandomNumberGenerator.new()
	random.seed = 1
	var trips := 0
	for _try: int in 60:
		var ends := [spot_on(mesh, random), spot_on(mesh, random)]
		var path := await path_by_godot(ends[0], ends[1])
		if trips == 12 or path[-1].distance_to(ends[1]) > 0.1 or ends[0].distance_to(ends[1]) < 5.0:
			continue
		trips += 1
		var guard: Node = Stage.add(
			self, load("res://manor/guard.tscn").instantiate(), {position = ends[0]}
		)
		var player := Stage.player(self, ends[1] + Vector3.DOWN * 0.3)
		var arrests := []
		guard.arrested.connect(func() -> void: arrests.append(true))
		guard.agent.tell(player)
		await within(
			40, "from %s it catches one at %s" % ends, func() -> bool: return not arrests.is_empty()
		)
		guard.free()
		player.free()
	check_equal(trips, 12, "the number of trips")


func spot_on(mesh: NavigationMesh, random: RandomNumberGenerator) -> Vector3:
	var sum := Vector3.ZERO
	var corners := mesh.get_polygon(random.randi_range(0, mesh.get_polygon_count() - 1))
	for corner: int in corners:
		sum += mesh.get_vertices()[corner]
	return sum / corners.size()


## The level is made for a small robot, so it is enlarged for a person.
func read_faces(file: String) -> PackedVector3Array:
	var vertices := PackedVector3Array()
	var faces := PackedVector3Array()
	for line: String in FileAccess.get_file_as_string(file).split("\n"):
		var words := line.split(" ", false)
		if line.begins_with("v "):
			vertices.append(3.0 * Vector3(float(words[1]), float(words[2]), float(words[3])))
		elif line.begins_with("f "):
			for index: int in range(3, words.size()):
				for word: int in [1, index, index - 1]:  # Godot's faces run clockwise.
					faces.append(vertices[int(words[word].get_slice("/", 0)) - 1])
	return faces
