extends "walker.gd"
## What walker.wits does, as Godot's manual would have it written. It looks as often, and at the
## same share of frames, but casts only one ray at each player in its cone.

const SPEED := 2.0
const SIGHT_RANGE := 15.0
const FRAMES_BETWEEN_LOOKS := 6

var _agent := NavigationAgent3D.new()
var _safe_velocity := Vector3.ZERO
var _facing := Vector3.FORWARD
var _in_sight: Dictionary[Node3D, bool] = {}
var _least_cosine := cos(deg_to_rad(55.0))


func _ready() -> void:
	_agent.avoidance_enabled = true
	_agent.max_speed = SPEED
	_agent.velocity_computed.connect(func(safe: Vector3) -> void: _safe_velocity = safe)
	add_child(_agent)
	_agent.target_position = next_goal()


func _physics_process(_delta: float) -> void:
	if _agent.is_navigation_finished():
		arrivals += 1 if _agent.is_target_reached() else 0
		_agent.target_position = next_goal()
	var ahead := _agent.get_next_path_position() - global_position
	_facing = Vector3(ahead.x, 0.0, ahead.z).normalized()
	_agent.velocity = _facing * SPEED
	if (Engine.get_physics_frames() + get_index()) % FRAMES_BETWEEN_LOOKS == 0:
		for player: Node3D in get_tree().get_nodes_in_group(&"player"):
			var is_seen := _can_see(player)
			sightings += 1 if is_seen and not _in_sight.get(player, false) else 0
			_in_sight[player] = is_seen


func get_wanted_velocity() -> Vector3:
	return _safe_velocity


func _can_see(player: Node3D) -> bool:
	var eyes := global_position + Vector3.UP * 1.7
	var offset := player.global_position + Vector3.UP - eyes
	if offset.length() > SIGHT_RANGE or offset.normalized().dot(_facing) < _least_cosine:
		return false
	var query := PhysicsRayQueryParameters3D.create(eyes, eyes + offset, 1)
	return get_world_3d().direct_space_state.intersect_ray(query).is_empty()
