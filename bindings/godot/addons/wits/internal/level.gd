@abstract
extends RefCounted
## Finds the navigation nodes of a world, and hands their floor to the simulation when it changes.

const Polygons := preload("polygons.gd")

# Godot has no signal for a node that moves, so it looks this often.
const _FRAMES_BETWEEN_LOOKS := 6

var has_floor: bool = false
var is_on_tiles: bool = false
var floor_hash: int = 0  ## It differs for another floor, and is the same in another run.
var features: Array[Node] = []  ## The links and obstacles.

var _world: WitsWorld
var _tree: SceneTree = null  # It is null while nothing is being watched.
var _sources: Array[Node] = []  # The regions and tile maps.
var _arrivals := PackedInt64Array()  # The instance ids of nodes that have not been looked at.
var _is_stale: bool = true
var _fingerprint: int = 0
# The collider of a CSG shape appears a frame after its node, so a floor that had none beneath it is
# built once more.
var _misses_colliders: bool = false
var _frame_to_build_again: int = 0
var _handed_hash: int = 0
var _frames: int = 0


func _init(world: WitsWorld) -> void:
	_world = world


## For the start of a physics frame.
func update() -> void:
	_take_in_arrivals()
	_frames += 1
	if _is_stale or _frames % _FRAMES_BETWEEN_LOOKS == 0:
		var fingerprint := _sources.map(_fingerprint_of).hash()
		if _is_stale or fingerprint != _fingerprint or _have_cells_changed():
			_fingerprint = fingerprint
			_is_stale = false
			_misses_colliders = false
			_build()
			_frame_to_build_again = _frames + 2 if _misses_colliders else 0
	if _frames == _frame_to_build_again:
		_build()


## For a call before the first physics frame. Some colliders do not exist yet, so that frame builds
## the floor again.
func update_early() -> void:
	if _frames == 0 and not has_floor:
		_take_in_arrivals()
		_build()


## Whether the agents should wait, since the first floor is being baked.
func is_first_bake_running() -> bool:
	return not has_floor and _sources.any(_is_baking)


func stop_watching() -> void:
	if _tree != null:
		_tree.node_added.disconnect(_on_node_added)
		_tree.node_removed.disconnect(_on_node_removed)
		_tree = null
		_sources.clear()
		features.clear()


@abstract func _is_source(node: Node) -> bool


@abstract func _is_feature(node: Node) -> bool


## Hands the floor to the simulation, if there is one.
@abstract func _build() -> void


func _have_cells_changed() -> bool:
	return false


# A new floor makes all agents plan again, so one that is the same as before is not handed over.
# `baked` stands for the floor as the scene has it, if that is not what `arguments` hold.
func _hand_over(method: StringName, arguments: Array, baked: Array = []) -> void:
	if has_floor and arguments.hash() == _handed_hash:
		return
	var failure: String = _world._native.callv(method, arguments)
	_world._report(failure)
	if failure.is_empty():
		has_floor = true
		_handed_hash = arguments.hash()
		floor_hash = _handed_hash if baked.is_empty() else baked.hash()
		_world._roster.retry_failed()


func _warn_of_unbaked(region: Node) -> void:
	if _frames > 0 and _frames != _frame_to_build_again and not _is_baking(region):
		push_warning("wits: %s has not been baked, so agents cannot walk on it" % region.get_path())


func _is_used(region_or_link: Node) -> bool:
	var layers: int = region_or_link.get(&"navigation_layers")
	return region_or_link.get(&"enabled") and layers & _world.get(&"navigation_layers") != 0


static func _is_baking(source: Node) -> bool:
	return source.has_method(&"is_baking") and source.call(&"is_baking")


func _fingerprint_of(source: Node) -> Array:
	var properties: Array[StringName] = [
		&"global_transform", &"enabled", &"navigation_layers", &"travel_cost", &"tile_set"
	]
	return [source, _world.get(&"navigation_layers")] + properties.map(source.get)


func _take_in_arrivals() -> void:
	if _tree == null:
		_tree = _world.get_tree()
		_tree.node_added.connect(_on_node_added)
		_tree.node_removed.connect(_on_node_removed)
		for node: Node in _tree.root.find_children("*", "", true, false):
			_on_node_added(node)
	for instance_id: int in _arrivals:
		var node := instance_from_id(instance_id) as Node
		if node == null or WitsWorld._home_of(node, _world._is_3d()) != _world:
			continue
		if _is_feature(node) and not features.has(node):
			features.append(node)
		elif _is_source(node) and not _sources.has(node):
			_add_source(node)
	_arrivals.clear()


func _add_source(node: Node) -> void:
	_sources.append(node)
	_is_stale = true
	for change: StringName in [
		&"navigation_mesh_changed", &"navigation_polygon_changed", &"bake_finished"
	]:
		if node.has_signal(change) and not node.is_connected(change, _mark_stale):
			node.connect(change, _mark_stale)


func _mark_stale() -> void:
	_is_stale = true


func _on_node_added(node: Node) -> void:
	if _is_source(node) or _is_feature(node):
		_arrivals.append(node.get_instance_id())


func _on_node_removed(node: Node) -> void:
	if _is_feature(node):
		features.erase(node)
	elif _is_source(node) and _sources.has(node):
		_sources.erase(node)
		_is_stale = true
