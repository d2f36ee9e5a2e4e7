extends StaticBody3D
## The part of a door or a shutter that moves. It follows the gate that is its parent.

## From shut to open.
@export var travel := Vector3(1.1, 0, 0)

var _sliding: Tween

@onready var _shut_at := position


func _ready() -> void:
	var gate: CallboardGate = get_parent()
	gate.opened.connect(_slide.bind(travel))
	gate.closed.connect(_slide.bind(Vector3.ZERO))


## It never closes by this, so several can wind at once.
func open_to(share: float) -> void:
	if share * travel.length() > position.distance_to(_shut_at):
		position = _shut_at + share * travel


func _slide(offset: Vector3) -> void:
	if _sliding:
		_sliding.kill()
	_sliding = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_sliding.tween_property(self, ^"position", _shut_at + offset, 0.3)
