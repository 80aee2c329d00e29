@tool
extends EditorPlugin
## Adds the editor for archetype files, the debugger tab and the export step. The nodes work
## without it.

const ArchetypeEditor := preload("archetype_editor.gd")
const DebuggerPlugin := preload("debugger_plugin.gd")
const ExportPlugin := preload("export_plugin.gd")
const ProjectFiles := preload("project_files.gd")

var _editor: ArchetypeEditor
var _dock: EditorDock
var _debugger := DebuggerPlugin.new()
var _export := ExportPlugin.new()
var _failures: Dictionary[String, String] = {}  # What was last printed for each file.


func _enter_tree() -> void:
	# In a fresh clone, Godot finds the loader only after its first scan, which would then miss all
	# archetypes. It replaces this one by its own at that time.
	if not ResourceLoader.get_recognized_extensions_for_type("").has("wits"):
		ResourceLoader.add_resource_format_loader(WitsArchetypeLoader.new())
	_editor = ArchetypeEditor.new()
	_dock = EditorDock.new()
	_dock.title = "Archetype"
	_dock.default_slot = EditorDock.DOCK_SLOT_BOTTOM
	_dock.available_layouts = EditorDock.DOCK_LAYOUT_ALL
	_dock.add_child(_editor)
	add_dock(_dock)
	add_debugger_plugin(_debugger)
	add_export_plugin(_export)
	EditorInterface.get_file_system_dock().files_moved.connect(_editor.follow_move)
	resource_saved.connect(_editor.check.unbind(1))  # A script may have gained an action.
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_check_all_files)


func _exit_tree() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_check_all_files)
	remove_export_plugin(_export)
	remove_debugger_plugin(_debugger)
	remove_dock(_dock)
	_dock.queue_free()


func _disable_plugin() -> void:
	_editor.save_drafts()


func _handles(object: Object) -> bool:
	return object is WitsArchetype


func _edit(object: Object) -> void:
	var path := (object as Resource).resource_path if object != null else ""
	if path.get_extension().to_lower() == "wits":
		_editor.open(path)
		_dock.make_visible()
	elif object != null and not path.is_empty():
		push_warning(
			"wits: an archetype must be a file whose name ends in .wits, and this is " + path
		)


func _save_external_data() -> void:
	_editor.save_all()


func _get_unsaved_status(for_scene: String) -> String:
	var unsaved := _editor.get_unsaved_paths()
	if unsaved.is_empty() or not for_scene.is_empty():
		return ""
	return "Save the changes to %s?" % ", ".join(unsaved)


# For files that are edited elsewhere. A mistake is printed once.
func _check_all_files() -> void:
	_editor.check()
	var paths := ProjectFiles.find("wits")
	var words := ProjectFiles.find_words()
	for path: String in paths:
		var failure := ProjectFiles.check(path, words).failure
		if not failure.is_empty() and failure != _failures.get(path):
			printerr(failure)
		_failures[path] = failure
