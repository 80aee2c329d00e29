@tool
@icon("../icons/sound_2d.svg")
class_name WitsSound2D
extends WitsSound
## A sound that agents can hear, at the place of its parent, which is a [Node2D].
##
## Call [method WitsSound.play], or make it the child of an [AudioStreamPlayer2D].


func _is_3d() -> bool:
	return false
