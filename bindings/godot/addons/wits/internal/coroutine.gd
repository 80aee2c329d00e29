extends RefCounted
## One call of a method that may await.
##
## Godot resumes a method through a connection to the signal that it awaits. This takes that
## connection over. So it can tell whether a step had a script error, and can cancel the method by
## not resuming it.

const Coroutine := preload("coroutine.gd")
const ScriptErrors := preload("script_errors.gd")

var is_done: bool = false
var has_error: bool = false
var result: Variant = null

var _native: WitsNative
var _errors: ScriptErrors
var _owner_id: int = 0
var _awaited := Signal()
var _resume := Callable()
var _helper: Coroutine = null  # Another coroutine that it awaits, which is watched for errors.
var _errors_before_step: int = -1  # It is -1 between steps.

# Godot 4.6 frees the local variables of a method that never ends only if the method's state
# outlasts the method's object. So the states of cancelled methods are kept until they are no longer
# valid.
static var _cancelled: Array = []
static var _count_to_tidy_at: int = 16


func _init(native: WitsNative, errors: ScriptErrors) -> void:
	_native = native
	_errors = errors


func start(method: Callable, arguments: Array) -> void:
	_owner_id = method.get_object_id()
	_step(method, arguments)


## Whether it awaits a signal of an object that has been freed, and so can never go on.
func is_stranded() -> bool:
	if _helper != null:
		return _helper.is_stranded()
	return _resume.is_valid() and _awaited.get_object() == null


## The method does not go on. A coroutine that it awaits does, since that may be another node's.
func cancel() -> void:
	is_done = true
	if _resume.is_valid():
		_keep(_get_states())
	if _helper != null:
		_helper._hand_back()
	_let_go()


static func _keep(states: Array) -> void:
	_cancelled.append_array(states)
	if _cancelled.size() >= _count_to_tidy_at:
		_cancelled = _cancelled.filter(_is_valid)
		_count_to_tidy_at = 16 + 2 * _cancelled.size()


static func _is_valid(state: Object) -> bool:
	return state.has_method(&"is_valid") and state.call(&"is_valid", true)


func _get_states() -> Array:
	return [_resume.get_object()] + (_helper._get_states() if _helper != null else [])


func _step(callable: Callable, arguments: Array) -> void:
	_errors_before_step = _errors.count
	var returned: Variant = _native.call_without_waiting(callable, arguments)[0]
	has_error = _has_error_in_step()
	_errors_before_step = -1
	if _is_suspended(returned):
		_take_over(returned)
		if is_done or has_error:
			cancel()
	else:
		is_done = true
		result = returned


func _has_error_in_step() -> bool:
	return _errors_before_step >= 0 and _errors.count != _errors_before_step


static func _is_suspended(value: Variant) -> bool:
	return is_instance_valid(value) and (value as Object).is_class("GDScriptFunctionState")


func _take_over(state: Object) -> void:
	for connection: Dictionary in state.get_incoming_connections():
		_awaited = connection.signal
		_resume = connection.callable
		_awaited.disconnect(_resume)
		_awaited.connect(_on_awaited)
		if _is_suspended(_awaited.get_object()):
			_helper = Coroutine.new(_native, _errors)
			_helper._take_over(_awaited.get_object())


func _on_awaited(...arguments: Array) -> void:
	var resume := _resume
	has_error = _helper != null and (_helper.has_error or _helper._has_error_in_step())
	var is_owner_gone := _owner_id != 0 and not is_instance_id_valid(_owner_id)
	if has_error or is_owner_gone:
		_helper = null
		cancel()
	else:
		_let_go()
		_step(resume, arguments)


func _hand_back() -> void:
	if _helper != null:
		_helper._hand_back()
	if _resume.is_valid() and _awaited.get_object() != null:
		_awaited.connect(_resume, CONNECT_ONE_SHOT)
	_let_go()


func _let_go() -> void:
	if _resume.is_valid() and _awaited.get_object() != null:
		_awaited.disconnect(_on_awaited)
	_awaited = Signal()
	_resume = Callable()
	_helper = null
