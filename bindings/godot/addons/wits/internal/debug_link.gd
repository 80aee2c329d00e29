extends RefCounted
## The running game's end of the debugger tab. It only answers what the tab asks, so it costs
## nothing while that is closed.

const _CAPTURE := &"wits"
const _BYTES_IN_A_PART := 1 << 20


static func attach() -> void:
	if EngineDebugger.is_active() and not EngineDebugger.has_capture(_CAPTURE):
		EngineDebugger.register_message_capture(_CAPTURE, _answer)
		EngineDebugger.send_message("wits:present", [true])


## For a world that is about to leave the tree.
static func detach() -> void:
	if EngineDebugger.has_capture(_CAPTURE) and _worlds().size() <= 1:
		EngineDebugger.unregister_message_capture(_CAPTURE)
		EngineDebugger.send_message("wits:present", [false])


## The paths of all agents' bodies, and the thoughts of the one that `chosen` names.
static func describe(chosen: String) -> Dictionary:
	var agents := _agents()
	var state := {
		agents = PackedStringArray(agents.keys()), chosen = chosen, rows = [], memory = []
	}
	var agent: WitsAgent = agents.get(chosen)
	if agent != null and not agent._world._is_updating:
		var world := agent._world
		if not world._overlays.is_recording:
			world._overlays.start_recording()
		world._overlays.follow(agent)
		state.rows = world._native.read_explanation(agent._id)
		for row: Dictionary in state.rows:
			row.target = _name_of(row.target)
		state.memory = _memory_of(agent)
	return state


static func _answer(message: String, data: Array) -> bool:
	match message:
		"describe":
			EngineDebugger.send_message("wits:state", [describe(data[0])])
		"replay":
			var agent: WitsAgent = _agents().get(data[0])
			_send_page(agent._world.get_replay_page() if agent != null else "")
		_:
			return false
	return true


static func _send_page(page: String) -> void:
	var bytes := page.to_utf8_buffer()
	for start: int in range(0, bytes.size() + 1, _BYTES_IN_A_PART):
		var end := start + _BYTES_IN_A_PART
		EngineDebugger.send_message("wits:page", [bytes.slice(start, end), end > bytes.size()])


static func _worlds() -> Array[Node]:
	return (Engine.get_main_loop() as SceneTree).get_nodes_in_group(WitsWorld._GROUP)


static func _agents() -> Dictionary[String, WitsAgent]:
	var agents: Dictionary[String, WitsAgent] = {}
	for world: WitsWorld in _worlds():
		for id: int in world._roster.entities if world._native != null else {}:
			var agent := world._roster.find(id) as WitsAgent
			if agent != null and agent.is_inside_tree():
				agents[str(agent.get_body().get_path()).trim_prefix("/root/")] = agent
	return agents


# Each line is its heading, what it is about, and what the agent knows of that.
static func _memory_of(agent: WitsAgent) -> Array[PackedStringArray]:
	var lines: Array[PackedStringArray] = []
	for track: WitsTrack in agent.get_tracks():
		var when := "in sight" if track.is_visible else "%.1f s ago" % track.age
		lines.append(["Tracks", _name_of(track.body, track.tags), _at(when, track.position)])
	for focus: Dictionary in agent._read(&"read_foci"):
		lines.append(["Awareness", _name_of(focus.body), "%d%%" % (100.0 * focus.awareness)])
	for sound: Dictionary in agent._read(&"read_sounds"):
		var when := "%.1f s ago%s" % [sound.age, ", investigated" if sound.is_investigated else ""]
		lines.append(["Sounds", ", ".join(sound.tags), _at(when, sound.position)])
	for object: Dictionary in agent._read(&"read_objects"):
		var when := "missing" if object.is_missing else "seen %.1f s ago" % object.age
		lines.append(["Objects", _name_of(object.body, object.tags), _at(when, object.position)])
	for motive: Dictionary in agent._read(&"read_motives"):
		lines.append(["Motives", motive.name, "%.2f" % motive.level])
	for lesson: String in agent._read(&"read_lessons"):
		lines.append(["Lessons", lesson, ""])
	var facts := agent._world._native.get_archetype_facts(agent._loaded_path)
	for key: String in facts["keys"]:
		for value: Variant in agent._world._native.get_value(agent._id, key):
			lines.append(["Blackboard", key, _text_of(value)])
	return lines


static func _text_of(value: Variant) -> String:
	if value is float:
		return String.num(value, 4)
	return _name_of(value) if value is Node else str(value)


static func _at(when: String, position: Variant) -> String:
	return "%s, at %.1v" % [when, position]


static func _name_of(body: Node, tags: PackedStringArray = []) -> String:
	return String(body.name) if body != null else ", ".join(tags)
