extends RefCounted
## Keeps the entities of one world in step with their nodes.
##
## A node that changes only marks itself, and the roster deals with it at the start of the next
## physics frame. So nodes can be added, moved and freed at any time, and one that gets a new parent
## stays who it was.

const ArchetypeFile := preload("archetype_file.gd")
const BodyShape := preload("body_shape.gd")
const Checks := preload("configuration_checks.gd")
const Routes := preload("routes.gd")
const SavedNodes := preload("saved_nodes.gd")
const Tags := preload("tags.gd")
const UnseenColliders := preload("unseen_colliders.gd")
const Words := preload("words.gd")

var entities: Dictionary[int, WitsEntity] = {}
var next_id: int = 1
var unseen_colliders := UnseenColliders.new()
var saved_nodes: SavedNodes = null  ## From a load until the next physics frame.

var _world: WitsWorld
var _native: WitsNative
var _tags := Tags.new()
var _named_tags: Dictionary[String, bool] = {}  # Those that the archetypes mention.
var _warned: Dictionary[String, bool] = {}
var _departed := PackedInt64Array()
var _failed := PackedInt64Array()  # The instance ids of those that could not join.


func _init(world: WitsWorld) -> void:
	_world = world
	_native = world._native


func find(id: int) -> WitsEntity:
	var entity: Variant = entities.get(id)
	return entity if is_instance_valid(entity) else null


## The entity that a node is the body of, or a part of. It is 0 if there is none.
func id_of_part(node: Node) -> int:
	while node != null:
		var entity := BodyShape.entity_of(node)
		if entity != null:
			if entity._id == 0:
				_world._take_in_early(entity)
			return entity._id if entity._world == _world else 0
		node = node.get_parent()
	return 0


func note_departure(id: int) -> void:
	_departed.append(id)


## Lets those that could not join try again, since a file or the level has changed.
func retry_failed() -> void:
	for instance_id: int in _failed:
		if is_instance_id_valid(instance_id):
			(instance_from_id(instance_id) as WitsEntity)._unsettle()
	_failed.clear()


func update() -> void:
	for id: int in _departed:
		if entities.has(id) and (find(id) == null or not find(id).is_inside_tree()):
			remove(id)
	_departed.clear()

	var tree := _world.get_tree()
	for node: Node in _tags.find_changed(tree):
		var entity := find(_native.find_member(node))
		if entity != null:
			entity._unsettle()
	var unsettled: Array[WitsEntity] = []
	for entity: WitsEntity in tree.get_nodes_in_group(WitsEntity._UNSETTLED):
		if WitsWorld._home_of(entity, entity._is_3d()) == _world:
			entity.remove_from_group(WitsEntity._UNSETTLED)
			unsettled.append(entity)
	# All join first, since one may be another's holder or be named in what was asked of another.
	for entity: WitsEntity in unsettled:
		_join_or_leave(entity)
	for entity: WitsEntity in unsettled:
		if entity._has_fitting_body():
			_refresh(entity)
	_finish_load()


## It stays marked, so that the next physics frame takes up whatever else is set until then.
func take_in_early(entity: WitsEntity) -> void:
	if entity.is_inside_tree() and WitsWorld._home_of(entity, entity._is_3d()) == _world:
		_join_or_leave(entity)


## Forgets all nodes, without touching the simulation. They then look for a world again.
func release_all() -> void:
	for id: int in entities:
		_release(id)
	entities.clear()


func _release(id: int) -> void:
	_world._overlays.forget(id)
	var entity := find(id)
	if entity != null:
		entity._id = 0
		entity._world = null
		entity._unsettle()


func remove(id: int) -> void:
	_native.set_member_state(id, false, true)
	_world._word_runner.end_runs_of(id)
	_native.remove_member(id)
	_release(id)
	entities.erase(id)


func _join_or_leave(entity: WitsEntity) -> void:
	if not entity._has_fitting_body():
		var kind := "Node3D" if entity._is_3d() else "Node2D"
		entity._report_problem("its parent must be a %s" % kind)
		return
	var body := entity.get_body()
	if not body.is_connected(&"visibility_changed", entity._unsettle):
		body.connect(&"visibility_changed", entity._unsettle)

	var agent := entity as WitsAgent
	var is_outdated := agent != null and agent._loaded_path != agent._get_archetype_path()
	var wants_in := entity._wants_to_be_in_world()
	if entity._id != 0 and (entity._world != _world or is_outdated or not wants_in):
		entity._world._roster.remove(entity._id)
		entity.remove_from_group(WitsEntity._UNSETTLED)
	if entity._id == 0 and wants_in and not _join(entity):
		_failed.append(entity.get_instance_id())


