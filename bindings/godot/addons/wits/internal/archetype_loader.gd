@tool
class_name WitsArchetypeLoader
extends ResourceFormatLoader
## Makes [code].wits[/code] files appear as [WitsArchetype] resources. Godot finds it by itself.


func _get_recognized_extensions() -> PackedStringArray:
	return ["wits"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "wits" else ""


func _get_resource_script_class(path: String) -> String:
	return "WitsArchetype" if path.get_extension().to_lower() == "wits" else ""


# A file with mistakes still loads, so that it can be opened and mended.
func _load(path: String, _original_path: String, _threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	var archetype := WitsArchetype.new()
	archetype._source = path
	return archetype
