@tool
extends EditorPlugin
## Does in the editor what the manual's tutorial says, and checks what the editor then shows. The
## tutorial's listings are in res://listings. With a folder as its second argument, it also takes
## the manual's picture.

const ArchetypeEditor := preload("res://addons/wits/editor/archetype_editor.gd")
const DebuggerTab := preload("res://addons/wits/editor/debugger_tab.gd")

var _failures := 0
var _checks := 0
var _level: Node


func _enter_tree() -> void:
	if OS.get_cmdline_user_args().has("--follow-tutorial"):
		_follow.call_deferred()


func _follow() -> void:
	await _seconds(0.5)
	await _scan()
	await _make_level()
	await _check_usual_mistakes()
	await _give_an_action()
	await _check_that_no_text_is_lost()
	await _play()
	print("%d tests, %d failed" % [_checks, _failures])
	if _failures > 0:
		get_tree().quit(1)  # The editor might ask about unsaved files.
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _make_level() -> void:
	var packed := PackedScene.new()
	var empty := Node3D.new()
	empty.name = "Level"
	packed.pack(empty)
	empty.free()
	ResourceSaver.save(packed, "res://level.tscn")
	await _scan()
	EditorInterface.open_scene_from_path("res://level.tscn")
	await _seconds(0.2)
	_level = EditorInterface.get_edited_scene_root()
	_add_nodes()
	_check_warning("WitsWorld3D", "has not been baked")
	_check_warning("Player/WitsPerceivable3D", "Put the parent in a group")
	_check_warning("Guard/WitsAgent3D", 'hunts the group "player"')

	_set_up(
		"NavigationRegion3D/Floor",
		{size = Vector3(40, 1, 40), position = Vector3(0, -0.5, 0), use_collision = true}
	)
	_set_up(
		"NavigationRegion3D/Wall",
		{size = Vector3(12, 3, 1), position = Vector3(0, 1.5, -5), use_collision = true}
	)
	_set_up("NavigationRegion3D", {navigation_mesh = NavigationMesh.new()})
	for body: String in ["Player", "Guard"]:
		_set_up(body + "/CollisionShape3D", {shape = CapsuleShape3D.new()})
		_set_up(body + "/MeshInstance3D", {mesh = CapsuleMesh.new()})
	_set_up("Player", {position = Vector3(0, 1, -9), script = await _write_script("player.gd")})
	_level.get_node("Player").add_to_group(&"player", true)
	_set_up("Guard", {position = Vector3(0, 1, 3)})
	for viewer: String in ["Camera3D", "DirectionalLight3D"]:
		_set_up(viewer, {position = Vector3(0, 22, 12), rotation_degrees = Vector3(-60, 0, 0)})
	_level.get_node("NavigationRegion3D").bake_navigation_mesh(false)
	_check(_all_warnings().is_empty(), "the level has no warnings %s" % _all_warnings())

	var drawn := func() -> AABB:
		var lines := _level.get_node("Guard/WitsAgent3D").find_children(
			"*", "MeshInstance3D", true, false
		)
		return lines[0].get_aabb() if not lines.is_empty() else AABB()
	await _within(5, "the editor draws the cone and the radius", func() -> bool:
		return absf(drawn.call().position.z + 12.0) < 0.1 and absf(drawn.call().end.z - 13.0) < 0.1)
	_save_scene()
	DirAccess.copy_absolute("res://level.tscn", "res://first_level.tscn.txt")


func _add_nodes() -> void:
	var parents: Array[Node] = [_level]
	var row := RegEx.create_from_string("^([│ ]*)[├└]─ (\\w+)(?: \\((\\w+)\\))?$")
	for line: String in FileAccess.get_file_as_string(
		"res://listings/nodes.txt"
	).split("\n", false).slice(1):
		var parts := row.search(line)
		var type := parts.get_string(3) if parts.get_string(3) != "" else parts.get_string(2)
		var depth := 1 if parts.get_string(1) != "" else 0
		parents.resize(depth + 1)
		parents.append(_add(parents[depth], type, parts.get_string(2)))


func _add(parent: Node, type: String, title: String) -> Node:
	var node: Node = ClassDB.instantiate(type) if ClassDB.class_exists(type) else null
	for known: Dictionary in ProjectSettings.get_global_class_list():
		if known.class == type and FileAccess.file_exists(known.icon):
			node = load(known.path).new()
	node.name = title
	parent.add_child(node)
	node.owner = _level
	return node


