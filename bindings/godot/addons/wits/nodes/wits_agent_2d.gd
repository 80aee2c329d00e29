@tool
@icon("../icons/agent_2d.svg")
class_name WitsAgent2D
extends WitsAgent
## Gives its parent, which is usually a [CharacterBody2D], senses, a memory and a mind.
##
## With no archetype it is a guard that hunts whatever is in the group [code]player[/code]. The
## scene needs a [WitsWorld2D]. [WitsAgent] has most of its properties, signals and methods.

## It has noticed a sound. [param position] is the source, or the corner that the sound came round.
@warning_ignore("unused_signal")
signal heard(position: Vector2, tags: PackedStringArray)
## Something that it remembers has been [code]added[/code], [code]removed[/code] or
## [code]moved[/code]. This needs [code]probes[/code] in the archetype. [param body] is
## [code]null[/code] if it has left the world.
@warning_ignore("unused_signal")
signal noticed_change(kind: StringName, body: Node, position: Vector2)
## Any event, including those that the archetype's own [code]emit[/code] tasks name.
@warning_ignore("unused_signal")
signal event_reported(kind: StringName, subject: Node, position: Vector2, value: float)

const _STOCK_ARCHETYPE := "res://addons/wits/characters/guard_2d.wits"

## Which way the body faces when it is not rotated.
@export var front: Vector2 = Vector2.RIGHT:
	set(value):
		front = value
		_unsettle()


## How it wants its body to move.
func get_intended_velocity() -> Vector2:
	return _world._native.get_intended_velocity(_id) if _id != 0 else Vector2.ZERO


## Where it wants its body to face. It is zero before its first update.
func get_intended_facing() -> Vector2:
	return _world._native.get_intended_facing(_id) if _id != 0 else Vector2.ZERO


## Where its eyes point, for a head's animation. It is zero before its first update.
func get_gaze() -> Vector2:
	return _world._native.get_gaze(_id) if _id != 0 else Vector2.ZERO


## The corners of its path that lie ahead.
func get_path_ahead() -> PackedVector2Array:
	return PackedVector2Array(_read(&"read_path"))


## Offers an event to its next decision, for a transition's [code]on[/code] or the task
## [code]happened[/code].
func send_event(
	kind: StringName, subject: Node = null, position: Vector2 = Vector2.ZERO, value: float = 0.0
) -> void:
	_send_event(kind, subject, position, value)


func _is_3d() -> bool:
	return false


func _get_stock_path() -> String:
	return _STOCK_ARCHETYPE


func _get_forward() -> Vector3:
	return Vector3(front.x, front.y, 0.0).normalized() if front != Vector2.ZERO else Vector3.RIGHT
