class_name WitsTrack
extends RefCounted
## What an agent remembers of one thing, as that seemed when the agent last sensed it.

## The thing's node. It is [code]null[/code] if that has left the world.
var body: Node
## Where its feet were. It is a [Vector2] or a [Vector3].
var position: Variant
## How it was moving. It is a [Vector2] or a [Vector3].
var velocity: Variant
## The groups that it was in.
var tags: PackedStringArray
## Whether it is in sight now.
var is_visible: bool
## How the agent's team regards its team.
var attitude: WitsWorld.Attitude
## Seconds since the agent last sensed it.
var age: float


## Tells whether it matches a filter as archetype files write one: a group such as
## [code]"player"[/code], a side such as [code]"@hostile"[/code], or both. An empty filter matches
## everything.
func matches(filter: String) -> bool:
	var tag := filter.get_slice("@", 0)
	if not tag.is_empty() and not tags.has(tag):
		return false
	if not filter.contains("@"):
		return true
	match filter.get_slice("@", 1):
		"ally":
			return attitude == WitsWorld.Attitude.ALLY
		"hostile":
			return attitude == WitsWorld.Attitude.HOSTILE
		"neutral":
			return attitude == WitsWorld.Attitude.NEUTRAL
		"stranger":
			return attitude != WitsWorld.Attitude.ALLY
	push_error("wits: the side in '%s' is not ally, hostile, neutral or stranger" % filter)
	return false
