extends SceneTree
## Compiles every script of the project, so that strict.cfg's warnings become errors.


func _initialize() -> void:
	var count := _compile("res://")
	print("compiled %d scripts" % count)
	quit(0 if count > 0 else 1)


func _compile(folder: String) -> int:
	var count := 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			count += 1 if load(folder.path_join(file)) != null else 0
	for child: String in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(child))
	return count
