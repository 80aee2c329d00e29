class_name WitsAction
extends RefCounted
## One run of an action method.
##
## A method whose name starts with [code]action_[/code] gets one if it has a parameter of this
## type. Through it, the method can walk, wait and learn that it has been interrupted.
## [codeblock]
## func action_ring_bell(action: WitsAction) -> bool:
##     if not await action.walk_to(bell.global_position, 1.0):
##         return false
##     action.interrupted.connect(animations.stop)
##     animations.play("ring")
##     await animations.animation_finished
##     return true
## [/codeblock]

## The agent has turned to something else, or has been removed. The method does not go on from its
## [code]await[/code], so undo here what it has begun. Only under a [code]perform[/code] with a
## [code]stop_time[/code] does the method go on, for that long.
signal interrupted

signal _walk_ended(has_arrived: bool)
signal _wait_ended

## The agent that acts.
var agent: WitsAgent
## What the file or a decider has aimed the action at, if anything.
var target: Node
## Whether [signal interrupted] has been emitted.
var is_interrupted: bool = false

var _goal: Variant = null
var _reach: float = 0.0
var _pace: float = 1.0
var _gaze: Variant = null
var _seconds_to_wait: float = INF


## Walks to a point or a node. It follows a body as far as it knows where that is. [param pace]
## multiplies its speed.
## Awaiting the result gives [code]true[/code] once the agent is within [param reach], and
## [code]false[/code] if it cannot get there.
func walk_to(goal: Variant, reach: float = 0.0, pace: float = 1.0) -> Signal:
	_goal = goal
	_reach = reach
	_pace = pace
	return _walk_ended


## Await the result to let time pass on the agent's own clock, which stands still in a pause.
func wait(seconds: float) -> Signal:
	_seconds_to_wait = seconds
	return _wait_ended


## Keeps the agent's eyes on a point or a node until the action ends. Unless it is walking, the
## agent also turns its body that way.
func look_at(what: Variant) -> void:
	_gaze = what


func _advance(seconds: float) -> void:
	_seconds_to_wait -= seconds
	if _seconds_to_wait <= 0.0:
		_seconds_to_wait = INF
		_wait_ended.emit()


# An order holds for one decision, so each decision gives it again. Returns the status of the walk,
# or -1 if there is none.
func _give_orders(native: WitsNative, agent_id: int) -> int:
	if typeof(_gaze) != TYPE_NIL:
		native.look_at(agent_id, _gaze, typeof(_goal) == TYPE_NIL)
	return native.walk(_goal, _pace, _reach) if typeof(_goal) != TYPE_NIL else -1


func _end_walk(has_arrived: bool) -> void:
	if typeof(_goal) != TYPE_NIL:
		_goal = null
		_walk_ended.emit(has_arrived)


func _interrupt() -> void:
	if not is_interrupted:
		is_interrupted = true
		interrupted.emit()
