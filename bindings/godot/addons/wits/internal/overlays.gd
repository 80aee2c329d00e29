extends RefCounted
## What a world shows of its agents' thoughts: lines in the running game, and the recording.

const Lines := preload("lines.gd")

var is_recording: bool = false

var _world: WitsWorld
var _chosen: Dictionary[int, int] = {}  # The overlays of single agents, by their ids.
var _followed: Dictionary[int, bool] = {}
var _lines: Lines = null
var _has_drawn: bool = false


func _init(world: WitsWorld) -> void:
	_world = world


func choose(id: int, overlays: int) -> void:
	if overlays != 0:
		_chosen[id] = overlays
	else:
		_chosen.erase(id)


func forget(id: int) -> void:
	_chosen.erase(id)
	_followed.erase(id)


## For the end of a physics frame, since the cones of sight need ray casts.
func update() -> void:
	var wanted := _chosen
	if _world.overlays != 0:
		wanted = {}
		for id: int in _world._roster.entities:
			wanted[id] = _world.overlays | _chosen.get(id, 0)
	var has_lines := _world.draws_level or not wanted.is_empty()
	if has_lines or _has_drawn:
		if _lines == null:
			_lines = Lines.new(_world, _world._is_3d())
		_lines.show_lines.callv(_world._native.read_lines(wanted, _world.draws_level))
	_has_drawn = has_lines


func start_recording() -> void:
	var scene := _world.owner if _world.owner != null else _world.get_parent()
	_world._report(_world._native.start_recording(scene.name))
	_followed.clear()
	is_recording = true


## Adds an agent's thoughts to the recording.
func follow(agent: WitsAgent) -> void:
	if not _followed.has(agent._id):
		var command := func(native: WitsNative) -> String:
			_followed[agent._id] = true
			return native.follow(agent._id, agent.get_body().name)
		agent._command(command)
