extends RefCounted
## Builds levels and characters out of Godot's own nodes.


static func add(parent: Node, node: Node, properties: Dictionary = {}) -> Node:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


## Writes an archetype file. `members` is its JSON without the braces and the version.
static func archetype(file_name: String, members: String) -> WitsArchetype:
	var path := "user://%s.wits" % file_name
	FileAccess.open(path, FileAccess.WRITE).store_string('{"version": 1,\n%s}' % members)
	return load(path)


static func script_from(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script


# ---- 3D ----


static func box(parent: Node, center: Vector3, size: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	var shape := BoxShape3D.new()
	shape.size = size
	add(body, CollisionShape3D.new(), {shape = shape})
	return add(parent, body, {position = center})


## An unbaked region with a floor whose top is at a height of 0.
static func ground(parent: Node, side: float = 40.0) -> NavigationRegion3D:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var region: NavigationRegion3D = add(parent, NavigationRegion3D.new(), {navigation_mesh = mesh})
	box(region, Vector3(0, -0.5, 0), Vector3(side, 1, side))
	return region


## A world with a baked floor. Each of `boxes` is a center and a size.
static func level(parent: Node, boxes: Array = []) -> WitsWorld3D:
	var region := ground(parent)
	for each: Array in boxes:
		box(region, each[0], each[1])
	region.bake_navigation_mesh(false)
	return add(parent, WitsWorld3D.new())


## Godot's default capsule, centered on the body as the editor makes it. It is not in the tree yet.
static func capsule(feet: Vector3) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	body.position = feet + Vector3.UP
	add(body, CollisionShape3D.new(), {shape = CapsuleShape3D.new()})
	return body


static func guard(
	parent: Node, feet: Vector3, properties: Dictionary = {}, script: Script = null
) -> WitsAgent3D:
	var body := capsule(feet)
	body.set_script(script)
	var agent := add(body, WitsAgent3D.new(), properties)
	parent.add_child(body)
	return agent


static func player(parent: Node, feet: Vector3) -> CharacterBody3D:
	var body := capsule(feet)
	body.name = "Player"
	body.add_to_group(&"player")
	add(body, WitsPerceivable3D.new(), {name = "Perceivable"})
	return add(parent, body)


static func feet_of(agent: WitsAgent3D) -> Vector3:
	return agent.get_body().global_position + Vector3.DOWN


## An archetype that walks to the blackboard's `goal`.
static func walker(speed: float = 3.0) -> WitsArchetype:
	return archetype("walker_%d" % speed, """
		"movement": {"speed": %s}, "avoidance": {}, "blackboard": {"goal": "vec3"},
		"behavior": {"move_to": "goal"}""" % speed)


# ---- 2D ----


static func disc(position: Vector2, radius: float = 10.0) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	body.position = position
	var shape := CircleShape2D.new()
	shape.radius = radius
	add(body, CollisionShape2D.new(), {shape = shape})
	return body


static func guard_2d(parent: Node, position: Vector2, properties: Dictionary = {}) -> WitsAgent2D:
	var body := disc(position)
	var agent := add(body, WitsAgent2D.new(), properties)
	parent.add_child(body)
	return agent


static func player_2d(parent: Node, position: Vector2) -> CharacterBody2D:
	var body := disc(position)
	body.add_to_group(&"player")
	add(body, WitsPerceivable2D.new())
	return add(parent, body)


## Tiles of 32 pixels. Each "#" is a wall, and each "." is floor.
static func tiles(parent: Node, rows: PackedStringArray) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(32, 32)
	tile_set.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(64, 32, false, Image.FORMAT_RGB8))
	source.texture_region_size = tile_set.tile_size
	tile_set.add_source(source, 0)
	source.create_tile(Vector2i(0, 0))
	source.create_tile(Vector2i(1, 0))
	var wall := source.get_tile_data(Vector2i(1, 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(
		0, 0, [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)]
	)
	var layer: TileMapLayer = add(parent, TileMapLayer.new(), {tile_set = tile_set})
	for y: int in rows.size():
		for x: int in rows[y].length():
			layer.set_cell(Vector2i(x, y), 0, Vector2i(1 if rows[y][x] == "#" else 0, 0))
	return layer
