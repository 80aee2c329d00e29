extends RefCounted
## Rewords the library's messages where they speak of C++, or where Godot has an easier remedy.

# Each is a pattern and its replacement.
const _CHANGES: Dictionary[String, String] = {
	r"add \.(\w+)\([^)]*\)": 'add "$1": {...}',
	r"the host's read_file does not have it": "there is no such file",
	r"unknown (task|name|input) '(action|condition|value)_(\w+)'.*": "write '$3', without '$2_'",
}


static func reword(message: String) -> String:
	for pattern: String in _CHANGES:
		message = RegEx.create_from_string(pattern).sub(message, _CHANGES[pattern])
	return message
