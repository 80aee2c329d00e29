@tool
extends EditorDebuggerPlugin
## Gives each debugging session a wits tab, and passes the game's answers to it.

const DebuggerTab := preload("debugger_tab.gd")

var _tabs: Dictionary[int, DebuggerTab] = {}


func _has_capture(capture: String) -> bool:
	return capture == "wits"


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	_tabs[session_id] = DebuggerTab.new(session)
	session.add_session_tab(_tabs[session_id])


func _capture(message: String, data: Array, session_id: int) -> bool:
	match message:
		"wits:present":
			_tabs[session_id].has_world = data[0]
		"wits:state":
			_tabs[session_id].show_state(data[0])
		"wits:page":
			_tabs[session_id].take_page(data[0], data[1])
		_:
			return false
	return true
