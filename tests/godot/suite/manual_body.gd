extends CharacterBody3D
## The examples of the page on the Godot nodes.

const KEEPER := """
{
	"version": 1,
	"extends": "res://addons/wits/characters/guard_3d.wits",
	"probes": {"radius": 5, "remembers": ["loot"]},
	"feelings": [{"emotion": "positive", "tag": "loot"}],
	"trees": {"listen": {"reactive_selector": [{"investigate": "@stranger"}, "inspect_change"]}}
}
"""

const CALLER := """
{
	"version": 1,
	"extends": "res://addons/wits/characters/guard_3d.wits",
	"radio": {"delay": 0.5},
	"behavior": {"reactive_selector": [
		{"reactive_sequence": [
			{"sees": "player"}, {"force_success": {"radio_report": "player"}}, {"use": "pursue"}
		]},
		{"use": "search"},
		{"use": "listen"},
		{"use": "rounds"}
	]}
}
"""

var missing: Array[Node] = []
var bell: Node3D
var animations: AnimationPlayer

@onready var agent: WitsAgent3D = get_child(1)


func _physics_process(delta: float) -> void:
	var wanted := agent.get_intended_velocity()
	if agent.is_on_link():
		global_position += wanted * delta
		return
	velocity = Vector3(wanted.x, velocity.y + get_gravity().y * delta, wanted.z)
	move_and_slide()


func action_ring_bell(action: WitsAction) -> bool:
	if not await action.walk_to(bell.global_position, 1.0):
		return false
	action.interrupted.connect(animations.stop)
	animations.play("ring")
	await animations.animation_finished
	return true


func _on_noticed_change(kind: StringName, body: Node, _position: Vector3) -> void:
	if kind == &"removed":
		missing.append(body)
	else:
		missing.erase(body)
