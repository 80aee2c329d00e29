extends Node
## A guard of either level. guard.wits decides what it does. This script only shows that, and has
## the one action that wits does not.

signal arrested

# The mark above its head for each branch of its behavior.
const MARKS: Dictionary[String, Array] = {
	"cover": ["!!", Color(0.5, 0.8, 1.0)],
	"pursue": ["!", Color(1.0, 0.3, 0.25)],
	"search": ["?!", Color(1.0, 0.6, 0.2)],
	"inspect": ["?", Color(0.9, 0.5, 1.0)],
	"listen": ["?", Color(1.0, 0.9, 0.4)],
}

## Where it patrols.
@export var route: Node
## How near the player must still be when its swing ends.
@export var reach: float = 2.0

@onready var agent: WitsAgent = $Agent
@onready var _animations: AnimationPlayer = $Animations
@onready var _mark: Node = %Mark


func _ready() -> void:
	agent.route = route
	agent.crouch_changed.connect(_on_crouch_changed)


func _process(_delta: float) -> void:
	var tasks := agent.get_running_tasks()
	var mark: Array = MARKS.get(tasks[1] if tasks.size() > 1 else "", ["", Color.WHITE])
	_mark.set(&"text", mark[0])
	_mark.set(&"modulate", mark[1])


## The task "arrest". A player who is quick gets away during the swing.
func action_arrest(action: WitsAction) -> bool:
	action.interrupted.connect(_animations.stop)
	_animations.play(&"swing")
	await _animations.animation_finished
	var player := agent.get_nearest_visible("player")
	var here: Variant = get(&"global_position")
	if player == null or here.distance_to(player.get(&"global_position")) > reach:
		return false
	arrested.emit()
	return true


func _on_crouch_changed(is_crouching: bool) -> void:
	create_tween().tween_property($Figure, ^"scale:y", 0.6 if is_crouching else 1.0, 0.15)
