extends "level.gd"
## The floor of a 2D world: the polygons of its NavigationRegion2D nodes, or else its tile maps.

const TileGrid := preload("tile_grid.gd")

# A navigation mesh needs a height, which in 2D only gives the scale of its tolerances.
const _HEIGHT := 32.0

# A tile map has no signal for a changed cell, so its cells are compared. A large one is compared
# less often, so that the cost stays at about this many cells for each look at the level.
const _CELLS_PER_LOOK := 2000

var _is_on_polygons: bool = false
var _cell_count: int = 0
var _cells_hash: int = 0
var _cells_owed: int = 0


func _is_source(node: Node) -> bool:
	return node is NavigationRegion2D or node is TileMapLayer


func _is_feature(node: Node) -> bool:
	return node is NavigationLink2D or node is NavigationObstacle2D or node is StaticBody2D


func _have_cells_changed() -> bool:
	_cells_owed -= _CELLS_PER_LOOK
	if _is_on_polygons or _cells_owed > 0:
		return false
	_cells_owed = _cell_count
	return _hash_cells() != _cells_hash


func _build() -> void:
	var polygons := Polygons.new()
	var radius := 0.0
	for source: Node in _sources:
		var region := source as NavigationRegion2D
		if region == null or not _is_used(region):
			continue
		var mesh := region.navigation_polygon
		if mesh == null or mesh.get_polygon_count() == 0:
			_warn_of_unbaked(region)
			continue
		var points := PackedVector3Array()
		for point: Vector2 in region.global_transform * mesh.get_vertices():
			points.append(Vector3(point.x, point.y, 0.0))
		polygons.add(region, mesh, points)
		radius = maxf(radius, mesh.agent_radius)
	if not polygons.is_empty():
		_hand_over_polygons(polygons, radius)
	elif not _is_on_polygons:
		_hand_over_tiles()


func _hand_over_polygons(polygons: Polygons, radius: float) -> void:
	var map := _world.get_viewport().find_world_2d().navigation_map
	if NavigationServer2D.map_get_use_edge_connections(map):
		polygons.fill_gaps(NavigationServer2D.map_get_edge_connection_margin(map))
	_is_on_polygons = true
	is_on_tiles = false
	_hand_over(&"set_navmesh", [polygons.describe({radius = radius, height = _HEIGHT})])


func _hand_over_tiles() -> void:
	_cells_hash = _hash_cells()
	var grid := TileGrid.new(_sources)
	if not grid.problem.is_empty():
		_world._report(grid.problem)
	elif not grid.is_empty():
		var cells := grid.read_cells()
		_cell_count = cells.size()
		is_on_tiles = true
		_hand_over(&"set_grid", [grid.size.x, grid.cell_size, grid.origin, cells])


func _hash_cells() -> int:
	var hashes := []
	for source: Node in _sources:
		if source is TileMapLayer:
			hashes.append(hash((source as TileMapLayer).tile_map_data))
	return hashes.hash()
