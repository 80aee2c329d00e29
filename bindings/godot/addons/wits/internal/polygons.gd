extends RefCounted
## Gathers the polygons of several regions into one navigation mesh. In 2D, z is 0.

var vertices := PackedVector3Array()

var _indices := PackedInt32Array()
var _sizes := PackedInt32Array()
var _costs := PackedFloat32Array()
var _regions: Array[Region] = []


class Region:
	var bounds: AABB
	var cost: float
	var polygons: Array[PackedInt32Array] = []  # With indices into all vertices.
	var joins_others: bool


func is_empty() -> bool:
	return _sizes.is_empty()


## `mesh` is the NavigationMesh or NavigationPolygon of `node`, and `points` are its vertices in
## global space.
func add(node: Node, mesh: Resource, points: PackedVector3Array) -> void:
	var region := Region.new()
	region.cost = clampf(node.get(&"travel_cost"), 0.001, 1000.0)
	region.joins_others = node.get(&"use_edge_connections")
	region.bounds = AABB(points[0], Vector3.ZERO)
	for point: Vector3 in points:
		region.bounds = region.bounds.expand(point)
	for index: int in mesh.call(&"get_polygon_count"):
		var corners: PackedInt32Array = mesh.call(&"get_polygon", index)
		for corner: int in corners.size():
			corners[corner] += vertices.size()
		region.polygons.append(corners)
		_add_polygon(corners, region.cost)
	vertices.append_array(points)
	_regions.append(region)


## Godot joins the edges of two regions across a gap of up to `margin`. wits joins only edges that
## touch, so this fills each such gap with two triangles.
func fill_gaps(margin: float) -> void:
	for index: int in _regions.size():
		var region := _regions[index]
		for other: Region in _regions.slice(index + 1):
			var near := region.bounds.grow(margin).intersection(other.bounds.grow(margin))
			if region.joins_others and other.joins_others and near.has_volume():
				var far_edges := _outer_edges(other, near)
				for edge: PackedVector3Array in _outer_edges(region, near):
					for far_edge: PackedVector3Array in far_edges:
						_fill_gap(edge, far_edge, margin, region.cost)


## `sizes` has the radius, height, climb and step_height that the polygons were baked for.
func describe(sizes: Dictionary) -> Dictionary:
	return {vertices = vertices, indices = _indices, sizes = _sizes, costs = _costs}.merged(sizes)


func _add_polygon(corners: PackedInt32Array, cost: float) -> void:
	_indices.append_array(corners)
	_sizes.append(corners.size())
	_costs.append(cost)


# The ends of each edge that has a polygon on one side only, and that passes through `box`.
func _outer_edges(region: Region, box: AABB) -> Array:
	var edges: Dictionary[PackedVector3Array, bool] = {}
	for corners: PackedInt32Array in region.polygons:
		for index: int in corners.size():
			var ends := PackedVector3Array([vertices[corners[index - 1]], vertices[corners[index]]])
			ends.sort()
			if box.intersects_segment(ends[0], ends[1]) != null and not edges.erase(ends):
				edges[ends] = true
	return edges.keys()


func _fill_gap(
	edge: PackedVector3Array, far: PackedVector3Array, margin: float, cost: float
) -> void:
	var ours := PackedVector3Array()
	var theirs := PackedVector3Array()
	for end: Vector3 in far:
		ours.append(Geometry3D.get_closest_point_to_segment(end, edge[0], edge[1]))
		theirs.append(Geometry3D.get_closest_point_to_segment(ours[-1], far[0], far[1]))
	var gap := maxf(ours[0].distance_to(theirs[0]), ours[1].distance_to(theirs[1]))
	var overlap := minf(ours[0].distance_to(ours[1]), theirs[0].distance_to(theirs[1]))
	if gap > margin or is_zero_approx(gap) or overlap <= margin / 100.0:
		return
	var first := vertices.size()
	vertices.append_array(ours + theirs)
	_add_polygon([first, first + 1, first + 3], cost)
	_add_polygon([first, first + 3, first + 2], cost)
