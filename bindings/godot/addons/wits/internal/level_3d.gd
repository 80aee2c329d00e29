extends "level.gd"
## The floor of a 3D world, from the meshes of its NavigationRegion3D nodes.


func _is_source(node: Node) -> bool:
	return node is NavigationRegion3D


func _is_feature(node: Node) -> bool:
	return node is NavigationLink3D or node is NavigationObstacle3D


func _build() -> void:
	var polygons := Polygons.new()
	var baked := []
	var sizes := {radius = 0.0, height = 0.0, climb = 0.0, step_height = 0.0}
	for region: NavigationRegion3D in _sources.filter(_is_used):
		var mesh := region.navigation_mesh
		if mesh == null or mesh.get_polygon_count() == 0:
			_warn_of_unbaked(region)
			continue
		var points := region.global_transform * mesh.get_vertices()
		baked.append([points.duplicate(), mesh.get_polygon_count(), region.travel_cost])
		polygons.add(region, mesh, _lower_onto_floor(points, mesh.cell_height))
		sizes.radius = maxf(sizes.radius, mesh.agent_radius)
		sizes.height = maxf(sizes.height, maxf(mesh.agent_height, mesh.cell_height))
		sizes.step_height = maxf(sizes.step_height, mesh.agent_max_climb + mesh.cell_height)
		sizes.climb = maxf(sizes.climb, mesh.agent_max_climb + 2.0 * mesh.cell_height)
	if not polygons.is_empty():
		var map := _world.get_viewport().find_world_3d().navigation_map
		if NavigationServer3D.map_get_use_edge_connections(map):
			polygons.fill_gaps(NavigationServer3D.map_get_edge_connection_margin(map))
		_hand_over(&"set_navmesh", [polygons.describe(sizes)], baked)


# Godot bakes a mesh up to two cells above the ground. Agents judge cover and sight from the height
# of the floor, so each point is lowered onto the collider beneath it.
func _lower_onto_floor(points: PackedVector3Array, cell_height: float) -> PackedVector3Array:
	var is_threaded: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread")
	if is_threaded and not Engine.is_in_physics_frame():
		return points
	var space := _world.get_viewport().find_world_3d().direct_space_state
	var query := PhysicsRayQueryParameters3D.new()
	for index: int in points.size():
		query.from = points[index]
		query.to = points[index] + Vector3.DOWN * 3.0 * cell_height
		var hit := space.intersect_ray(query)
		_misses_colliders = _misses_colliders or hit.is_empty()
		var collider: Object = hit.get("collider")
		if collider != null and collider is not CharacterBody3D and collider is not RigidBody3D:
			points[index].y = hit.position.y
	return points