func _join(entity: WitsEntity) -> bool:
	var agent := entity as WitsAgent
	var path := ""
	if agent != null:
		path = agent._get_archetype_path()
		var file := _file_of(agent)
		if not file.failure.is_empty():
			return false
		_tags.watch(file.facts.tags)
		for tag: String in file.facts.tags:
			_named_tags[tag] = true
	if entity._first_path.is_empty() and entity.get_body().owner != null:
		entity._first_path = str(_world.get_parent().get_path_to(entity.get_body()))

	var record := saved_nodes.claim(entity) if saved_nodes != null else {}
	var id: int = record.get("id", next_id)
	var failure := _native.add_member(id, path, _describe(entity, BodyShape.new(entity.get_body())))
	entity._report_problem(failure)
	if not failure.is_empty():
		return false
	next_id = maxi(next_id, id + 1)
	entities[id] = entity
	entity._world = _world
	entity._id = id
	entity._report_state(true)
	if agent != null:
		agent._loaded_path = path
		agent._has_route = record.get("archetype") == path
		agent._applied_detail = -1.0
	return true


func _file_of(agent: WitsAgent) -> ArchetypeFile:
	var scripts := Words.scripts_of(agent._get_word_owners())
	return _world._archetypes.prepare(agent._get_archetype_path(), scripts)


func _refresh(entity: WitsEntity) -> void:
	var shape := BodyShape.new(entity.get_body())
	unseen_colliders.note(entity, shape)
	if entity._id == 0:
		return
	for resource: Resource in shape.shapes:
		if not resource.changed.is_connected(entity._unsettle):
			resource.changed.connect(entity._unsettle)
	entity._report_problem(_native.change_member(entity._id, _describe(entity, shape)))
	if entity is WitsAgent:
		_refresh_agent(entity as WitsAgent, shape)
	entity._run_postponed()


func _refresh_agent(agent: WitsAgent, shape: BodyShape) -> void:
	var body := agent.get_body()
	if agent.moves_body and body is CharacterBody2D:
		# Seen from above there are no floors, and another body must not carry it along as one.
		(body as CharacterBody2D).motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	_world._overlays.choose(agent._id, agent.overlays)
	if agent._applied_detail != agent.detail_interval:
		agent._applied_detail = agent.detail_interval
		_world._report(_native.set_detail(agent._id, agent.detail_interval))

	var facts := _file_of(agent).facts
	if not agent._has_route and not facts.is_empty():
		agent._has_route = true
		Routes.give_to(agent, _native, facts)
	if not facts.is_empty():
		var problem := Checks.find_wrong_unit(facts, shape.radius, agent._is_3d())
		_warn_once(agent._loaded_path, problem)


func _warn_once(about: String, problem: String) -> void:
	if not problem.is_empty() and not _warned.has(about):
		_warned[about] = true
		push_warning("wits: %s: %s" % [about, problem])


func _describe(entity: WitsEntity, shape: BodyShape) -> Dictionary:
	var description := entity._describe(shape)
	var tags := Tags.of_nodes([entity, entity.get_body()])
	_tags.watch(tags)
	if tags.size() > Tags.MOST:
		tags = _most_useful(entity, tags)
	for tag: String in tags:
		if not _named_tags.has(tag) and _named_tags.has(tag.to_lower()):
			_warn_once("the group '%s'" % tag, "Archetypes know it only as '%s'." % tag.to_lower())
	description.tags = tags
	description.holder = _holder_of(entity)
	return description


# A thing below another entity's body is carried by that, if that can move.
func _holder_of(entity: WitsEntity) -> int:
	var node := entity.get_body().get_parent()
	while node != null and entity is WitsPerceivable:
		var other := BodyShape.entity_of(node)
		if other != null and other._world == _world:
			if other is WitsAgent or node is CharacterBody2D or node is CharacterBody3D:
				return other._id
		node = node.get_parent()
	return 0


func _most_useful(entity: WitsEntity, tags: PackedStringArray) -> PackedStringArray:
	var named := Array(tags).filter(func(tag: String) -> bool: return _named_tags.has(tag))
	var others := Array(tags).filter(func(tag: String) -> bool: return not _named_tags.has(tag))
	if named.size() > Tags.MOST:
		push_warning(entity._message("only %d of its groups can be tags" % Tags.MOST))
	return (named + others).slice(0, Tags.MOST)


func _finish_load() -> void:
	if saved_nodes != null:
		for key: String in saved_nodes.get_missing_agents():
			push_warning(
				"wits: the saved agent '%s' has no node in this scene, and is left out" % key
			)
		saved_nodes = null
		_native.remove_unclaimed()
