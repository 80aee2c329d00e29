extends CharacterBody3D

const RUNNING_SPEED := 4.2
const SNEAKING_SPEED := 1.8
const THROWING_RANGE := 14.0
const HEIGHT := 1.7
const SNEAKING_HEIGHT := 1.0

@onready var _perceivable: WitsPerceivable3D = $Perceivable
@onready var _stone: Node3D = $Stone


func _physics_process(delta: float) -> void:
	var is_sneaking := Input.is_action_pressed(&"sneak")
	var height := SNEAKING_HEIGHT if is_sneaking else HEIGHT
	_perceivable.footstep_loudness = 0.0 if is_sneaking else 0.7
	_perceivable.height = height
	($Figure as Node3D).scale.y = height / HEIGHT

	var input := Input.get_vector(&"left", &"right", &"up", &"down")
	var walk := input * (SNEAKING_SPEED if is_sneaking else RUNNING_SPEED)
	velocity = Vector3(walk.x, velocity.y + get_gravity().y * delta, walk.y)
	move_and_slide()
	if input != Vector2.ZERO:
		rotation.y = lerp_angle(rotation.y, atan2(-input.x, -input.y), 0.3)
	if Input.is_action_just_pressed(&"throw"):
		_throw()


# A stone stings the guard that it hits, and clatters anywhere else.
func _throw() -> void:
	var hand := global_position + Vector3.UP * 1.4
	var query := PhysicsRayQueryParameters3D.create(hand, hand - global_basis.z * THROWING_RANGE)
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	var guard: Variant = hit.collider.get(&"agent") if not hit.is_empty() else null
	var end: Vector3 = hit.position + hit.normal * 0.3 if not hit.is_empty() else query.to
	_stone.global_position = hand
	_stone.show()
	var flight := create_tween()
	flight.tween_property(_stone, ^"global_position", end, 0.2)
	flight.tween_callback(_stone.hide)
	if guard is WitsAgent:
		(guard as WitsAgent).damage(1.0, self)
	else:
		flight.tween_callback(($Stone/Clatter as WitsSound3D).play)