func _check_usual_mistakes() -> void:
	var body := _add(_level, "RigidBody3D", "Mistake")
	var agent := _add(body, "WitsAgent3D", "Agent")
	_check_warning("Mistake/Agent", "A rigid body")
	agent.radius = 16.0
	_check_warning("Mistake/Agent", "the scene's own unit")
	_check_warning("Mistake/Agent", "is baked for 0.5")
	agent.archetype = WitsArchetype.new()
	_check_warning("Mistake/Agent", "whose name ends in .wits")
	_add(body, "WitsPerceivable3D", "Second")
	_check_warning("Mistake/Second", "one agent or one perceivable")
	_add(body, "WitsSound2D", "Flat")
	_check_warning("Mistake/Flat", "must be a Node2D")
	body.free()
	var world := _level.get_node("WitsWorld3D")
	_level.remove_child(world)
	_check_warning("Guard/WitsAgent3D", "needs a WitsWorld3D")
	_level.add_child(world)
	world.owner = _level
	await _seconds(0.1)


func _give_an_action() -> void:
	ResourceSaver.save(WitsArchetype.new(), "res://guard.wits")
	await _scan()
	var archetype := load("res://guard.wits") as WitsArchetype
	EditorInterface.edit_resource(archetype)
	await _seconds(0.2)
	var editor: ArchetypeEditor = _find(ArchetypeEditor)
	_check(
		editor.is_visible_in_tree() and editor.problems.item_count == 0,
		"a new archetype opens with no mistake"
	)

	var text := _listing("guard.wits")
	await _type(editor, text)
	var line := text.get_slice("strike", 0).count("\n")
	_check(
		editor.problems.get_item_text(0).begins_with("guard.wits:%d:" % (line + 1)),
		"the mistake is listed with its line"
	)
	_check(editor.code.get_line_background_color(line).r > 0.5, "its line is red")
	_set_up("Guard/WitsAgent3D", {archetype = archetype})
	editor.save_all()
	_check_warning("Guard/WitsAgent3D", "unknown task 'strike'")

	_set_up("Guard", {script = await _write_script("guard.gd")})
	await _within(
		3,
		"the check knows the project's action",
		func() -> bool: return editor.problems.item_count == 0
	)
	await _type(editor, text.replace('"damage"', '"damge"'))
	_check(editor.problems.get_item_text(0).contains("damage"), "it knows the action's parameter")
	await _type(editor, text)
	editor.save_all()
	_set_up(".", {script = await _write_script("level.gd")})
	_check(_all_warnings().is_empty(), "the finished level has no warnings %s" % _all_warnings())
	_save_scene()


func _check_that_no_text_is_lost() -> void:
	var editor: ArchetypeEditor = _find(ArchetypeEditor)
	var text := _listing("guard.wits")
	var on_disk := func() -> String: return FileAccess.get_file_as_string("res://guard.wits")
	_write("res://guard.wits", text + "// From elsewhere.")
	ResourceSaver.save(load("res://guard.wits"))
	_save_scene()
	_check(on_disk.call().ends_with("elsewhere."), "saving a scene leaves an archetype alone")

	editor.open("res://guard.wits")
	await _type(editor, text + "// Typed.")
	_write("res://guard.wits", text + "// Newer.")
	editor.save_all()
	_check(
		editor.conflict.visible and on_disk.call().ends_with("Newer."), "it asks about a newer file"
	)
	editor.conflict.confirmed.emit()
	_check(on_disk.call().ends_with("Typed."), "it overwrites that if it is told to")

	_write("res://old.wits", text)
	editor.open("res://old.wits")
	await _type(editor, text + "// Moved.")
	DirAccess.rename_absolute("res://old.wits", "res://new.wits")
	EditorInterface.get_file_system_dock().files_moved.emit("res://old.wits", "res://new.wits")
	editor.save_all()
	var is_moved := FileAccess.get_file_as_string("res://new.wits").ends_with("Moved.")
	_check(is_moved and not FileAccess.file_exists("res://old.wits"), "it follows a rename")

	_write("res://own_agent.gd", "extends WitsAgent3D\nfunc action_wave() -> void:\n\tpass\n")
	await _scan()
	var plain := _add(_add(_level, "Node3D", "Plain"), "Node", "Agent")
	plain.set_script(load("res://own_agent.gd"))
	await _type(editor, '{"version": 1, "behavior": "wave"}')
	_check(editor.problems.item_count == 0, "it knows the action of an agent that is no tool")
	editor.save_all()
	plain.get_parent().free()
	editor.open("res://guard.wits")
	_save_scene()


