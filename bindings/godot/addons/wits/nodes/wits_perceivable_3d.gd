@tool
@icon("../icons/perceivable_3d.svg")
class_name WitsPerceivable3D
extends WitsPerceivable
## Lets agents see and remember its parent, which is a [Node3D].
##
## Put the parent in the groups that your archetypes name, such as [code]player[/code].
## [WitsPerceivable] has the details.


func _is_3d() -> bool:
	return true
