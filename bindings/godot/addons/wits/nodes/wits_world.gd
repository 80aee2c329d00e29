@tool
@abstract
class_name WitsWorld
extends Node
## Runs the agents of a scene. Use [WitsWorld2D] or [WitsWorld3D].
##
## Add one to the scene, as a child of its root. It finds the agents, the perceivable things and the
## navigation nodes by itself, and updates them in each physics frame.

## How one team regards another.
enum Attitude { NEUTRAL, ALLY, HOSTILE }

## The flags of [member overlays].
enum Overlay {
	SIGHT = 1,
	HEARING = 2,
	TRACKS = 4,
	PATH = 8,
	PREDICTIONS = 16,
	BELIEF = 32,
	PROBES = 64,
	STEERING = 128,
	POSITIONS = 256,
}

const _Archetypes := preload("../internal/archetypes.gd")
const _Checks := preload("../internal/configuration_checks.gd")
const _DebugLink := preload("../internal/debug_link.gd")
const _Features := preload("../internal/features.gd")
const _Level := preload("../internal/level.gd")
const _Overlays := preload("../internal/overlays.gd")
const _Roster := preload("../internal/roster.gd")
const _Saves := preload("../internal/saves.gd")
const _WordRunner := preload("../internal/word_runner.gd")

const _GROUP := &"_wits_worlds"

## The agents' random choices come from this. It counts when the scene starts.
@export var random_seed: int = 0
## Pairs of teams that are enemies, when the scene starts. See [method set_attitude].
@export var hostile_teams: Array[Vector2i] = []
## The light, from 0 to 1. It matters to archetypes whose sight has a [code]dark_range[/code].
@export_range(0.0, 1.0) var ambient_light: float = 1.0
## A file that says what beds, stoves and other stations offer. It is read when the scene starts.
@export_file_path("*.json") var stations: String = ""

@export_group("Debug")
## What is drawn for every agent in the running game.
@export_flags("Sight", "Hearing", "Tracks", "Path", "Predictions", "Belief", "Probes", "Steering",
		"Positions") var overlays: int = 0
## Whether the running game shows the walkable floor, as wits has it.
@export var draws_level: bool = false

## A function from a point to the light there, from 0 to 1. It replaces [member ambient_light].
var light_at: Callable = Callable()

# These are made when the world is first needed, and last until it is freed.
var _native: WitsNative = null
var _archetypes: _Archetypes
var _roster: _Roster
var _level: _Level
var _features: _Features
var _word_runner: _WordRunner
var _overlays: _Overlays

var _is_updating: bool = false
var _postponed: Array[Callable] = []  # What actions asked for during the update.
var _notices: Array = []  # What the latest update has yet to tell the nodes, with the next last.
var _has_just_loaded: bool = false


## Sets how two teams regard each other. With [param is_one_way], only [param team] changes.
func set_attitude(team: int, other: int, attitude: Attitude, is_one_way: bool = false) -> void:
	_open()
	_when_idle(func() -> void: _report(_native.set_attitude(team, other, attitude, is_one_way)))


## All that the agents know and are doing, and where their bodies are. Put the bytes in your game's
## own save. They are empty after an error.
func save_state() -> PackedByteArray:
	if not _can_save_or_load("save_state"):
		return PackedByteArray()
	return _Saves.save(self)


## Brings back what [method save_state] gave, in this scene or a fresh copy of it. Restore your own
## nodes in the same frame, before or after. It returns why it failed, and then changes nothing, or
## else an empty string.
func load_state(bytes: PackedByteArray) -> String:
	if not _can_save_or_load("load_state"):
		return "load_state() was called at the wrong time"
	return _Saves.restore(self, bytes)


## Starts to record the game for a replay, with the thoughts of [param agents].
func start_recording(agents: Array[WitsAgent]) -> void:
	_open()
	_when_idle(_overlays.start_recording)
	for agent: WitsAgent in agents:
		_overlays.follow(agent)


## What has been recorded so far, as a page to save as an [code].html[/code] file and open in a
## browser. It is empty after an error.
func get_replay_page() -> String:
	_open()
	var page := _native.get_replay_page()
	if page.is_empty():
		_report(_native.get_last_error())
	return page


@abstract func _is_3d() -> bool


@abstract func _make_level() -> _Level


# The direct space state, and a ray query with the mask of what blocks sight.
@abstract func _get_space() -> Object


