@tool
extends RefCounted
## Draws colored lines in 2D or 3D, with a hidden child of a node.

var _canvas: Node2D = null
var _instance: MeshInstance3D = null
var _mesh := ArrayMesh.new()


func _init(parent: Node, is_3d: bool) -> void:
	if is_3d:
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.vertex_color_use_as_albedo = true
		material.vertex_color_is_srgb = true
		_instance = MeshInstance3D.new()
		_instance.material_override = material
		_instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_instance.mesh = _mesh
		_instance.position.y = 0.03  # So that lines on the floor show.
		parent.add_child(_instance, false, Node.INTERNAL_MODE_BACK)
	else:
		_canvas = Node2D.new()
		_canvas.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
		_canvas.draw.connect(func() -> void: _canvas.draw_mesh(_mesh, null))
		parent.add_child(_canvas, false, Node.INTERNAL_MODE_BACK)


## `ends` is a packed array with two global points for each line, and each has a color.
func show_lines(ends: Variant, colors: PackedColorArray) -> void:
	_mesh.clear_surfaces()
	if not colors.is_empty():
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = ends
		arrays[Mesh.ARRAY_COLOR] = colors
		_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	if _canvas != null:
		_canvas.queue_redraw()
