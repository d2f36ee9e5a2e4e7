@tool
class_name CallboardThing
extends Node3D
## Something that actors know of: a prop, an obstacle or a hazard, or the base of an actor, a gate or a zone.
##
## It stands for the scenario's thing of its name. If there is none, it is added as a new one. Freeing it removes it.

## It has become part of a run.
signal joined
## Also emitted for each quality when time jumps. Of an actor, only for those that can be seen.
signal quality_changed(quality: StringName, value: Variant)
## It has come on to the stage or left it. While it is off, its body is hidden and disabled.
signal presence_changed(is_present: bool)

const GROUP := &"callboard_things"

## One that the scenario or its libraries declare, such as [code]Extinguisher[/code].
@export var kind := ""
## Its name in the scenario. The default is that of its body.
@export var label := ""
## What it starts with, such as [code]locked[/code] or [code]speed[/code].
@export var qualities := {}
## The node that is moved. The default is its parent if that is a character or a rigid body, and otherwise itself.
@export var body: Node3D
## Whether the game says where it is. Otherwise Callboard does.
@export var is_moved_by_game := false:
	set(value):
		is_moved_by_game = value
		if simulation:
			_bind()

## The one whose run it is in, if any.
var simulation: CallboardSimulation
## Its number in that run. It can change when time jumps.
var id := -1
## Whether it is on the stage.
var is_present := true

var _is_made_by_simulation := false
## They are not if they were baked into the level, or if a saved run has them.
var _are_qualities_due := false
var _process_mode_when_present := PROCESS_MODE_INHERIT
## Where the run last had it, and how far above that its body belongs.
var _reported := Vector3.INF
var _lift := 0.0


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			if not simulation and not _is_made_by_simulation:
				# Deferred, so that whoever has added it can also place it.
				_seek_simulation.call_deferred()
		NOTIFICATION_PREDELETE:
			if is_instance_valid(simulation):
				simulation._roster.drop(self)


## [member label], or its default.
func get_label() -> String:
	return label if label else String(get_body().name)


## [member body], or its default.
func get_body() -> Node3D:
	if body:
		return body
	var parent := get_parent()
	return parent if parent is CharacterBody3D or parent is RigidBody3D else self


## A bool, a float, a string, a [CallboardThing] or null.
func get_quality(quality: String) -> Variant:
	return simulation._roster.outward(simulation._quality(id, quality)) if _is_in_run() else null


## It takes effect at the next step.
func set_quality(quality: String, value: Variant) -> bool:
	return _is_in_run() and simulation._set_quality(id, quality, simulation._roster.inward(value))


## Puts it on the floor nearest to [param to] at the next step.
func move(to: Vector3) -> bool:
	if not _is_in_run() or not simulation._move(id, to):
		return false
	if is_moved_by_game:
		get_body().global_position += to - global_position
	return true


## Takes it off the stage: a prop until it is next moved, and an actor for good.
func remove() -> bool:
	return _is_in_run() and simulation._remove(id)


func _is_in_run() -> bool:
	if not simulation:
		push_error('Callboard: %s is not in a run: wait for its "joined" signal' % get_label())
	return simulation != null


func _seek_simulation() -> void:
	if is_inside_tree():
		get_tree().call_group(CallboardSimulation.GROUP, &"_admit", self)


func _get_kind() -> String:
	return kind if kind else "Thing"


## Its shape on the floor, in its own space.
func _get_outline() -> PackedVector3Array:
	return [Vector3.ZERO]


## Places and gates are part of the level: they cannot come, go or move.
func _is_fixed() -> bool:
	return _get_outline().size() != 1


func _add_to_level(level: CallboardLevel) -> void:
	level._add_feature(_get_kind(), get_label(), global_transform * _get_outline(), qualities)


func _add_to_run(run: CallboardSimulation) -> int:
	return run._add(_get_kind(), get_label(), global_position)


func _bind() -> void:
	simulation._roster.watch(self, is_moved_by_game and not _is_fixed())


func _send_qualities() -> void:
	if _are_qualities_due:
		_are_qualities_due = false
		for quality: String in qualities:
			_send_quality(quality, qualities[quality])


func _send_quality(quality: String, value: Variant) -> void:
	set_quality(quality, value)


func _send_position() -> void:
	var at := get_body().global_position - Vector3.UP * _lift
	if is_present and not at.is_equal_approx(_reported):
		_reported = at
		simulation._move(id, at)


func _show_position(at: Vector3, is_reset: bool) -> void:
	_show_presence(true)
	if _is_fixed() or is_moved_by_game and not is_reset and simulation.is_live():
		return
	if _reported == Vector3.INF and not _is_made_by_simulation:
		# The run has it on the floor, though the designer may have hung it on a wall.
		_lift = get_body().global_position.y - at.y
	elif at != _reported:
		get_body().global_position = at + Vector3.UP * _lift
	_reported = at


func _show_presence(is_now_present: bool) -> void:
	if is_now_present == is_present:
		return
	var moved := get_body()
	if is_present:
		_process_mode_when_present = moved.process_mode
	is_present = is_now_present
	moved.visible = is_present
	moved.process_mode = _process_mode_when_present if is_present else PROCESS_MODE_DISABLED
	presence_changed.emit(is_present)


func _show_quality(quality: StringName, value: Variant) -> void:
	quality_changed.emit(quality, value)
