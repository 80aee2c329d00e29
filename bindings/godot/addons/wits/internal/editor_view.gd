@tool
extends Node
## A hidden child of each wits node in the editor. Its warnings depend on other nodes and on files,
## so this looks at them again now and then. For an agent it also draws the senses and the route.

const ArchetypeFile := preload("archetype_file.gd")
const BodyShape := preload("body_shape.gd")
const Checks := preload("configuration_checks.gd")
const Lines := preload("lines.gd")
const Routes := preload("routes.gd")

const _SECONDS_BETWEEN_LOOKS := 1.0
const _SEGMENTS := 48
const _SIGHT := Color(1.0, 0.75, 0.0)
const _PERIPHERY := Color(1.0, 0.75, 0.0, 0.5)
const _HEARING := Color(0.1, 0.45, 1.0)
const _ROUTE := Color(0.1, 0.8, 0.3)

## The agent's archetype as it was last checked, and the path and scripts of that check.
var file: ArchetypeFile = null
var fingerprint: int = 0

var _warnings := PackedStringArray()
var _have_warnings_changed: bool = false
var _seconds_to_look: float = 0.0
var _drawn_at: Variant = null
var _lines: Lines = null
var _ends: Array = []
var _colors := PackedColorArray()


func _process(delta: float) -> void:
	var agent := get_parent() as WitsAgent
	var place: Variant = agent.get_body().get(&"global_transform") if agent != null else null
	_seconds_to_look -= delta
	var is_due := _seconds_to_look <= 0.0
	if is_due:
		# Each looks at a time of its own, so that a scene with many does not stutter.
		_seconds_to_look = _SECONDS_BETWEEN_LOOKS * randf_range(0.8, 1.2)
		get_parent().call(&"_get_configuration_warnings")
		if _have_warnings_changed:
			_have_warnings_changed = false
			get_parent().update_configuration_warnings()
	if agent != null and (is_due or not is_same(place, _drawn_at)):
		_drawn_at = place
		_draw_agent(agent)


func note_warnings(warnings: PackedStringArray) -> void:
	_have_warnings_changed = _have_warnings_changed or warnings != _warnings
	_warnings = warnings


func _draw_agent(agent: WitsAgent) -> void:
	var ends_before := _ends
	_ends = []
	_colors.clear()
	if agent.draws_in_editor and agent._has_fitting_body() and file != null:
		_add_route(agent)
		if file.failure.is_empty():
			_add_senses(agent, file.facts)
	if _ends == ends_before:
		return
	if _lines == null:
		_lines = Lines.new(self, agent._is_3d())
	if agent._is_3d():
		_lines.show_lines(PackedVector3Array(_ends), _colors)
	else:
		_lines.show_lines(PackedVector2Array(_ends), _colors)


func _add_senses(agent: WitsAgent, facts: Dictionary) -> void:
	var body := agent.get_body()
	var shape := BodyShape.new(body)
	var forward := agent._get_forward()
	var feet: Variant
	var eyes: Variant
	var facing: Variant
	if body is Node3D:
		var spatial := body as Node3D
		var height := agent.height if agent.height > 0.0 else shape.height
		feet = spatial.to_global(shape.center) + Vector3.DOWN * shape.height / 2.0
		eyes = feet + Vector3.UP * (facts.eye_height if facts.eye_height > 0.0 else 0.93 * height)
		facing = (spatial.global_basis * forward).normalized()
	else:
		var flat := body as Node2D
		feet = flat.to_global(Vector2(shape.center.x, shape.center.y))
		eyes = feet
		facing = flat.global_transform.basis_xform(Vector2(forward.x, forward.y)).normalized()
	_add_fan(eyes, facing * facts.sight_range, facts.field_of_view, _SIGHT)
	_add_fan(eyes, facing * facts.periphery_range, facts.periphery_field_of_view, _PERIPHERY)
	_add_fan(
		feet, facing * facts.hearing_radius, TAU if facts.hearing_radius > 0.0 else 0.0, _HEARING
	)


func _add_fan(center: Variant, ahead: Variant, angle: float, color: Color) -> void:
	if angle <= 0.0:
		return
	var outline := []
	for step: int in _SEGMENTS + 1:
		var turn := angle * (float(step) / _SEGMENTS - 0.5)
		if ahead is Vector3:
			outline.append(center + (ahead as Vector3).rotated(Vector3.UP, turn))
		else:
			outline.append(center + (ahead as Vector2).rotated(turn))
	if angle < TAU - 0.01:
		outline.append(center)
	_add_loop(outline, color)


func _add_route(agent: WitsAgent) -> void:
	if is_instance_valid(agent.route) and agent.route.is_inside_tree():
		_add_loop(Routes.points_of(agent.route), _ROUTE)


func _add_loop(points: Array, color: Color) -> void:
	for index: int in points.size():
		_ends.append_array([points[index - 1], points[index]])
		_colors.append_array([color, color])
