extends "walker.gd"

var _agent := WitsAgent3D.new()


func _ready() -> void:
	_agent.archetype = preload("walker.wits")
	_agent.moves_body = false
	_agent.turns_body = false
	_agent.seen.connect(func(_body: Node) -> void: sightings += 1)
	_agent.arrived.connect(_on_arrived)
	_agent.stuck.connect(_set_out)
	_agent.unreachable.connect(_set_out)
	add_child(_agent)
	_set_out()


func get_wanted_velocity() -> Vector3:
	return _agent.get_intended_velocity()


func _on_arrived() -> void:
	arrivals += 1
	_set_out()


func _set_out() -> void:
	_agent.set_value(&"goal", next_goal())
