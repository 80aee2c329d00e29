@tool
@icon("../icons/agent_3d.svg")
class_name WitsAgent3D
extends WitsAgent
## Gives its parent, which is usually a [CharacterBody3D], senses, a memory and a mind.
##
## With no archetype it is a guard that hunts whatever is in the group [code]player[/code]. The
## scene needs a [WitsWorld3D]. [WitsAgent] has most of its properties, signals and methods.

## It has noticed a sound. [param position] is the source, or the corner that the sound came round.
@warning_ignore("unused_signal")
signal heard(position: Vector3, tags: PackedStringArray)
## Something that it remembers has been [code]added[/code], [code]removed[/code] or
## [code]moved[/code]. This needs [code]probes[/code] in the archetype. [param body] is
## [code]null[/code] if it has left the world.
@warning_ignore("unused_signal")
signal noticed_change(kind: StringName, body: Node, position: Vector3)
## Any event, including those that the archetype's own [code]emit[/code] tasks name.
@warning_ignore("unused_signal")
signal event_reported(kind: StringName, subject: Node, position: Vector3, value: float)

const _STOCK_ARCHETYPE := "res://addons/wits/characters/guard_3d.wits"

## Whether the body's front is +Z, as that of imported models is, and not Godot's usual -Z.
@export var uses_model_front: bool = false:
	set(value):
		uses_model_front = value
		_unsettle()


## How it wants its body to move.
func get_intended_velocity() -> Vector3:
	return _world._native.get_intended_velocity(_id) if _id != 0 else Vector3.ZERO


## Where it wants its body to face. It is zero before its first update.
func get_intended_facing() -> Vector3:
	return _world._native.get_intended_facing(_id) if _id != 0 else Vector3.ZERO


## Where its eyes point, for a head's animation. It is zero before its first update.
func get_gaze() -> Vector3:
	return _world._native.get_gaze(_id) if _id != 0 else Vector3.ZERO


## The corners of its path that lie ahead.
func get_path_ahead() -> PackedVector3Array:
	return PackedVector3Array(_read(&"read_path"))


## Offers an event to its next decision, for a transition's [code]on[/code] or the task
## [code]happened[/code].
func send_event(
	kind: StringName, subject: Node = null, position: Vector3 = Vector3.ZERO, value: float = 0.0
) -> void:
	_send_event(kind, subject, position, value)


func _is_3d() -> bool:
	return true


func _get_stock_path() -> String:
	return _STOCK_ARCHETYPE


func _get_forward() -> Vector3:
	return Vector3.MODEL_FRONT if uses_model_front else Vector3.FORWARD
