extends CharacterBody2D

const RUNNING_SPEED := 130.0
const SNEAKING_SPEED := 55.0
const THROWING_RANGE := 320.0

@onready var _perceivable: WitsPerceivable2D = $Perceivable
@onready var _stone: Node2D = $Stone


func _physics_process(_delta: float) -> void:
	var is_sneaking := Input.is_action_pressed(&"sneak")
	_perceivable.footstep_loudness = 0.0 if is_sneaking else 0.6
	var input := Input.get_vector(&"left", &"right", &"up", &"down")
	velocity = input * (SNEAKING_SPEED if is_sneaking else RUNNING_SPEED)
	move_and_slide()
	if input != Vector2.ZERO:
		rotation = lerp_angle(rotation, input.angle(), 0.3)
	if Input.is_action_just_pressed(&"throw"):
		_throw()


# A stone stings the guard that it hits, and clatters anywhere else.
func _throw() -> void:
	var query := PhysicsRayQueryParameters2D.create(
		position, position + transform.x * THROWING_RANGE
	)
	var hit := get_world_2d().direct_space_state.intersect_ray(query)
	var guard: Variant = hit.collider.get(&"agent") if not hit.is_empty() else null
	var end: Vector2 = hit.position + hit.normal * 12.0 if not hit.is_empty() else query.to
	_stone.global_position = position
	_stone.show()
	var flight := create_tween()
	flight.tween_property(_stone, ^"global_position", end, 0.2)
	flight.tween_callback(_stone.hide)
	if guard is WitsAgent:
		(guard as WitsAgent).damage(1.0, self)
	else:
		flight.tween_callback(($Stone/Clatter as WitsSound2D).play)
