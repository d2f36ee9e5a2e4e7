@tool
class_name CallboardGate
extends CallboardThing
## A [code]Door[/code], an [code]Opening[/code], an [code]Exit[/code] or a [code]Link[/code], along its own X axis.
##
## Put a door's leaf under it, so that the leaf is not baked as a wall. An exit needs a few metres of floor beyond it.

## Also emitted, or [signal closed] is, when time jumps.
signal opened
signal closed

## From one end to the other.
@export_range(0.1, 10, 0.05, "or_greater", "suffix:m") var width := 1.0:
	set(value):
		width = value
		update_gizmos()


func _get_kind() -> String:
	return kind if kind else "Door"


func _get_outline() -> PackedVector3Array:
	return [Vector3.LEFT * width / 2, Vector3.RIGHT * width / 2]


func _show_quality(quality: StringName, value: Variant) -> void:
	super(quality, value)
	if quality == &"open":
		(opened if value else closed).emit()
