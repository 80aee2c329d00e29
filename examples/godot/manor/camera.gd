extends Camera3D
## Follows the player a little, and cuts the gallery away while the player is beneath it.

@export var player: Node3D
@export var gallery: Node3D

@onready var _home := position


func _process(delta: float) -> void:
	var wanted := _home + player.position * Vector3(0.08, 0.2, 0.08)
	position = position.lerp(wanted, 1.0 - exp(-3.0 * delta))
	# The gallery is drawn on the second layer.
	set_cull_mask_value(2, player.position.z > gallery.position.z or player.position.y > 1.5)
