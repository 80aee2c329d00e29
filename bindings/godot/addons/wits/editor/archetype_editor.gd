@tool
extends VBoxContainer
## Edits archetype files, and shows their mistakes at their lines while you type.

const ProjectFiles := preload("project_files.gd")

const _SECONDS_AFTER_TYPING := 0.4

var path: String = ""
var code := CodeEdit.new()
var problems := ItemList.new()
var conflict := ConfirmationDialog.new()

var _title := Label.new()
var _save_button := Button.new()
var _delay := Timer.new()
var _unsaved: Dictionary[String, String] = {}  # The edited texts, by their paths.
var _read_hashes: Dictionary[String, String] = {}  # Of each file, as it was when editing began.


func _ready() -> void:
	var bar := HBoxContainer.new()
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.text = "Double-click a .wits file in the FileSystem dock to edit it here."
	_save_button.text = "Save"
	_save_button.disabled = true
	_save_button.pressed.connect(save_all)
	bar.add_child(_title)
	bar.add_child(_save_button)

	code.editable = false
	code.gutters_draw_line_numbers = true
	code.auto_brace_completion_enabled = true
	code.indent_automatic = true
	code.size_flags_vertical = SIZE_EXPAND_FILL
	code.custom_minimum_size.y = 200.0 * EditorInterface.get_editor_scale()
	code.syntax_highlighter = _make_highlighter()
	code.add_theme_font_override(&"font", get_theme_font(&"source", &"EditorFonts"))
	code.text_changed.connect(_on_typed)
	code.focus_entered.connect(_read_again_if_saved)

	problems.auto_height = true
	problems.item_selected.connect(_go_to_problem)
	_delay.one_shot = true
	_delay.timeout.connect(check)
	conflict.title = "Archetypes are newer on disk"
	conflict.ok_button_text = "Overwrite"
	conflict.confirmed.connect(_settle_conflicts.bind(true))
	conflict.add_button("Reload from Disk").pressed.connect(_settle_conflicts.bind(false))
	for child: Node in [bar, code, problems, conflict, _delay]:
		add_child(child)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_read_again_if_saved()


func open(file_path: String) -> void:
	path = file_path
	if not _unsaved.has(path):
		_read_hashes[path] = FileAccess.get_md5(path)
	var text: Variant = _unsaved.get(path, _read())
	# A file in an unknown encoding would be spoiled by saving it from here.
	code.editable = text != null
	code.text = text if text != null else ""
	code.clear_undo_history()
	check()


func get_unsaved_paths() -> PackedStringArray:
	return _unsaved.keys()


## A file that another program has changed meanwhile is saved only after a question.
func save_all() -> void:
	for each: String in _unsaved.keys():
		if not _has_changed_on_disk(each):
			_save(each)
	var conflicts := _unsaved.keys().filter(_has_changed_on_disk)
	if not conflicts.is_empty():
		conflict.dialog_text = "Another program has changed:\n" + "\n".join(conflicts)
		conflict.popup_centered()
	check()


## Keeps what was typed beside its file, for when there is no way to ask.
func save_drafts() -> void:
	for each: String in _unsaved:
		FileAccess.open(each + ".unsaved", FileAccess.WRITE).store_string(_unsaved[each])
		print("wits: the unsaved text of %s is in %s.unsaved" % [each, each])


func follow_move(old_path: String, new_path: String) -> void:
	for table: Dictionary in [_unsaved, _read_hashes]:
		if table.has(old_path):
			table[new_path] = table[old_path]
			table.erase(old_path)
	if path == old_path:
		path = new_path
		_delay.start(_SECONDS_AFTER_TYPING)


func check() -> void:
	if path.is_empty():
		return
	_title.text = path + ("(*)" if _unsaved.has(path) else "")
	_save_button.disabled = _unsaved.is_empty()
	problems.clear()
	for line: int in code.get_line_count():
		code.set_line_background_color(line, Color.TRANSPARENT)
	var file := ProjectFiles.check(path, ProjectFiles.find_words(), _unsaved.get(path))
	if not file.failure.is_empty():
		_add_problem(file.failure, get_theme_color(&"error_color", &"Editor"))
	for warning: String in file.warnings:
		_add_problem(warning, get_theme_color(&"warning_color", &"Editor"))
	problems.visible = problems.item_count > 0


func _has_changed_on_disk(file: String) -> bool:
	return FileAccess.file_exists(file) and FileAccess.get_md5(file) != _read_hashes.get(file)


func _save(file_path: String) -> void:
	var file := FileAccess.open(file_path, FileAccess.WRITE)
	if file == null or not file.store_string(_unsaved[file_path]):
		printerr("wits: %s could not be saved" % file_path)
		return
	file.close()
	_unsaved.erase(file_path)
	_read_hashes[file_path] = FileAccess.get_md5(file_path)
	EditorInterface.get_resource_filesystem().update_file(file_path)


func _settle_conflicts(keeps_typed: bool) -> void:
	conflict.hide()
	for each: String in _unsaved.keys().filter(_has_changed_on_disk):
		if keeps_typed:
			_save(each)
		else:
			_unsaved.erase(each)
	open(path)


func _read() -> Variant:
	return WitsNative.new().decode_text(FileAccess.get_file_as_bytes(path))


func _read_again_if_saved() -> void:
	if not _unsaved.has(path) and _has_changed_on_disk(path):
		open(path)


func _on_typed() -> void:
	_unsaved[path] = code.text
	_delay.start(_SECONDS_AFTER_TYPING)


# A message starts with "path:line:", where the path may be that of a file that this one extends.
func _add_problem(message: String, color: Color) -> void:
	var place := RegEx.create_from_string("^(.+?):(\\d+):").search(message)
	var index := problems.add_item(message.trim_prefix(path.get_base_dir()).trim_prefix("/"))
	problems.set_item_custom_fg_color(index, color)
	problems.set_item_tooltip(index, message)
	if place != null:
		var line := place.get_string(2).to_int() - 1
		problems.set_item_metadata(index, [place.get_string(1), line])
		if place.get_string(1) == path and line < code.get_line_count():
			code.set_line_background_color(line, Color(color, 0.25))


func _go_to_problem(index: int) -> void:
	var place: Variant = problems.get_item_metadata(index)
	if place != null:
		if place[0] != path:
			open(place[0])
		code.set_caret_line(place[1])
		code.center_viewport_to_caret()
		code.grab_focus()


static func _make_highlighter() -> CodeHighlighter:
	var color_of := func(part: String) -> Color:
		return EditorInterface.get_editor_settings().get(
			"text_editor/theme/highlighting/%s_color" % part
		)
	var highlighter := CodeHighlighter.new()
	highlighter.number_color = color_of.call("number")
	highlighter.symbol_color = color_of.call("symbol")
	highlighter.add_color_region('"', '"', color_of.call("string"))
	highlighter.add_color_region("//", "", color_of.call("comment"), true)
	highlighter.add_color_region("/*", "*/", color_of.call("comment"))
	for keyword: String in ["true", "false", "null"]:
		highlighter.add_keyword_color(keyword, color_of.call("keyword"))
	return highlighter
