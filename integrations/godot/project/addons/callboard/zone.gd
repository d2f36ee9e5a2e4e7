@tool
class_name CallboardZone
extends CallboardThing
## A named part of the floor: a [code]Zone[/code], a [code]Refuge[/code], or a [code]Room[/code] of any kind.

## A rectangle about the node, along its X and Z axes.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector2(4, 4):
	set(value):
		size = value
		update_gizmos()
## The X and Z of each corner. With three or more, it takes the place of the rectangle.
@export var polygon := PackedVector2Array():
	set(value):
		polygon = value
		update_gizmos()


func _get_kind() -> String:
	return kind if kind else "Zone"


func _get_outline() -> PackedVector3Array:
	var half := size / 2
	var rectangle := PackedVector2Array([-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)])
	var outline := PackedVector3Array()
	for corner in polygon if polygon.size() >= 3 else rectangle:
		outline.append(Vector3(corner.x, 0, corner.y))
	return outline
