@tool
class_name CallboardActor
extends CallboardThing
## A character with a mind of its own, or the player. The node is at its feet, and its body faces along -Z.
##
## If it [member CallboardThing.is_moved_by_game], move its body by the velocity of its [member pose] in each physics
## frame. Its [member CallboardThing.qualities] may include a [code]role[/code] and a [code]model[/code].

## It has begun an action, which the game animates and may have to answer.
signal action_started(action: CallboardAction)
## It has begun to speak.
signal said(words: String)

## It has no will of its own, and the game moves it. The others see it, go round it and queue with it.
@export var is_player := false

## Brought up to date in every frame.
var pose := CallboardPose.new()


## Gives it an order in English.
func order(text: String) -> bool:
	return _is_in_run() and simulation.order(get_label(), text)


## It acts as the role or the model of this name, or with [code]usual[/code] as it did before.
func cast_as(part: String) -> bool:
	return _is_in_run() and simulation._cast(id, part)


## Why it is doing what it is: a sentence, and then an outline of its goals and beliefs.
func why() -> String:
	return simulation._why(id) if _is_in_run() else ""


## Why it is not doing [param deed], such as [code]evacuate Mr Rossi[/code].
func why_not(deed: String) -> String:
	return simulation._why_not(id, deed) if _is_in_run() else ""


## What anyone can see it doing, such as [code]evacuating Mr Rossi[/code].
func get_performing() -> PackedStringArray:
	return simulation._performing(id) if _is_in_run() else PackedStringArray()


## Until the next call it sees [param things], beside any that it finds for itself.
func see(things: Array[CallboardThing]) -> bool:
	return _is_in_run() and simulation._perceive(id, true, things.map(simulation._roster.inward))


## Until the next call it hears [param things], beside any that it finds for itself.
func hear(things: Array[CallboardThing]) -> bool:
	return _is_in_run() and simulation._perceive(id, false, things.map(simulation._roster.inward))


func _get_kind() -> String:
	return kind if kind else "Person"


func _add_to_level(level: CallboardLevel) -> void:
	if not is_player:
		level._add_actor(_get_kind(), get_label(), global_position, qualities)


func _add_to_run(run: CallboardSimulation) -> int:
	return run._add_player(get_label(), global_position) if is_player else super(run)


func _send_quality(quality: String, value: Variant) -> void:
	if quality in ["role", "model"]:
		cast_as(str(value))
	else:
		super(quality, value)


func _bind() -> void:
	var lift := get_body().global_position.y - global_position.y
	simulation._bind_body(id, get_body(), pose, lift, is_moved_by_game or is_player)
