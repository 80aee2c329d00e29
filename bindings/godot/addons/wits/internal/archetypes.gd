extends RefCounted
## The archetype files of one world. It loads each once, and again when it is edited.

const ArchetypeFile := preload("archetype_file.gd")
const Words := preload("words.gd")

const _MILLISECONDS_BETWEEN_LOOKS := 500

var _native: WitsNative
var _is_3d: bool
var _loaded: Dictionary[String, ArchetypeFile] = {}  # What the simulation has, by path.
var _script_paths: Dictionary[String, Array] = {}  # What each of those was loaded with.
var _uses: Dictionary[Array, Use] = {}  # By the path and the scripts.
var _next_look: int = 0


## A file as the agents with certain scripts use it. Each such pair is checked by itself.
class Use:
	var scripts: Array[Script]
	var fingerprint: int
	var file: ArchetypeFile


func _init(native: WitsNative, is_3d: bool) -> void:
	_native = native
	_is_3d = is_3d


## Makes sure that the simulation has the file, and that it suits these scripts.
func prepare(path: String, scripts: Array[Script]) -> ArchetypeFile:
	var key := [path] + scripts
	if not _uses.has(key):
		_uses[key] = Use.new()
		_uses[key].scripts = scripts
		_try(_uses[key], path, not _loaded.has(path))
	return _uses[key].file


## For each file, where its words come from. A load needs that before the agents' nodes exist.
func describe() -> Dictionary:
	var sources := {}
	for path: String in _loaded:
		sources[path] = {words = _loaded[path].words, scripts = _script_paths.get(path, [])}
	return sources


## Returns why the file of a save could not be loaded, or "". A patch may have changed the scripts,
## so the saved words count only where those cannot be found.
func prepare_for_save(path: String, source: Dictionary) -> String:
	if _loaded.has(path):
		return ""
	var scripts: Array[Script] = []
	for script_path: String in source.scripts:
		if script_path.begins_with("res://") and ResourceLoader.exists(script_path):
			scripts.append(load(script_path))
	var has_all: bool = scripts.size() == source.scripts.size()
	var file := ArchetypeFile.new(
		path, Words.of_scripts(scripts).values() if has_all else source.words
	)
	file.load_into(_native)
	if file.failure.is_empty():
		_loaded[path] = file
		_script_paths[path] = source.scripts
	return file.failure


## Only a game that runs from its project looks, since a pack never changes. It returns whether
## anything had changed. A file with a mistake leaves its agents as they are.
func reload_changed_files() -> bool:
	if not OS.has_feature("editor") or Time.get_ticks_msec() < _next_look:
		return false
	_next_look = Time.get_ticks_msec() + _MILLISECONDS_BETWEEN_LOOKS
	var reloaded := PackedStringArray()
	var has_changed := false
	for use: Use in _uses.values():
		var path := use.file.path
		var is_edited := use.file.has_changed()
		if is_edited or use.fingerprint != Words.fingerprint(use.scripts):
			has_changed = true
			var is_due := is_edited or not use.file.failure.is_empty()
			_try(use, path, is_due and not reloaded.has(path))
			if _loaded.get(path) == use.file:
				reloaded.append(path)
	return has_changed


func _try(use: Use, path: String, is_for_real: bool) -> void:
	use.fingerprint = Words.fingerprint(use.scripts)
	use.file = ArchetypeFile.new(path, Words.of_scripts(use.scripts).values())
	if is_for_real:
		use.file.load_into(_native)
	else:
		use.file.check(_is_3d)
	if not use.file.failure.is_empty():
		push_error(
			"wits: " + " ".join(PackedStringArray([use.file.failure]) + use.file.unusable_words)
		)
	elif is_for_real:
		_loaded[path] = use.file
		_script_paths[path] = use.scripts.map(
			func(script: Script) -> String: return script.resource_path
		)
		for warning: String in use.file.warnings:
			push_warning("wits: " + warning)
