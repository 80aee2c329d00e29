@tool
@icon("../icons/sound_3d.svg")
class_name WitsSound3D
extends WitsSound
## A sound that agents can hear, at the place of its parent, which is a [Node3D].
##
## Call [method WitsSound.play], or make it the child of an [AudioStreamPlayer3D].


func _is_3d() -> bool:
	return true
