extends RefCounted
## The colliders that block no sight: those of agents, of character bodies and of hidden things.
## A hidden thing keeps its collider, which must not hide the place where the thing was.

const BodyShape := preload("body_shape.gd")

var _rids: Dictionary[int, Array] = {}  # By the instance id of the entity.
var _has_changed: bool = false


func note(entity: WitsEntity, shape: BodyShape) -> void:
	var rids := []
	var is_hidden: bool = not entity.get_body().call(&"is_visible_in_tree")
	if entity is WitsAgent or shape.is_character or is_hidden:
		for collider: Node in shape.colliders:
			if collider.has_method(&"get_rid"):
				rids.append(collider.call(&"get_rid"))
	if rids != _rids.get(entity.get_instance_id(), []):
		_rids[entity.get_instance_id()] = rids
		_has_changed = true


## Gives a ray query back, with these left out of it.
func leave_out_of(query: RefCounted) -> RefCounted:
	if _has_changed:
		var all: Array[RID] = []
		for instance_id: int in _rids.keys():
			if is_instance_id_valid(instance_id):
				all.append_array(_rids[instance_id])
			else:
				_rids.erase(instance_id)
		query.set(&"exclude", all)
		_has_changed = false
	return query
