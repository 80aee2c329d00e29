extends RefCounted
## Reads a grid of open and blocked cells from TileMapLayer nodes.
##
## A tile with a collision polygon blocks its cell. Of the other cells, these are open:
## - those with a navigation polygon, if any tile has one;
## - otherwise those with a tile, if most have one, since the ground is then painted;
## - otherwise all, since the ground is then something else, such as a picture.

# The first two are the simulation's own flags for a cell.
const _OPEN := 0
const _BLOCKED := 1
const _EMPTY := 255

const _MARGIN := 4  # Cells round the tiles, so that agents can go round a wall at the edge.

var problem: String = ""
var cell_size: float = 0.0
var origin := Vector2.ZERO  ## The outer corner of the first cell.
var size := Vector2i.ZERO

var _layers: Array[TileMapLayer] = []
var _decorations: Array[TileMapLayer] = []  # Those with neither collisions nor navigation.
var _has_navigation: bool = false


func _init(nodes: Array[Node]) -> void:
	for node: Node in nodes:
		var layer := node as TileMapLayer
		if layer == null or not _has_tiles(layer):
			continue
		if _collides(layer) or _navigates(layer):
			_layers.append(layer)
		elif _is_upright(layer):
			_decorations.append(layer)
	_has_navigation = _layers.any(_paints_navigation)
	var bounds := Rect2()
	for layer: TileMapLayer in _layers + _decorations if not is_empty() else _layers:
		var tile := _tile_size_of(layer)
		if not _is_upright(layer):
			problem = "The tiles of %s are not upright squares. Bake a NavigationRegion2D."
			problem %= layer.name
			return
		var used := layer.get_used_rect()
		var local := Rect2(
			used.position * layer.tile_set.tile_size, used.size * layer.tile_set.tile_size
		)
		var area := layer.global_transform * local
		bounds = area if cell_size == 0.0 else bounds.merge(area)
		if layer in _layers:
			cell_size = tile.x if cell_size == 0.0 else minf(cell_size, tile.x)
	if not is_empty():
		# The cells line up with the first layer's tiles.
		var corner := _layers[0].global_position
		var first := ((bounds.position - corner) / cell_size).round() - Vector2.ONE * _MARGIN
		origin = corner + first * cell_size
		size = Vector2i((bounds.size / cell_size).round()) + Vector2i.ONE * 2 * _MARGIN


func is_empty() -> bool:
	return _layers.is_empty()


## The flags of all cells, row by row.
func read_cells() -> PackedByteArray:
	var cells := PackedByteArray()
	cells.resize(size.x * size.y)
	cells.fill(_EMPTY)
	var grounds: Array = _layers.filter(_navigates) if _has_navigation else _layers + _decorations
	for layer: TileMapLayer in grounds:
		_paint(cells, layer, _has_navigation_polygon if _has_navigation else _is_any_tile, _OPEN)
	for layer: TileMapLayer in _layers.filter(_collides):
		_paint(cells, layer, _has_collision_polygon, _BLOCKED)

	var inner := size - Vector2i.ONE * 2 * _MARGIN
	var unblocked := inner.x * inner.y - cells.count(_BLOCKED)
	var has_ground := _has_navigation or 2 * cells.count(_OPEN) > unblocked
	for index: int in cells.size():
		if cells[index] == _EMPTY:
			cells[index] = _BLOCKED if has_ground else _OPEN
	return cells


# Sets the cells under each tile that passes `test`. The layer's tiles may be larger than a cell.
func _paint(cells: PackedByteArray, layer: TileMapLayer, test: Callable, flags: int) -> void:
	var results: Dictionary[TileData, bool] = {}
	var tile_size := _tile_size_of(layer)
	var span := Vector2i((tile_size / cell_size).round()).maxi(1)
	for place: Vector2i in layer.get_used_cells():
		var tile := layer.get_cell_tile_data(place)
		if tile != null and not results.has(tile):
			results[tile] = test.call(tile, layer.tile_set)
		if tile == null or not results[tile]:
			continue
		var corner := layer.to_global(layer.map_to_local(place)) - tile_size / 2.0
		var first := Vector2i(((corner - origin) / cell_size).round())
		for y: int in range(maxi(first.y, 0), mini(first.y + span.y, size.y)):
			for x: int in range(maxi(first.x, 0), mini(first.x + span.x, size.x)):
				cells[y * size.x + x] = flags


static func _tile_size_of(layer: TileMapLayer) -> Vector2:
	return Vector2(layer.tile_set.tile_size) * layer.global_scale.abs()


static func _has_tiles(layer: TileMapLayer) -> bool:
	return layer.enabled and layer.tile_set != null and layer.get_used_rect().has_area()


static func _is_upright(layer: TileMapLayer) -> bool:
	var tile := _tile_size_of(layer)
	var is_square := layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
	return is_square and is_equal_approx(tile.x, tile.y) and is_zero_approx(layer.global_rotation)


static func _is_any_tile(_tile: TileData, _tiles: TileSet) -> bool:
	return true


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