@abstract func _get_ray_query() -> RefCounted


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			if Engine.is_editor_hint():
				_Checks.watch(self)
			else:
				_DebugLink.attach()
				set_physics_process_internal(true)
		NOTIFICATION_EXIT_TREE:
			if not Engine.is_editor_hint():
				_DebugLink.detach()
			if _native != null:
				_level.stop_watching()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_tick(get_physics_process_delta_time())
		NOTIFICATION_PREDELETE:
			if _native != null:
				_word_runner.close()
				_roster.release_all()


func _get_configuration_warnings() -> PackedStringArray:
	return _Checks.remember(self, _Checks.for_world(self))


# The world that a node belongs to. Of several in one space, it is the one whose parent is the
# node's nearest ancestor.
static func _home_of(node: Node, is_3d: bool) -> WitsWorld:
	if not node.is_inside_tree():
		return null
	var home: WitsWorld = null
	var best_depth := -1
	for world: WitsWorld in node.get_tree().get_nodes_in_group(_GROUP):
		if world._is_3d() == is_3d and _space_of(world, is_3d) == _space_of(node, is_3d):
			var scope := world.get_parent()
			var depth := scope.get_path().get_name_count() if scope.is_ancestor_of(node) else 0
			if depth > best_depth:
				home = world
				best_depth = depth
	return home


static func _space_of(node: Node, is_3d: bool) -> Resource:
	if is_3d:
		return node.get_viewport().find_world_3d()
	return node.get_viewport().find_world_2d()


func _open() -> void:
	if _native != null:
		return
	_native = WitsNative.new()
	_report(_native.open_simulation(_is_3d(), random_seed))
	_archetypes = _Archetypes.new(_native, _is_3d())
	_roster = _Roster.new(self)
	_level = _make_level()
	_features = _Features.new(self)
	_word_runner = _WordRunner.new(self)
	_overlays = _Overlays.new(self)
	for pair: Vector2i in hostile_teams:
		set_attitude(pair.x, pair.y, Attitude.HOSTILE)
	if not stations.is_empty():
		_report(_native.load_stations(stations, _Archetypes.ArchetypeFile.read_bytes))


func _tick(delta: float) -> void:
	_open()
	_level.update()
	if _archetypes.reload_changed_files():
		_roster.retry_failed()
		_word_runner.forget_errors()
	if _level.is_first_bake_running():
		return
	_roster.update()
	_features.update()
	if delta <= 0.0:
		return
	_native.set_rays(_get_space(), _roster.unseen_colliders.leave_out_of(_get_ray_query()))
	_native.set_light(ambient_light, light_at)

	_is_updating = true
	_notices = _native.tick(delta, _has_just_loaded)
	_is_updating = false
	_has_just_loaded = false

	_run_postponed()
	_deliver_notices()
	_word_runner.advance(delta)
	if is_inside_tree():
		_overlays.update()


func _run_postponed() -> void:
	var calls := _postponed
	_postponed = []
	for each: Callable in calls:
		if each.is_valid():
			each.call()


# A handler may free nodes, change the scene or load a save, which empties the list.
func _deliver_notices() -> void:
	_notices.reverse()
	while not _notices.is_empty():
		var notice: Array = _notices.pop_back()
		var entity := _roster.find(notice[0])
		if entity != null and entity.is_inside_tree():
			entity.callv(notice[1], notice.slice(2))


func _when_idle(what: Callable) -> void:
	if _is_updating:
		_postponed.append(what)
	else:
		what.call()


func _take_in_early(entity: WitsEntity) -> void:
	_open()
	if not _is_updating:
		_level.update_early()
		_roster.take_in_early(entity)


func _can_save_or_load(method: String) -> bool:
	if not is_inside_tree():
		_report("%s() needs the world to be in the scene tree" % method)
	elif _is_updating:
		_report("%s() cannot be called from an action or a condition; defer the call" % method)
	else:
		_open()
		_level.update_early()
		return true
	return false


func _emit_sound(
	position: Variant, tags: PackedStringArray, loudness: float, maker: Node, reveals_maker: bool
) -> void:
	_open()
	var maker_id := _roster.id_of_part(maker)
	var emit := func() -> void:
		_report(_native.emit_sound(position, tags, loudness, maker_id, reveals_maker))
	if loudness != 0.0:
		_when_idle(emit)


func _leave_scent(position: Variant, tags: PackedStringArray, duration: float) -> void:
	_open()
	_when_idle(func() -> void: _report(_native.leave_scent(position, tags, duration)))


func _report(failure: String) -> void:
	if not failure.is_empty():
		push_error("wits: %s: %s" % [name, failure])
