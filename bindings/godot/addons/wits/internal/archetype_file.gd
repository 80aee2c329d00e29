extends RefCounted
## One load of an archetype file into a simulation, and what came of it.

const Messages := preload("messages.gd")

var path: String
var words: Array  ## Those that it was loaded with.
var failure: String = ""  ## As "path:line: message".
var warnings := PackedStringArray()
var unusable_words := PackedStringArray()  ## Why each of those could not be offered to the file.
var facts: Dictionary = {}  ## Its ranges, blackboard keys and tags.
var files: Dictionary[String, int] = {}  ## Each that was asked for, with the hash of its bytes.

var _edited: Variant = null


## Loads it into a simulation of its own, only to learn what comes of that. `edited` is a text that
## stands in for the file.
func check(is_3d: bool = true, edited: Variant = null) -> void:
	var native := WitsNative.new()
	native.open_simulation(is_3d, 0)
	_edited = edited
	load_into(native)


func _init(file_path: String, given_words: Array) -> void:
	path = file_path
	words = given_words


func load_into(native: WitsNative) -> void:
	if path.is_empty() or path.contains("::") or path.get_extension() in ["tres", "res"]:
		failure = "The archetype must be a file of its own, whose name ends in .wits."
		return
	native.clear_words()
	for word: Dictionary in words:
		var problem: String = word.problem
		if problem.is_empty() and not native.add_word(word).is_empty():
			problem = "%s() cannot be used in files, since the name '%s' is taken or not allowed."
			problem %= [word.method, word.name]
		if not problem.is_empty():
			unusable_words.append(problem)
	failure = Messages.reword(native.load_archetype(path, _read))
	if failure.is_empty():
		warnings = native.get_warnings().split("\n", false)
		facts = native.get_archetype_facts(path)


func has_changed() -> bool:
	for file: String in files:
		if hash(read_bytes(file)) != files[file]:
			return true
	return false


## Null if there is no such file. This also finds files in the pack of an exported game.
static func read_bytes(file: String) -> Variant:
	if not FileAccess.file_exists(file):
		return null
	return FileAccess.get_file_as_bytes(file)


func _read(file: String) -> Variant:
	var bytes: Variant = read_bytes(file)
	files[file] = hash(bytes)
	return str(_edited).to_utf8_buffer() if file == path and _edited != null else bytes
