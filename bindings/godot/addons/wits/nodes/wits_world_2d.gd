@tool
@icon("../icons/world_2d.svg")
class_name WitsWorld2D
extends WitsWorld
## Runs the agents of a 2D scene.
##
## Add one to the scene. Agents walk on the polygons of each [NavigationRegion2D], or else on the
## [TileMapLayer]s, and see
## by physics ray casts. [WitsWorld] has most of its properties and methods.

const _Level2D := preload("../internal/level_2d.gd")

## The physics layers that block sight and muffle sound. Agents and perceivable characters never do.
@export_flags_2d_physics var sight_mask: int = 1
## Agents use the regions and links that have any of these layers.
@export_flags_2d_navigation var navigation_layers: int = 1
## On a tile map, agents also walk round the [StaticBody2D] nodes on any of these layers.
@export_flags_2d_physics var obstacle_mask: int = 1

var _ray_query := PhysicsRayQueryParameters2D.new()


## Makes a sound with no node. It carries [param loudness] times a listener's hearing radius. Its
## [param maker] does not hear it.
func emit_sound(
	position: Vector2, tags: PackedStringArray = [], loudness: float = 1.0, maker: Node = null
) -> void:
	_emit_sound(position, tags, loudness, maker, false)


## Leaves one mark of a trail for agents with the sense [code]smell[/code]. It fades over
## [param duration] seconds.
func leave_scent(position: Vector2, tags: PackedStringArray, duration: float = 30.0) -> void:
	_leave_scent(position, tags, duration)


func _is_3d() -> bool:
	return false


func _make_level() -> _Level:
	return _Level2D.new(self)


func _get_space() -> Object:
	return get_viewport().find_world_2d().direct_space_state


func _get_ray_query() -> RefCounted:
	_ray_query.collision_mask = sight_mask
	return _ray_query
