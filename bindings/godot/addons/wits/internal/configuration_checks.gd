@tool
extends RefCounted
## The warnings that the editor shows beside a node in the Scene dock.

const ArchetypeFile := preload("archetype_file.gd")
const BodyShape := preload("body_shape.gd")
const EditorView := preload("editor_view.gd")
const Routes := preload("routes.gd")
const Tags := preload("tags.gd")
const TileGrid := preload("tile_grid.gd")
const Words := preload("words.gd")

const _SMALL_RADIUS_IN_PIXELS := 8.0


## Keeps a node's warnings, and an agent's cone, up to date in the editor.
static func watch(node: Node) -> void:
	if node.is_part_of_edited_scene() and _view_of(node) == null:
		node.add_child(EditorView.new(), false, Node.INTERNAL_MODE_BACK)


## Notes a node's warnings, so that the editor is asked to show them anew when they change.
static func remember(node: Node, warnings: PackedStringArray) -> PackedStringArray:
	if _view_of(node) != null:
		_view_of(node).note_warnings(warnings)
	return warnings


## What shows that an archetype in metres is used in pixels, or "".
static func find_wrong_unit(facts: Dictionary, radius: float, is_3d: bool) -> String:
	var size := radius if is_3d else maxf(radius, _SMALL_RADIUS_IN_PIXELS)
	var text := "It %s, which is little for its size. Archetypes use the scene's own unit."
	if facts.sight_range > 0.0 and facts.sight_range < 2.0 * size:
		return text % ("sees %s far" % facts.sight_range)
	if facts.speed > 0.0 and facts.speed < size / 2.0 and not is_3d:
		return text % ("has a speed of %s" % facts.speed)
	return ""


static func for_world(world: WitsWorld) -> PackedStringArray:
	var warnings := PackedStringArray()
	var is_3d := world._is_3d()
	if world.get(&"sight_mask") == 0:
		warnings.append("The sight mask is empty, so agents see through walls.")
	for sibling: Node in world.get_parent().get_children():
		if sibling != world and (sibling is WitsWorld3D if is_3d else sibling is WitsWorld2D):
			warnings.append("The scene has another world beside this one. It needs only one.")
	var regions := _regions_of(world, is_3d)
	for region: Node in regions:
		if _mesh_of(region) == null or _mesh_of(region).call(&"get_polygon_count") == 0:
			warnings.append("%s has not been baked, so agents cannot walk on it." % region.name)
	if regions.is_empty():
		var grid := TileGrid.new([] if is_3d else _find_in_scene(world, "TileMapLayer"))
		var wanted := "NavigationRegion3D" if is_3d else "NavigationRegion2D or solid tiles"
		if not grid.problem.is_empty():
			warnings.append(grid.problem)
		elif grid.is_empty():
			warnings.append(
				"The scene has no %s, so agents will walk straight into walls." % wanted
			)
	return warnings


static func for_entity(entity: WitsEntity) -> PackedStringArray:
	var warnings := _for_any(entity, entity._is_3d(), entity._has_fitting_body())
	if not entity._has_fitting_body():
		return warnings
	var body := entity.get_body()
	if BodyShape.entity_of(body) != entity:
		warnings.append(
			"A body needs one agent or one perceivable. Agents can be perceived anyway."
		)
	var tags := Tags.of_nodes([entity, body])
	if entity is WitsPerceivable and tags.is_empty() and entity.team == 0:
		warnings.append('Put the parent in a group, such as "player", by which agents can know it.')
	return warnings


static func for_agent(agent: WitsAgent) -> PackedStringArray:
	var warnings := for_entity(agent)
	if not agent._has_fitting_body() or not agent.is_inside_tree():
		return warnings
	var file := file_of(agent)
	warnings.append_array(file.unusable_words + file.warnings)
	if not file.failure.is_empty():
		warnings.append(file.failure)
		return warnings
	if agent.route != null and Routes.find_problem(agent.route, file.facts.route_keys) != "":
		warnings.append(Routes.find_problem(agent.route, file.facts.route_keys))
	return warnings + _for_body(agent, file.facts) + _for_stock_guard(agent)


