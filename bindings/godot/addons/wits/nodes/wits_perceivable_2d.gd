@tool
@icon("../icons/perceivable_2d.svg")
class_name WitsPerceivable2D
extends WitsPerceivable
## Lets agents see and remember its parent, which is a [Node2D].
##
## Put the parent in the groups that your archetypes name, such as [code]player[/code].
## [WitsPerceivable] has the details.


func _is_3d() -> bool:
	return false
