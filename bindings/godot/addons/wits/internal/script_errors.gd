extends Logger
## Counts the script errors of the main thread. A method that has one just returns, so this is the
## only way to learn of it.

var count: int = 0


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	_code: String,
	_rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count += 1
