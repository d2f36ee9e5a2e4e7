extends RefCounted
## Gathers the triangles of a scene: global corners in threes, clockwise from the front.

## Nodes in this group are left out, with all that is under them.
const IGNORED := &"callboard_ignore"
const _PARSED := &"_callboard_parsed"


## Those of the meshes, CSG shapes and grid maps that can be seen.
static func of_meshes(root: Node, things: Array[CallboardThing]) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for node in _scenery(root, things):
		if node.is_visible_in_tree():
			corners.append_array(_drawn(node))
	return corners


## Those of the static bodies, CSG shapes and grid maps that collide on one of [param layers].
static func of_colliders(root: Node, things: Array[CallboardThing], layers: int) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var parsed: Array[Node3D] = []
	for node in _scenery(root, things):
		var shape := node as CSGShape3D
		if shape and shape.use_collision and shape.collision_layer & layers:
			corners.append_array(_drawn(shape))
		elif node is StaticBody3D or node is GridMap:
			parsed.append(node)
	return corners + _parse(parsed, layers)


## Those of the navigation regions that are enabled.
static func of_navigation(root: Node, things: Array[CallboardThing]) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for node in _scenery(root, things):
		var region := node as NavigationRegion3D
		if region and region.enabled and region.navigation_mesh:
			corners.append_array(_placed(_fans(region.navigation_mesh), region.global_transform))
	return corners


## All that stays put: not things, but for zones, and not what physics moves.
static func _scenery(root: Node, things: Array[CallboardThing]) -> Array[Node3D]:
	var movable: Dictionary[Node, bool] = {}
	for thing in things:
		if thing is not CallboardZone:
			movable[thing] = true
			movable[thing.get_body()] = true
	var scenery: Array[Node3D] = []
	var waiting: Array[Node] = [root]
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		var is_physical := node is CharacterBody3D or node is RigidBody3D
		if is_physical or node in movable or node.is_in_group(IGNORED) or node.is_queued_for_deletion():
			continue
		if node is Node3D:
			scenery.append(node)
		waiting.append_array(node.get_children())
	return scenery


static func _drawn(node: Node3D) -> PackedVector3Array:
	# A transform and a mesh in turn, as CSG shapes and grid maps give them.
	var parts := []
	if node is MeshInstance3D:
		parts = [Transform3D.IDENTITY, node.get(&"mesh")]
	elif node is CSGShape3D or node is GridMap:
		parts = node.call(&"get_meshes")
	elif node is MultiMeshInstance3D:
		var many := (node as MultiMeshInstance3D).multimesh
		for index in many.instance_count if many else 0:
			parts.append_array([many.get_instance_transform(index), many.mesh])
	var corners := PackedVector3Array()
	for index in range(0, parts.size(), 2):
		var within: Transform3D = parts[index]
		var mesh: Mesh = parts[index + 1]
		if mesh:
			corners.append_array(_placed(mesh.get_faces(), node.global_transform * within))
	return corners


## The navigation server knows how to turn every kind of shape into triangles.
static func _parse(nodes: Array[Node3D], layers: int) -> PackedVector3Array:
	var corners := PackedVector3Array()
	if nodes.is_empty():
		return corners
	var wanted := NavigationMesh.new()
	wanted.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	wanted.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	wanted.geometry_source_group_name = _PARSED
	wanted.geometry_collision_mask = layers
	var found := NavigationMeshSourceGeometryData3D.new()
	for node in nodes:
		node.add_to_group(_PARSED)
	NavigationServer3D.parse_source_geometry_data(wanted, found, nodes[0].get_tree().root)
	for node in nodes:
		node.remove_from_group(_PARSED)
	var numbers := found.get_vertices()
	for index in found.get_indices():
		corners.append(Vector3(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]))
	# It winds them the other way, for Recast.
	corners.reverse()
	return corners


static func _fans(mesh: NavigationMesh) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var points := mesh.get_vertices()
	for index in mesh.get_polygon_count():
		var polygon := mesh.get_polygon(index)
		for last in range(2, polygon.size()):
			corners.append_array([points[polygon[0]], points[polygon[last - 1]], points[polygon[last]]])
	return corners


static func _placed(corners: PackedVector3Array, transform: Transform3D) -> PackedVector3Array:
	var placed := transform * corners
	# A mirror turns faces inside out.
	if transform.basis.determinant() < 0:
		placed.reverse()
	return placed
