class_name TestRun
extends SceneTree
## Runs the methods test_* of each *_test.gd in a folder. An error or a warning that a test does not
## expect fails it.
##
## godot --headless --fixed-fps 60 --script suite/run.gd -- FOLDER [PART OF A NAME]

const TestCase := preload("test_case.gd")


class Log extends Logger:
	var lines := PackedStringArray()

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		# Jolt says this when frames outrun its threads on a busy machine, and then waits for them.
		if not file.ends_with("jolt_job_system.cpp"):
			lines.append("%s %s (%s:%d)" % [code, rationale, file, line])


func _initialize() -> void:
	# Godot's own paths, which some tests compare with, must not depend on another thread's speed.
	ProjectSettings.set_setting("navigation/world/region_use_async_iterations", false)
	NavigationServer3D.map_set_use_async_iterations(root.world_3d.navigation_map, false)
	_run_all.call_deferred()


func _run_all() -> void:
	var arguments := OS.get_cmdline_user_args()
	var folder := "res://" + arguments[0]
	var part := arguments[1] if arguments.size() > 1 else "test_"
	var logged := Log.new()
	await process_frame
	unload_current_scene()  # An exported game has started its main scene.
	OS.add_logger(logged)
	var count := 0
	var failures := 0
	for file: String in ResourceLoader.list_directory(folder):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load(folder.path_join(file))
		failures += 0 if script != null and script.can_instantiate() else 1
		for method: Dictionary in script.get_script_method_list() if script != null else []:
			var title := "%s %s" % [file, method.name]
			if method.name.begins_with("test_") and title.contains(part):
				count += 1
				failures += 0 if await _run(script, method.name, title, logged) else 1
	OS.remove_logger(logged)
	print("%d tests, %d failed" % [count, failures])
	quit(0 if count > 0 and failures == 0 else 1)


func _run(script: GDScript, method: String, title: String, logged: Log) -> bool:
	logged.lines.clear()
	var test: TestCase = script.new()
	root.add_child(test)
	await test.call(method)
	var problems := test.problems
	var expected := test.expected_logs
	var is_skipped := test.is_skipped
	if test.check_count == 0 and not is_skipped:
		problems.append("it checks nothing")
	paused = false
	Engine.time_scale = 1.0
	test.queue_free()
	unload_current_scene()
	await process_frame
	await process_frame

	for line: String in logged.lines:
		var index := expected.find_custom(func(text: String) -> bool: return line.contains(text))
		if index >= 0:
			expected.remove_at(index)
		elif problems.size() < 10:
			problems.append("it logged: " + line)
	for text: String in expected:
		problems.append("it did not log: " + text)
	print(
		"FAILED: " if not problems.is_empty() else "skipped: " if is_skipped else "passed: ", title
	)
	for problem: String in problems:
		print("    ", problem)
	return problems.is_empty()
