@tool
@abstract
class_name WitsPerceivable
extends WitsEntity
## Lets agents see and remember its parent. Use [WitsPerceivable2D] or [WitsPerceivable3D].
##
## Put the parent in the groups that your archetypes name, such as [code]player[/code]. While the
## parent is hidden, agents take it to be gone. An agent needs no such node, since other agents
## perceive it anyway.

## An agent has used it up, by one of its [code]consequences[/code] that [code]consumes[/code]. The
## parent has been hidden. Free it, or show it again when it has grown back.
signal consumed

## A character body that moves makes a sound with the tag [code]footstep[/code]. It carries this
## many times a listener's hearing radius. Set it to 0 while the player sneaks or flies.
@export_range(0.0, 2.0, 0.05, "or_greater") var footstep_loudness: float = 0.5:
	set(value):
		if value != footstep_loudness:
			footstep_loudness = value
			_unsettle()
## Whether agents walk round it. This counts for character bodies and rigid bodies, and on a tile
## map for static ones too. A baked mesh already leads round those.
@export var is_solid: bool = true:
	set(value):
		is_solid = value
		_unsettle()

var _is_obstacle: bool = false  # Whether it stands for a round navigation obstacle.


func _wants_to_be_in_world() -> bool:
	return enabled and get_body().call(&"is_visible_in_tree")


func _describe(shape: _BodyShape) -> Dictionary:
	var is_in_the_way := shape.is_movable or get_body() is StaticBody2D and _is_on_tiles()
	var own := {
		is_solid = is_solid and is_in_the_way or _is_obstacle,
		footstep_loudness = footstep_loudness if shape.is_character else 0.0,
	}
	return super(shape).merged(own)


func _is_on_tiles() -> bool:
	return _id != 0 and _world._level.is_on_tiles


func _receive_removal() -> void:
	_world._roster.remove(_id)
	get_body().call(&"hide")
	consumed.emit()