static func for_sound(sound: WitsSound) -> PackedStringArray:
	return _for_any(sound, sound._is_3d(), sound._has_fitting_body())


## The agent's archetype, as it loads with the agent's own methods.
static func file_of(agent: WitsAgent) -> ArchetypeFile:
	var scripts := Words.scripts_of(agent._get_word_owners())
	var view := _view_of(agent)
	var path := agent._get_archetype_path()
	var fingerprint := [path, Words.fingerprint(scripts)].hash()
	if view != null and view.fingerprint == fingerprint and not view.file.has_changed():
		return view.file
	var file := ArchetypeFile.new(path, Words.of_scripts(scripts).values())
	file.check(agent._is_3d())
	if view != null:
		view.file = file
		view.fingerprint = fingerprint
	return file


static func _view_of(node: Node) -> EditorView:
	for child: Node in node.get_children(true):
		if child is EditorView:
			return child
	return null


static func _for_any(node: Node, is_3d: bool, has_fitting_parent: bool) -> PackedStringArray:
	var suffix := "3D" if is_3d else "2D"
	if not has_fitting_parent:
		return ["It stands for its parent, which must be a Node%s." % suffix]
	# A character's own scene has no world, and gets one from the level that it is put in.
	var is_in_level := not _regions_of(node, is_3d).is_empty()
	is_in_level = is_in_level or not _find_in_scene(node, "TileMapLayer").is_empty()
	if WitsWorld._home_of(node, is_3d) == null and (is_in_level or not Engine.is_editor_hint()):
		return ["The scene needs a WitsWorld%s." % suffix]
	return []


static func _for_body(agent: WitsAgent, facts: Dictionary) -> PackedStringArray:
	var warnings := PackedStringArray()
	var body := agent.get_body()
	var radius := agent.radius if agent.radius > 0.0 else BodyShape.new(body).radius
	if agent.moves_body and facts.speed > 0.0 and (body is RigidBody2D or body is RigidBody3D):
		warnings.append("A rigid body cannot be walked. Turn Moves Body off, and push it yourself.")
	var wrong_unit := find_wrong_unit(facts, radius, agent._is_3d())
	if not wrong_unit.is_empty():
		warnings.append(wrong_unit)
	for region: Node in _regions_of(agent, agent._is_3d()):
		var mesh := _mesh_of(region)
		if mesh != null and facts.speed > 0.0 and radius > 1.25 * mesh.get(&"agent_radius"):
			var text := "Its radius is %s, but %s is baked for %s, so it may stick in gaps."
			warnings.append(text % [snappedf(radius, 0.01), region.name, mesh.get(&"agent_radius")])
	return warnings


static func _for_stock_guard(agent: WitsAgent) -> PackedStringArray:
	if agent.archetype != null or WitsWorld._home_of(agent, agent._is_3d()) == null:
		return []
	for player: Node in agent.get_tree().get_nodes_in_group(&"player"):
		if player is WitsEntity or BodyShape.entity_of(player) != null:
			return []
	return ['The stock guard hunts the group "player", and this scene has no perceivable in it.']


static func _regions_of(node: Node, is_3d: bool) -> Array[Node]:
	return _find_in_scene(node, "NavigationRegion3D" if is_3d else "NavigationRegion2D")


static func _mesh_of(region: Node) -> Resource:
	return region.get(&"navigation_mesh" if region is NavigationRegion3D else &"navigation_polygon")


static func _find_in_scene(node: Node, type: String) -> Array[Node]:
	var scene := node
	while scene.owner != null:
		scene = scene.owner
	var found := scene.find_children("*", type)
	if scene.is_class(type):
		found.append(scene)
	return found
