extends RefCounted
## Calls the methods that archetypes use as actions, conditions and values.
##
## The native side calls number_run(), has_run(), start_run(), tick_run(), end_run() and evaluate()
## in the middle of an update.

const Coroutine := preload("coroutine.gd")
const ScriptErrors := preload("script_errors.gd")
const Words := preload("words.gd")

# As the native side numbers them.
enum Status { FAILURE, SUCCESS, RUNNING }
enum Stage { RUNNING, STOPPING, DROPPED }

var next_run: int = 1
var acting_id: int = 0  ## The agent whose action is being ticked, or 0.

var _world: WitsWorld
var _native: WitsNative
var _errors := ScriptErrors.new()
var _runs: Dictionary[int, Run] = {}
var _words: Dictionary[Script, Dictionary] = {}
var _broken: Dictionary[Array, bool] = {}  # The scripts and methods that have had an error.


class Run:
	var agent_id: int
	var method_key: Array  # The script and the method's name.
	var action := WitsAction.new()
	var coroutine: Coroutine  # It is null if the method could not be called.
	var request: int = -1  # The number that the task `perform` gave it, if it came from that.


func _init(world: WitsWorld) -> void:
	_world = world
	_native = world._native
	_native.set_word_runner(self)
	OS.add_logger(_errors)


func close() -> void:
	_native.set_word_runner(null)
	OS.remove_logger(_errors)
	forget_runs(0)


## Gives methods that have had an error another try, since a script or a file has been edited.
func forget_errors() -> void:
	_broken.clear()
	_words.clear()


## A method cannot be saved in the middle, so after a load each running action starts again.
func forget_runs(saved_next_run: int) -> void:
	for number: int in _runs.keys():
		end_run(number)
	next_run = saved_next_run


func end_runs_of(agent_id: int) -> void:
	for number: int in _runs.keys():
		if _runs.has(number) and _runs[number].agent_id == agent_id:
			end_run(number)


func number_run() -> int:
	next_run += 1
	return next_run - 1


func has_run(number: int) -> bool:
	return _runs.has(number)


## `target` is false if no decider has chosen one, and null if that has left the world.
func start_run(
	number: int, agent_id: int, method: String, given: Dictionary, target: Variant
) -> void:
	acting_id = agent_id
	_start(number, agent_id, method, given, target)
	acting_id = 0


func tick_run(number: int) -> Status:
	var run: Run = _runs.get(number)
	if run == null:
		return Status.FAILURE
	if _status_of(run) == Status.RUNNING:
		acting_id = run.agent_id
		var walk: int = run.action._give_orders(_native, run.agent_id)
		if walk == Status.SUCCESS or walk == Status.FAILURE:
			run.action._end_walk(walk == Status.SUCCESS)
			run.action._give_orders(_native, run.agent_id)
		acting_id = 0
	if _broken.has(run.method_key):
		_native.give_reason("its method has had an error")
	return _status_of(run)


func end_run(number: int) -> void:
	var run: Run = _runs.get(number)
	_runs.erase(number)
	if run != null and run.coroutine != null and not run.coroutine.is_done:
		run.coroutine.cancel()
		run.action._interrupt()


func evaluate(agent_id: int, method: String, given: Dictionary, target: Variant) -> float:
	var run := Run.new()
	run.agent_id = agent_id
	_call(run, method, given, target)
	if run.coroutine == null or _has_failed(run):
		return 0.0
	var result: Variant = run.coroutine.result
	if not run.coroutine.is_done:
		run.coroutine.cancel()
		_break(run, "awaits, which only an action may do")
	elif typeof(result) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
		return float(result)
	elif method.begins_with("condition_"):
		return 1.0 if result else 0.0
	else:
		_break(run, "returns no number")
	return 0.0


