@tool
class_name WitsArchetypeSaver
extends ResourceFormatSaver
## Writes a [WitsArchetype] as a [code].wits[/code] file. Godot finds it by itself.


func _recognize(resource: Resource) -> bool:
	return resource is WitsArchetype


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["wits"] if resource is WitsArchetype else []


# Godot also saves the resources of a scene with that scene, which must leave their files alone. So
# this only ever makes a new file: a copy, or a new archetype.
func _save(resource: Resource, path: String, _flags: int) -> Error:
	if FileAccess.file_exists(path):
		return OK if path == resource.resource_path else ERR_ALREADY_EXISTS
	var bytes := WitsArchetype._TEMPLATE.to_utf8_buffer()
	for source: String in [(resource as WitsArchetype)._source, resource.resource_path]:
		if source.get_extension() == "wits" and FileAccess.file_exists(source):
			bytes = FileAccess.get_file_as_bytes(source)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE
