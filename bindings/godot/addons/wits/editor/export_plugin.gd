@tool
extends EditorExportPlugin
## Puts into an export the files that archetypes read. Godot does not know that one archetype
## extends another, and would turn a spreadsheet into translations.

const ProjectFiles := preload("project_files.gd")

const _ADDON := "res://addons/wits/"

var _words: Array = []
var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "wits"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_words = ProjectFiles.find_words()
	_added.clear()
	# Agents name these only at run time.
	_add_archetype(_ADDON + "characters/guard_2d.wits")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(_ADDON + "editor/") or _added.has(path):
		skip()
	elif path.get_extension().to_lower() == "wits":
		_add_archetype(path)
		skip()


func _add_archetype(path: String) -> void:
	for file: String in ProjectFiles.check(path, _words).files:
		if not _added.has(file) and FileAccess.file_exists(file):
			_added[file] = true
			add_file(file, FileAccess.get_file_as_bytes(file), false)
