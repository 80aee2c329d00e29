extends RefCounted
## Reads a grid of open and blocked cells from TileMapLayer nodes.
##
## A tile with a collision polygon blocks its cell. If any tile has a navigation polygon, only the
## cells of such tiles are open. Otherwise all the rest are, and a margin round them.

const _BLOCKS_WALKING := 1
const _MARGIN := 4  # In cells.

var problem: String = ""
var cell_size: float = 0.0
var origin := Vector2.ZERO  ## The outer corner of the first cell.
var size := Vector2i.ZERO

var _layers: Array[TileMapLayer] = []
var _has_navigation: bool = false


## Layers with neither collisions nor navigation are decoration, and are left out.
func _init(nodes: Array[Node]) -> void:
	for node: Node in nodes:
		var layer := node as TileMapLayer
		if layer != null and layer.enabled and (_collides(layer) or _navigates(layer)):
			if layer.get_used_rect().has_area():
				_layers.append(layer)
	_has_navigation = _layers.any(_paints_navigation)
	var bounds := Rect2()
	for layer: TileMapLayer in _layers:
		var tile := _tile_size_of(layer)
		var is_square := layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		if not is_square or not is_equal_approx(tile.x, tile.y) or layer.global_rotation != 0.0:
			problem = "The tiles of %s are not upright squares. Bake a NavigationRegion2D." % layer.name
			return
		var used := layer.get_used_rect()
		var local := Rect2(used.position * layer.tile_set.tile_size, used.size * layer.tile_set.tile_size)
		var area := layer.global_transform * local
		bounds = area if cell_size == 0.0 else bounds.merge(area)
		cell_size = tile.x if cell_size == 0.0 else minf(cell_size, tile.x)
	if not is_empty():
		bounds = bounds.grow(0.0 if _has_navigation else _MARGIN * cell_size)
		origin = bounds.position
		size = Vector2i((bounds.size / cell_size).round())


func is_empty() -> bool:
	return _layers.is_empty()


## The flags of all cells, row by row.
func read_cells() -> PackedByteArray:
	var cells := PackedByteArray()
	cells.resize(size.x * size.y)
	cells.fill(_BLOCKS_WALKING if _has_navigation else 0)
	for layer: TileMapLayer in _layers.filter(_navigates):
		_paint(cells, layer, _has_navigation_polygon, 0)
	for layer: TileMapLayer in _layers.filter(_collides):
		_paint(cells, layer, _has_collision_polygon, _BLOCKS_WALKING)
	return cells


# Sets the cells under each tile that passes `test`. The layer's tiles may be larger than a cell.
func _paint(cells: PackedByteArray, layer: TileMapLayer, test: Callable, flags: int) -> void:
	var results: Dictionary[TileData, bool] = {}
	var tile_size := _tile_size_of(layer)
	var span := Vector2i((tile_size / cell_size).round())
	for place: Vector2i in layer.get_used_cells():
		var tile := layer.get_cell_tile_data(place)
		if tile != null and not results.has(tile):
			results[tile] = test.call(tile, layer.tile_set)
		if tile == null or not results[tile]:
			continue
		var corner := layer.to_global(layer.map_to_local(place)) - tile_size / 2.0
		var first := Vector2i(((corner - origin) / cell_size).round())
		for y: int in range(first.y, mini(first.y + span.y, size.y)):
			for x: int in range(first.x, mini(first.x + span.x, size.x)):
				cells[y * size.x + x] = flags


static func _tile_size_of(layer: TileMapLayer) -> Vector2:
	return Vector2(layer.tile_set.tile_size) * layer.global_scale.abs()


static func _collides(layer: TileMapLayer) -> bool:
	var tiles := layer.tile_set
	return tiles != null and layer.collision_enabled and tiles.get_physics_layers_count() > 0


static func _navigates(layer: TileMapLayer) -> bool:
	var tiles := layer.tile_set
	return tiles != null and layer.navigation_enabled and tiles.get_navigation_layers_count() > 0


static func _paints_navigation(layer: TileMapLayer) -> bool:
	if _navigates(layer):
		for place: Vector2i in layer.get_used_cells():
			var tile := layer.get_cell_tile_data(place)
			if tile != null and _has_navigation_polygon(tile, layer.tile_set):
				return true
	return false


static func _has_collision_polygon(tile: TileData, tiles: TileSet) -> bool:
	for index: int in tiles.get_physics_layers_count():
		if tile.get_collision_polygons_count(index) > 0:
			return true
	return false


static func _has_navigation_polygon(tile: TileData, tiles: TileSet) -> bool:
	for index: int in tiles.get_navigation_layers_count():
		if tile.get_navigation_polygon(index) != null:
			return true
	return false
