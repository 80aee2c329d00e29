@tool
class_name WitsArchetypeSaver
extends ResourceFormatSaver
## Writes a [WitsArchetype] as a [code].wits[/code] file. Godot finds it by itself.


func _recognize(resource: Resource) -> bool:
	return resource is WitsArchetype


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["wits"] if resource is WitsArchetype else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_buffer((resource as WitsArchetype)._bytes) else ERR_FILE_CANT_WRITE