func _play() -> void:
	EditorInterface.play_current_scene()
	await _within(20, "the debugger has a tab", func() -> bool: return _find(DebuggerTab) != null)
	var tab: DebuggerTab = _find(DebuggerTab)
	await _within(20, "the game has a world", func() -> bool: return tab.has_world)
	_reveal(tab)
	await _within(10, "the tab lists the guard", func() -> bool: return tab.agents.item_count == 1)
	tab.agents.select(0)
	tab.agents.item_selected.emit(0)
	await _within(
		10,
		"it shows the running task",
		func() -> bool: return _text_of(tab.deciders.get_root()).contains("rounds running")
	)

	var editor: ArchetypeEditor = _find(ArchetypeEditor)
	var changes := """
		"blackboard": {"mood": 0.25},
		"behavior": {"choose": [
			{"name": "sulk", "consider": [{"input": "mood"}], "do": {"wait": 9}}]}"""
	await _type(
		editor,
		'{"version": 1, "extends": "res://addons/wits/characters/guard_3d.wits", %s}' % changes
	)
	editor.save_all()
	await _within(10, "saving the file reloads it, and scores show", func() -> bool:
		return _text_of(tab.deciders.get_root()).contains("sulk running 0.250"))
	_check(_text_of(tab.memory.get_root()).contains("mood 0.25"), "the tab shows its memory")
	await _type(editor, _listing("guard.wits"))
	editor.save_all()

	var page := ProjectSettings.globalize_path("user://replay.html")
	tab.ask_for_page(page)
	await _within(10, "it writes the replay page", func() -> bool:
		return FileAccess.file_exists(page))
	_check(FileAccess.get_file_as_string(page).contains("</html>"), "the page is whole")
	EditorInterface.stop_playing_scene()
	if OS.get_cmdline_user_args().size() > 1:
		await _take_picture(tab, OS.get_cmdline_user_args()[1])


func _take_picture(tab: DebuggerTab, folder: String) -> void:
	_set_up("Player", {position = Vector3(11, 1, -8)})
	_save_scene()
	EditorInterface.edit_node(_level.get_node("Guard/WitsAgent3D"))
	await _seconds(1)
	EditorInterface.play_current_scene()
	await _within(20, "the game runs again", func() -> bool: return tab.has_world)
	_reveal(tab)
	EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(
		Vector3(0, 17, 17), Vector3(0, 0, -1)
	)
	await _within(
		20,
		"the guard chases",
		func() -> bool: return _text_of(tab.deciders.get_root()).contains("pursue running")
	)
	await _seconds(0.3)
	get_viewport().get_texture().get_image().save_png(folder.path_join("godot-debugger.png"))
	EditorInterface.stop_playing_scene()


func _reveal(control: Control) -> void:
	control.show()
	var node := control.get_parent()
	while node != null and node is not EditorDock:
		if node is Control:
			node.show()
		node = node.get_parent()
	(node as EditorDock).make_visible()


func _text_of(item: TreeItem) -> String:
	var texts := PackedStringArray()
	for column: int in item.get_tree().columns:
		texts.append(item.get_text(column))
	return " ".join(texts + PackedStringArray(item.get_children().map(_text_of)))


func _type(editor: ArchetypeEditor, text: String) -> void:
	editor.code.select_all()
	editor.code.insert_text_at_caret(text)
	await _seconds(0.7)


# With no display there can be no thumbnail.
func _save_scene() -> void:
	EditorInterface.save_scene_as("res://level.tscn", false)


func _listing(file: String) -> String:
	return FileAccess.get_file_as_string("res://listings/%s.txt" % file)


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _write_script(file: String) -> Script:
	_write("res://" + file, _listing(file))
	await _scan()
	return load("res://" + file)


func _scan() -> void:
	EditorInterface.get_resource_filesystem().scan()
	await _seconds(0.2)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _seconds(0.1)


func _set_up(path: String, properties: Dictionary) -> void:
	for key: String in properties:
		_level.get_node(path).set(key, properties[key])


func _find(script: Script) -> Node:
	for node: Node in get_tree().root.find_children("*", "Container", true, false):
		if node.get_script() == script:
			return node
	return null


func _all_warnings() -> PackedStringArray:
	var all := PackedStringArray()
	for node: Node in _level.find_children("Wits*"):
		all.append_array(node._get_configuration_warnings())
	return all


func _check_warning(path: String, text: String) -> void:
	var warnings := " ".join(_level.get_node(path)._get_configuration_warnings())
	_check(
		warnings.contains(text),
		"%s warns: %s" % [path, text if warnings.contains(text) else warnings]
	)


func _within(time: float, what: String, condition: Callable) -> void:
	var end := Time.get_ticks_msec() + 5000.0 * time  # The editor keeps real time, and may be slow.
	while not condition.call() and Time.get_ticks_msec() < end:
		await _seconds(0.05)
	_check(condition.call(), what)


func _seconds(time: float) -> void:
	await get_tree().create_timer(time).timeout


func _check(holds: bool, what: String) -> void:
	_checks += 1
	_failures += 0 if holds else 1
	print("passed: editor: " if holds else "FAILED: editor: ", what)
