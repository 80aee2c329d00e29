extends SceneTree
## Times 500 walking, seeing agents: with wits, and with NavigationAgent3D and ray casts in
## GDScript.
##
## The AI's time is that of a whole frame, without the calls of move_and_slide(), and less the same
## for a run in which bodies with no AI replay the same velocities.

const Walker := preload("walker.gd")

const AGENTS := 500
const PLAYERS := 10
const BLOCKS := 10  # Along each side of the level.
const BLOCK_SPACING := 12.0
const FRAMES_TO_SETTLE := 120
const FRAMES := 900
const ROUNDS := 3
const TARGET := 1.0 / 3.0


func _initialize() -> void:
	_compare.call_deferred()


func _compare() -> void:
	var ratios: Array[float] = []
	for _round: int in ROUNDS:
		var plain := await _time_ai("plain", preload("plain_walker.gd"))
		ratios.append(await _time_ai("wits", load("res://wits_walker.gd")) / plain)
	ratios.sort()
	var median := ratios[floori(ROUNDS / 2.0)]
	print("wits takes %.2f of the plain AI's time; the target is %.2f" % [median, TARGET])
	quit(0 if ratios[0] > 0.0 and median <= TARGET else 1)


# In milliseconds for a frame.
func _time_ai(title: String, script: GDScript) -> float:
	var with_ai := await _play(script, title == "wits", [])
	var without := await _play(Walker, false, with_ai.velocities)
	var time: float = with_ai.time - without.time
	var physics: float = without.time + without.moving
	print("%-5s %.2f ms a frame, beside %.2f for physics; %d arrivals, %d sightings, %.2f m/s" % [
		title, time, physics, with_ai.arrivals, with_ai.sightings, with_ai.speed
	])
	return time


func _play(script: GDScript, has_wits: bool, replayed: Array) -> Dictionary:
	var scene := Node3D.new()
	root.add_child(scene)
	var goals := await _build_level(scene, has_wits)
	var walkers := _add_walkers(scene, script, goals, replayed)
	var velocities := walkers.map(func(_walker: Walker) -> Array: return [])
	var result := {arrivals = 0, sightings = 0, speed = 0.0, velocities = velocities}
	var start := 0
	var moving := 0
	for frame: int in FRAMES_TO_SETTLE + FRAMES:
		await physics_frame
		if frame == FRAMES_TO_SETTLE:
			start = Time.get_ticks_usec()
			moving = 0
		for index: int in AGENTS:
			velocities[index].append(walkers[index].get_wanted_velocity())
		var before := Time.get_ticks_usec()
		for index: int in AGENTS:
			walkers[index].velocity = velocities[index][-1]
			walkers[index].move_and_slide()
			result.speed += walkers[index].get_real_velocity().length() / AGENTS / (
				FRAMES_TO_SETTLE + FRAMES
			)
		moving += Time.get_ticks_usec() - before
	result.time = (Time.get_ticks_usec() - start - moving) / 1000.0 / FRAMES
	result.moving = moving / 1000.0 / FRAMES
	for walker: Walker in walkers:
		result.arrivals += walker.arrivals
		result.sightings += walker.sightings
	scene.free()
	return result


# Builds a town of square blocks, with players who stand in its streets. It returns places in those.
func _build_level(scene: Node, has_wits: bool) -> PackedVector3Array:
	var region := NavigationRegion3D.new()
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	region.navigation_mesh = mesh
	scene.add_child(region)
	var side := BLOCKS * BLOCK_SPACING
	_add_box(region, Vector3(side / 2.0, -0.5, side / 2.0), Vector3(side + 6.0, 1.0, side + 6.0))
	var places := PackedVector3Array()
	for x: int in BLOCKS:
		for z: int in BLOCKS:
			var corner := Vector3(x, 0.0, z) * BLOCK_SPACING
			_add_box(region, corner + Vector3(6.0, 1.5, 6.0), Vector3(6.0, 3.0, 6.0))
			for offset: Vector2 in [
				Vector2(0, 0), Vector2(4, 0), Vector2(8, 0), Vector2(0, 4), Vector2(0, 8)
			]:
				places.append(corner + Vector3(offset.x, 0.0, offset.y))
	region.bake_navigation_mesh(false)
	for index: int in PLAYERS:
		var player := Node3D.new()
		player.position = places[(index * 53) % places.size()] + Vector3(1.5, 0.0, 1.5)
		player.add_to_group(&"player")
		if has_wits:
			var perceivable := WitsPerceivable3D.new()
			perceivable.radius = 0.5
			perceivable.height = 2.0
			player.add_child(perceivable)
		scene.add_child(player)
	if has_wits:
		scene.add_child(WitsWorld3D.new())
	for _frame: int in 30:  # Godot takes up the mesh on another thread.
		OS.delay_msec(5)
		await physics_frame
	return places


func _add_box(parent: Node, center: Vector3, size: Vector3) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var body := StaticBody3D.new()
	body.position = center
	_add_shape(body, shape, Vector3.ZERO)
	parent.add_child(body)


func _add_shape(body: Node, shape: Shape3D, center: Vector3) -> void:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = center
	body.add_child(collision)


func _add_walkers(
	scene: Node, script: GDScript, goals: PackedVector3Array, replayed: Array
) -> Array[Walker]:
	var crowd := Node.new()
	scene.add_child(crowd)
	var walkers: Array[Walker] = []
	for index: int in AGENTS:
		var walker: Walker = script.new()
		walker.goals = goals
		walker.position = goals[index]
		walker.collision_layer = 2
		walker.collision_mask = 3
		if not replayed.is_empty():
			walker.velocities = PackedVector3Array(replayed[index])
		_add_shape(walker, CapsuleShape3D.new(), Vector3.UP * 1.01)
		crowd.add_child(walker)
		walkers.append(walker)
	return walkers
