extends RefCounted
## Turns groups into tags, and notices when nodes join or leave the groups that matter.

## How many tags an entity can have.
const MOST := 16

var _members: Dictionary[StringName, Array] = {}  # Of each watched group, at the last look.


## The groups of these nodes, without Godot's own.
static func of_nodes(nodes: Array[Node]) -> PackedStringArray:
	var tags := PackedStringArray()
	for node: Node in nodes:
		for group: StringName in node.get_groups():
			if not group.begins_with("_") and not tags.has(group):
				tags.append(group)
	tags.sort()
	return tags


func watch(groups: PackedStringArray) -> void:
	for group: String in groups:
		_members.get_or_add(group, [])


## The nodes that have joined or left a watched group since the last call. Godot has no signal for
## that.
func find_changed(tree: SceneTree) -> Array[Node]:
	var changed: Array[Node] = []
	for group: StringName in _members:
		var now := tree.get_nodes_in_group(group)
		if now != _members[group]:
			changed.append_array(_in_only_one(_members[group], now))
			_members[group] = now
	return changed


static func _in_only_one(before: Array, now: Array) -> Array:
	var unmatched: Dictionary[Node, bool] = {}
	for node: Variant in [] + before + now:
		if is_instance_valid(node) and not unmatched.erase(node):
			unmatched[node] = true
	return unmatched.keys()
