extends RefCounted
## Reads the words that a script offers to archetype files, from the signatures of its methods.
##
## A word is a dictionary of plain values, so that a save can hold it:
## - method, name, kind: such as "action_shoot", "shoot" and "action".
## - parameters: those that a file gives, each with its name, type and is_required.
## - needs_target: whether a file can use it only where a decider has chosen a target.
## - wants_target: whether the method cannot be called without one.
## - slots: all of the method's parameters in order, as Godot describes them, each with its role.
## - problem: why the method cannot be a word, or "".

const _KINDS: PackedStringArray = ["action", "condition", "value"]

# The native side's number for each type that a file can give.
const _TYPES: Dictionary[int, int] = {
	TYPE_INT: 0,
	TYPE_FLOAT: 0,
	TYPE_BOOL: 1,
	TYPE_VECTOR2: 2,
	TYPE_VECTOR3: 2,
	TYPE_STRING: 3,
	TYPE_STRING_NAME: 3,
}


## By the names of the methods. Of two scripts with one method, the first has the say.
static func of_scripts(scripts: Array[Script]) -> Dictionary[String, Dictionary]:
	var words: Dictionary[String, Dictionary] = {}
	for script: Script in scripts:
		for method: Dictionary in script.get_script_method_list():
			var method_name: String = method.name
			var kind := method_name.get_slice("_", 0)
			if kind in _KINDS and method_name.length() > kind.length() + 1:
				words.get_or_add(method_name, _describe(method, kind))
	return words


static func scripts_of(nodes: Array[Node]) -> Array[Script]:
	var scripts: Array[Script] = []
	for node: Node in nodes:
		if node != null and node.get_script() != null:
			scripts.append(node.get_script())
	return scripts


## A number that changes when one of the scripts, or one that it extends, is edited.
static func fingerprint(scripts: Array[Script]) -> int:
	var sources := []
	for script: Script in scripts:
		while script != null:
			sources.append([script.get_instance_id(), script.source_code.hash()])
			script = script.get_base_script()
	return sources.hash()


## What to call a word's method with, or a text that says why that cannot be done.
static func arguments_for(
	word: Dictionary, given: Dictionary, target: Node, action: WitsAction
) -> Variant:
	var arguments := []
	var needed := 0
	for slot: Dictionary in word.slots:
		var value: Variant = given.get(slot.name, slot.default)
		if slot.role == "action":
			value = action
		elif slot.role == "target":
			if target != null and not _is_a(target, slot.class_name):
				return "its target %s is no %s" % [target.name, slot.class_name]
			value = target
		elif given.has(slot.name):
			value = type_convert(value, slot.type)
		elif slot.is_required:
			return "it needs the parameter '%s'" % slot.name
		arguments.append(value)
		if slot.role != "parameter" or given.has(slot.name):
			needed = arguments.size()
	# Godot works out the trailing defaults itself, also those that are no constants.
	return arguments.slice(0, needed)


static func _is_a(node: Node, type_name: StringName) -> bool:
	var script: Script = node.get_script()
	while script != null and script.get_global_name() != type_name:
		script = script.get_base_script()
	return type_name.is_empty() or node.is_class(type_name) or script != null


static func _describe(method: Dictionary, kind: String) -> Dictionary:
	var method_name: String = method.name
	var word := {
		method = method_name,
		name = method_name.trim_prefix(kind + "_"),
		kind = kind,
		parameters = [],
		needs_target = false,
		wants_target = false,
		slots = [],
		problem = "",
	}
	var arguments: Array = method.args
	var defaults: Array = method.default_args
	var first_default := arguments.size() - defaults.size()
	for index: int in arguments.size():
		var slot: Dictionary = arguments[index]
		slot.is_required = index < first_default
		slot.default = null if slot.is_required else defaults[index - first_default]
		_add_slot(word, slot)
	return word


static func _add_slot(word: Dictionary, slot: Dictionary) -> void:
	if slot.type == TYPE_NIL:
		slot.type = typeof(slot.default)
	var is_object: bool = slot.type == TYPE_OBJECT or slot.type == TYPE_NIL
	if slot.class_name == &"WitsAction" or slot.type == TYPE_NIL and slot.name == "action":
		slot.role = "action"
	elif is_object and slot.name == "target":
		slot.role = "target"
		word.needs_target = word.kind != "action"
		word.wants_target = slot.is_required
		if word.kind == "action":
			word.parameters.append(
				{name = "target", type = _TYPES[TYPE_STRING], is_required = false}
			)
	elif _TYPES.has(slot.type):
		slot.role = "parameter"
		word.parameters.append(
			{name = slot.name, type = _TYPES[slot.type], is_required = slot.is_required}
		)
	else:
		slot.role = "unknown"
		word.problem = (
			"%s() cannot be used in files, since its parameter '%s' is not typed as a number,"
			+ " a bool, a vector, a string or a WitsAction, and is not called 'target'."
		) % [word.method, slot.name]
	word.slots.append(slot)
