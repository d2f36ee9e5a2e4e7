class_name CallboardDebugDraw
extends MeshInstance3D
## Draws a run's walls, mesh, gates, obstacles, bodies, routes and sight as lines. It costs nothing while it is hidden.

const COLOURS: Dictionary[String, Color] = {
	"walls": Color.WHITE,
	"mesh": Color.STEEL_BLUE,
	"gates": Color.SPRING_GREEN,
	"obstacles": Color.ORANGE_RED,
	"bodies": Color.DEEP_SKY_BLUE,
	"routes": Color.GOLD,
	"sight": Color.ORCHID,
}
## So that the floor does not hide them.
const LIFT := Vector3(0, 0.05, 0)

## The default is its parent.
@export var simulation: CallboardSimulation
@export_flags("Walls", "Mesh", "Gates", "Obstacles", "Bodies", "Routes", "Sight") var shown := 0b0111101
## Whose mesh, body, route and sight to draw. The default is everyone's.
@export var actor: CallboardActor

var _lines := ArrayMesh.new()
var _materials: Dictionary[String, Material] = {}


func _ready() -> void:
	if not simulation:
		simulation = get_parent() as CallboardSimulation
	if not simulation:
		push_error('Callboard: %s needs a CallboardSimulation as its parent or its "simulation"' % get_path())
		return
	for layer in COLOURS:
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.albedo_color = COLOURS[layer]
		_materials[layer] = material
	mesh = _lines
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	top_level = true
	transform = Transform3D(Basis.IDENTITY, LIFT)
	simulation.advanced.connect(_redraw)


func _redraw() -> void:
	if not is_visible_in_tree():
		return
	_lines.clear_surfaces()
	for index in COLOURS.size():
		if shown & 1 << index:
			_draw_layer(COLOURS.keys()[index])


func _draw_layer(layer: String) -> void:
	var ends := simulation.get_debug_lines(layer, actor if is_instance_valid(actor) else null)
	if ends.is_empty():
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = ends
	_lines.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
	_lines.surface_set_material(_lines.get_surface_count() - 1, _materials[layer])
