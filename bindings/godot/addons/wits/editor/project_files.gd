@tool
extends RefCounted
## Checks an archetype file by itself, with the actions and conditions of the whole project.

const ArchetypeFile := preload("../internal/archetype_file.gd")
const Words := preload("../internal/words.gd")


static func find(extension: String, folder: EditorFileSystemDirectory = null) -> PackedStringArray:
	if folder == null:
		folder = EditorInterface.get_resource_filesystem().get_filesystem()
	var paths := PackedStringArray()
	for index: int in folder.get_file_count():
		if folder.get_file(index).get_extension().to_lower() == extension:
			paths.append(folder.get_file_path(index))
	for index: int in folder.get_subdir_count():
		paths.append_array(find(extension, folder.get_subdir(index)))
	return paths


## The words of every script file, and of the scripts that are built into the open scene.
static func find_words() -> Array:
	var scripts: Array[Script] = []
	var declaration := RegEx.create_from_string("func\\s+(action|condition|value)_")
	for path: String in find("gd"):
		var has_words := declaration.search(FileAccess.get_file_as_string(path)) != null
		var script: Script = load(path) if has_words else null
		if script != null:
			scripts.append(script)
	var scene := EditorInterface.get_edited_scene_root()
	for agent: Node in scene.find_children("*", "WitsAgent") if scene != null else []:
		# No method of the agent can be called here if its script is not a tool.
		scripts.append_array(Words.scripts_of([agent, agent.get_parent()]))

	var words: Dictionary[String, Dictionary] = {}
	for script: Script in scripts:
		for word: Dictionary in Words.of_scripts([script]).values():
			if word.problem == "":
				_merge(words.get_or_add(word.method, word), word)
	return words.values()


## `edited` is a text that stands in for the file.
static func check(path: String, words: Array, edited: Variant = null) -> ArchetypeFile:
	var file := ArchetypeFile.new(path, words)
	file.check(true, edited)
	return file


# Two scripts may give one method different parameters. The file may be meant for either, so it
# passes with what either takes. Each agent's own warnings are exact.
static func _merge(word: Dictionary, other: Dictionary) -> void:
	if word.parameters != other.parameters:
		var by_name := {}
		for parameter: Dictionary in word.parameters + other.parameters:
			by_name.get_or_add(parameter.name, parameter.merged({is_required = false}, true))
		word.parameters = by_name.values()
	word.needs_target = word.needs_target and other.needs_target