## Carries out what the task `perform` asks for, with the method of that name.
func take_request(
	agent: WitsAgent, request: int, action: String, stage: Stage, target: Node
) -> void:
	var number := 0
	for each: int in _runs:
		if _runs[each].agent_id == agent._id and _runs[each].request == request:
			number = each
	if stage == Stage.RUNNING:
		_start(number_run(), agent._id, "action_" + action, {}, target).request = request
	elif stage == Stage.DROPPED:
		end_run(number)
	elif number != 0:
		_runs[number].action._interrupt()
	else:
		_native.finish_request(agent._id, request, false)


## Lets the time of one physics frame pass for all runs.
func advance(seconds: float) -> void:
	for number: int in _runs.keys():
		var run: Run = _runs.get(number)
		var agent := _world._roster.find(run.agent_id) if run != null else null
		if agent == null or not agent.is_inside_tree() or not agent.can_process():
			continue
		run.action._advance(seconds)
		if run.request < 0 or not _runs.has(number):
			continue
		if typeof(run.action._goal) != TYPE_NIL:
			_break(run, "calls walk_to(), which it cannot do under `perform`")
			run.action._end_walk(false)
		if _status_of(run) != Status.RUNNING:
			_native.finish_request(run.agent_id, run.request, _status_of(run) == Status.SUCCESS)
			end_run(number)


func _start(number: int, agent_id: int, method: String, given: Dictionary, target: Variant) -> Run:
	var run := Run.new()
	run.agent_id = agent_id
	_runs[number] = run
	_call(run, method, given, target)
	return run


func _call(run: Run, method: String, given: Dictionary, chosen: Variant) -> void:
	var has_target := chosen is not bool
	var target: Node = chosen if has_target else null
	var agent := _world._roster.find(run.agent_id) as WitsAgent
	if agent == null or not agent.is_inside_tree():
		return
	var owner := _find_owner(agent, method)
	run.method_key = [(owner if owner != null else agent.get_body()).get_script(), method]
	if _broken.has(run.method_key):
		return
	if owner == null:
		_break(run, "is not a method of %s or of its agent" % agent.get_body().name)
		return
	var word: Dictionary = _words[owner.get_script()][method]
	if given.has("target"):
		target = agent.get_nearest_visible(given.target)
		run.action.look_at(target)
	if word.wants_target and target == null:
		if word.kind == "action" and not given.has("target") and not has_target:
			_break(run, 'needs a target; write {"%s": {"target": "GROUP"}}' % word.name)
		return
	run.action.agent = agent
	run.action.target = target
	var arguments: Variant = Words.arguments_for(word, given, target, run.action)
	if arguments is String or word.problem != "":
		_break(run, "cannot be called: %s" % (arguments if arguments is String else word.problem))
		return
	run.coroutine = Coroutine.new(_native, _errors)
	run.coroutine.start(Callable(owner, method), arguments)


func _find_owner(agent: WitsAgent, method: String) -> Node:
	for node: Node in agent._get_word_owners():
		var script: Script = node.get_script()
		if script != null and not _words.has(script):
			_words[script] = Words.of_scripts([script])
		if script != null and _words[script].has(method):
			return node
	return null


func _status_of(run: Run) -> Status:
	if run.coroutine == null or _has_failed(run) or run.coroutine.is_stranded():
		return Status.FAILURE
	if not run.coroutine.is_done:
		return Status.RUNNING
	var result: Variant = run.coroutine.result
	return Status.FAILURE if result is bool and not result else Status.SUCCESS


func _has_failed(run: Run) -> bool:
	if run.coroutine.has_error:
		_break(run, "had a script error")
	return run.coroutine.has_error


# Godot prints a script error each time, so a method that has had one is not called again.
func _break(run: Run, reason: String) -> void:
	if not _broken.has(run.method_key):
		_broken[run.method_key] = true
		var script: Script = run.method_key[0]
		var place := script.resource_path + ": " if script != null else ""
		var text := "wits: %s%s() %s. It fails until its script or its archetype is edited."
		push_warning(text % [place, run.method_key[1], reason])
