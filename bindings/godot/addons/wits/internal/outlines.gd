extends RefCounted
## The outlines of obstacles, as seen from above. Each is a dictionary of its global `corners`, the
## `base` that it stands on, and its `height`.

const _MOST_CORNERS := 8  # Of one of the simulation's shapes.


## For a NavigationObstacle2D or 3D.
static func of_obstacle(obstacle: Node) -> Array:
	var vertices: Variant = obstacle.get(&"vertices")
	var spatial := obstacle as NavigationObstacle3D
	if len(vertices) < 3:
		return []
	if spatial == null:
		return [_flat((obstacle as Node2D).global_transform * (vertices as PackedVector2Array))]
	var corners := PackedVector2Array()
	for corner: Vector3 in spatial.global_transform * spatial.vertices:
		corners.append(Vector2(corner.x, corner.z))
	var height := spatial.height * absf(spatial.global_basis.get_scale().y)
	return [{corners = corners, base = spatial.global_position.y, height = height}]


static func of_static_body(body: StaticBody2D) -> Array:
	var outlines := []
	for child: Node in body.get_children():
		var corners := PackedVector2Array()
		if child is CollisionPolygon2D:
			corners = (child as CollisionPolygon2D).polygon
		elif child is CollisionShape2D:
			corners = _corners_of((child as CollisionShape2D).shape)
		if corners.size() >= 3 and not child.get(&"disabled"):
			outlines.append(_flat((child as Node2D).global_transform * corners))
	return outlines


## The simulation takes only convex shapes with few corners.
static func cut_up(outline: Dictionary, is_3d: bool) -> Array[PackedVector3Array]:
	var pieces: Array[PackedVector3Array] = []
	for convex: PackedVector2Array in Geometry2D.decompose_polygon_in_convex(outline.corners):
		for start: int in range(1, convex.size() - 1, _MOST_CORNERS - 2):
			var piece := PackedVector3Array()
			var fan := convex.slice(0, 1) + convex.slice(start, start + _MOST_CORNERS - 1)
			for at: Vector2 in fan:
				piece.append(Vector3(at.x, outline.base, at.y) if is_3d else Vector3(at.x, at.y, 0))
			pieces.append(piece)
	return pieces


static func _flat(corners: PackedVector2Array) -> Dictionary:
	return {corners = corners, base = 0.0, height = 1.0}


static func _corners_of(shape: Shape2D) -> PackedVector2Array:
	var corners := PackedVector2Array()
	if shape is ConvexPolygonShape2D:
		corners = (shape as ConvexPolygonShape2D).points
	elif shape is CircleShape2D:
		var reach := (shape as CircleShape2D).radius / cos(PI / _MOST_CORNERS)
		for index: int in _MOST_CORNERS:
			corners.append(reach * Vector2.from_angle(TAU * (index + 0.5) / _MOST_CORNERS))
	elif shape is RectangleShape2D or shape is CapsuleShape2D or shape is SegmentShape2D:
		var rect := shape.get_rect().abs().grow(0.01)
		corners = [
			rect.position,
			Vector2(rect.end.x, rect.position.y),
			rect.end,
			Vector2(rect.position.x, rect.end.y)
		]
	return corners
