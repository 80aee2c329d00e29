extends Node
## The rules of both levels: take all the treasure, and get out unseen.

const SAVE_PATH := "user://quick_%s.save"
const HELP := (
	"WASD move    Shift sneak    E take    Space throw a stone\n"
	+ "F5 save    F9 load    F1 show what the guards think    R restart    Tab the other level"
)

@export_file_path("*.tscn") var other_level: String
## How near the player must be to a treasure or the exit.
@export var reach: float = 1.5

var is_over: bool = false

@onready var world: WitsWorld = $World
@onready var player: Node = $Player
@onready var _status: Label = $Hud/Status
@onready var _usual_overlays: int = world.overlays


func _ready() -> void:
	($Hud/Help as Label).text = HELP
	for guard: Node in $Guards.get_children():
		guard.connect(&"arrested", _end.bind("Caught! Press F9 to load, or R to try again."))
	_show_progress()


func _physics_process(_delta: float) -> void:
	if not is_over and _treasure_left().is_empty() and _is_in_reach($Exit):
		_end("You got away with it.")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"take") and not is_over:
		for treasure: Node in _treasure_left().filter(_is_in_reach):
			treasure.set(&"visible", false)  # To the guards, a hidden thing is gone.
		_show_progress()
	elif event.is_action_pressed(&"quick_save") and not is_over:
		_save()
	elif event.is_action_pressed(&"quick_load"):
		_load()
	elif event.is_action_pressed(&"overlays"):
		var thoughts := WitsWorld.Overlay.TRACKS | WitsWorld.Overlay.PATH | WitsWorld.Overlay.BELIEF
		var is_usual := world.overlays == _usual_overlays
		world.overlays = thoughts | WitsWorld.Overlay.SIGHT if is_usual else _usual_overlays
	elif event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"other_level"):
		get_tree().change_scene_to_file(other_level)


func _save() -> void:
	var file := FileAccess.open(SAVE_PATH % name, FileAccess.WRITE)
	if file == null:
		_status.text = "The game could not be saved."
		return
	file.store_var({
		player = player.get(&"global_transform"),
		treasure_left = _treasure_left().map(get_path_to),
		agents = world.save_state(),
	})
	_status.text = "Saved."


func _load() -> void:
	var file := FileAccess.open(SAVE_PATH % name, FileAccess.READ)
	var saved: Variant = file.get_var() if file != null else null
	var failure := world.load_state(saved.agents) if saved is Dictionary else "there is no save"
	if not failure.is_empty():
		_status.text = "The game could not be loaded: %s." % failure
		return
	player.set(&"global_transform", saved.player)
	for treasure: Node in get_tree().get_nodes_in_group(&"treasure"):
		treasure.set(&"visible", get_path_to(treasure) in saved.treasure_left)
	_set_over(false)
	_show_progress()


func _treasure_left() -> Array[Node]:
	var is_left := func(treasure: Node) -> bool: return treasure.get(&"visible")
	return get_tree().get_nodes_in_group(&"treasure").filter(is_left)


func _is_in_reach(node: Node) -> bool:
	return player.get(&"global_position").distance_to(node.get(&"global_position")) < reach


func _show_progress() -> void:
	var left := _treasure_left().size()
	_status.text = "Treasure left to take: %d" % left if left > 0 else "Get to the green exit."


func _end(message: String) -> void:
	_status.text = message
	_set_over(true)


func _set_over(value: bool) -> void:
	is_over = value
	player.set_physics_process(not value)
	$Guards.process_mode = PROCESS_MODE_DISABLED if value else PROCESS_MODE_INHERIT
