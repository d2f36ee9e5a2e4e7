extends Node3D
## The game's side of the drill: it carries out one action itself, and changes the level.

const CRATE := preload("crate.tscn")
const Leaf := preload("leaf.gd")

var _dropped: Array[AABB] = []

@onready var simulation: CallboardSimulation = $Simulation
@onready var player: CharacterBody3D = $Player


func _ready() -> void:
	simulation.perform(&"wind up _", _wind_up)
	simulation.time_jumped.connect(_rebake_crates)


## Puts a crate in front of the player, for everyone to go round.
func drop_crate() -> void:
	var crate: Node3D = CRATE.instantiate()
	add_child(crate)
	crate.global_position = player.global_position - player.global_basis.z
	_dropped.append(AABB(crate.global_position, Vector3.ZERO).grow(1))
	simulation.rebake(_dropped[-1])


## The run may have gone back to before they were dropped.
func _rebake_crates() -> void:
	if simulation.is_live():
		for bounds in _dropped:
			simulation.rebake(bounds)


func _wind_up(action: CallboardAction) -> void:
	var shutter: CallboardGate = action.args[0]
	var leaf: Leaf = shutter.get_node(^"Leaf")
	var winding := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	winding.tween_method(leaf.open_to, 0.0, 1.0, action.duration)
	winding.tween_callback(action.done)
	action.cancelled.connect(winding.kill)
