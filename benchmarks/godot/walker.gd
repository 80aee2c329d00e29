extends CharacterBody3D
## A body that walks from one random goal to the next. This one has no AI, and replays the
## velocities of an earlier run.

var arrivals: int = 0
var sightings: int = 0
var goals := PackedVector3Array()
var velocities := PackedVector3Array()  ## One for each frame.

var _random := RandomNumberGenerator.new()
var _frame: int = 0


func _enter_tree() -> void:
	_random.seed = get_index()


func next_goal() -> Vector3:
	return goals[_random.randi_range(0, goals.size() - 1)]


func get_wanted_velocity() -> Vector3:
	_frame += 1
	return velocities[_frame - 1]
