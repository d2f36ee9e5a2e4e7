@tool
extends EditorNode3DGizmoPlugin
## Draws gates and zones in the editor's 3D view.

const GATE_HEIGHT := Vector3(0, 2, 0)


func _init() -> void:
	create_material("outline", Color.SPRING_GREEN, false, true)


func _get_gizmo_name() -> String:
	return "Callboard"


func _has_gizmo(node: Node3D) -> bool:
	return node is CallboardGate or node is CallboardZone


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	var thing: CallboardThing = gizmo.get_node_3d()
	var points := thing._get_outline()
	if thing is CallboardGate:
		points.append_array([points[1] + GATE_HEIGHT, points[0] + GATE_HEIGHT])
	var lines := PackedVector3Array()
	for index in points.size():
		lines.append_array([points[index - 1], points[index]])
	gizmo.clear()
	gizmo.add_lines(lines, get_material("outline", gizmo))
	gizmo.add_collision_segments(lines)
