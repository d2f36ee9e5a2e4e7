class_name CallboardSimulation
extends CallboardRunner
## Runs a scenario in a scene. Every thing of the run has a [CallboardThing]: the scene's own, or one that is made here.
##
## Orders, choices, saving and the rest that concern no node are those of [CallboardRunner].

## The scenario is loaded, and every thing has its node.
signal started
## Time has jumped: at the start, after [method restore], or at the trainer's hand.
signal time_jumped
## A frame's poses have been applied, and its other signals emitted.
signal advanced
signal thing_added(thing: CallboardThing)
signal action_started(action: CallboardAction)
signal happened(event: CallboardEvent)
## The main script has ended, in [code]success[/code] or [code]fail[/code]. The run goes on.
signal ended(outcome: StringName)

## Where the floors and walls come from.
enum LevelSource {
	## The scenario's own plan.
	PLAN,
	## The meshes, CSG shapes and grid maps that can be seen.
	MESHES,
	## The static bodies, CSG shapes and grid maps that collide.
	COLLIDERS,
	## The meshes of the navigation regions, as they have been baked.
	NAVIGATION,
}

const GROUP := &"callboard_simulations"
const Actions := preload("actions.gd")
const Baking := preload("baking.gd")
const Messenger := preload("messenger.gd")
const Roster := preload("roster.gd")
const ScenarioFiles := preload("scenario_files.gd")

## The folder that has its [code]scenario.toml[/code].
@export_dir var scenario := ""
## In place of the scenario's defaults.
@export var settings := {}
## The scene to make for a thing of each kind, if it has no node already.
@export var scenes: Dictionary[String, PackedScene] = {}
## The same, for an actor of any other kind.
@export var actor_scene: PackedScene

@export_group("Level")
@export var level_source := LevelSource.PLAN
## Things and geometry are looked for under this node. The default is the simulation's parent.
@export var level_root: Node
@export_flags_3d_physics var collision_mask := 0xFFFFFFFF
## What someone on foot can get over.
@export_range(0.15, 1, 0.05, "suffix:m") var highest_step := 0.4
@export_range(1, 60, 1, "degrees") var steepest_slope := 45.0
## How far Godot has baked the navigation meshes above the floor.
@export_range(0, 1, 0.05, "suffix:m") var navigation_height := 0.0

@export_group("Stepping")
## Call [method start] once the scene is ready.
@export var auto_start := true
## Advance in every physics frame.
@export var auto_advance := true
## Do that on another thread, while the game gets on with its frame. Poses are then a frame late.
@export var steps_in_background := false

var _roster := Roster.new(self)
var _actions := Actions.new(self)
var _messenger := Messenger.new(self)
var _is_stepping := false


func _init() -> void:
	add_to_group(GROUP)
	# Before the bodies that read their poses.
	process_physics_priority = -1


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_physics_process(true)
			if auto_start:
				# Deferred, as the building of CSG shapes is.
				start.call_deferred()
		NOTIFICATION_PHYSICS_PROCESS when auto_advance and is_running():
			finish_step()
			if is_running():
				(begin_step if steps_in_background else advance).call(get_physics_process_delta_time())


## Bakes the level, loads the scenario and begins a run, in place of any other. It takes the scene as it is now.
func start() -> bool:
	stop()
	if not is_inside_tree():
		return _refuse("the simulation must be in the scene tree before it is started")
	if ScenarioFiles.fault(scenario):
		return _refuse(ScenarioFiles.fault(scenario))
	var things := Baking.things(self)
	var level := Baking.level(self, things) if level_source != LevelSource.PLAN else null
	if level_source != LevelSource.PLAN and not level:
		return false
	if not _start(ScenarioFiles.read(scenario), settings, level):
		return false
	for thing in things:
		thing._are_qualities_due = level == null
	_roster.expect(things)
	_messenger.present(true)
	started.emit()
	return true


## Ends the run, and frees the nodes that were made for it.
func stop() -> void:
	_messenger.abandon()
	_is_stepping = false
	_actions.cancel_all()
	_roster.clear()
	_stop()


## One frame of the game's time: it takes the steps that are due, moves the nodes and emits the signals.
func advance(seconds: float) -> bool:
	finish_step()
	_send()
	if not _advance(seconds):
		return false
	_messenger.present()
	return true


## The first half of [method advance], on another thread. Poses can be read meanwhile; other calls wait for it.
func begin_step(seconds: float) -> bool:
	if not _is_stepping:
		_send()
	if not _begin_step(seconds):
		return false
	_is_stepping = true
	return true


## The second half. It does nothing if no step is begun.
func finish_step() -> void:
	if _is_stepping:
		_is_stepping = false
		_finish_step()
		_messenger.present()


## The thing or actor of this name, in any letter case, or null.
func find(label: String) -> CallboardThing:
	return _roster.node_of(_find(label))


## The actors of the run, present or not.
func get_actors() -> Array[CallboardActor]:
	var actors: Array[CallboardActor] = []
	actors.assign(_roster.nodes().filter(func(thing: CallboardThing) -> bool: return thing is CallboardActor))
	return actors


## Adds a prop or an actor, and makes its node. To bring a node of your own, add that to the scene instead.
func add(kind: String, at: Vector3, label := "") -> CallboardThing:
	return _roster.node_of(_add(kind, label, at))


## The value of a condition or an expression: a bool, a float, a string, a thing, an array of things or null.
func query(expression: String) -> Variant:
	return _roster.outward(_query(expression))


## The game carries out every action of this phrase, such as [code]close _[/code]. [param performer] is given a
## [CallboardAction] to answer. An empty callable hands the action back to Callboard.
func perform(phrase: StringName, performer: Callable) -> bool:
	return _actions.assign(phrase, performer)


## Bakes the part of the scene within [param bounds] again. A CSG shape changes only at the end of the frame.
func rebake(bounds: AABB) -> bool:
	if level_source == LevelSource.PLAN:
		return _refuse('only a level that is baked from the scene can be rebaked: set "level_source"')
	return _rebake(bounds.abs(), Baking.triangles(self, Baking.things(self)))


## Goes back to what [method CallboardRunner.snapshot] gave. The nodes follow in the next frame.
func restore(saved: PackedByteArray) -> bool:
	finish_step()
	if not _restore(saved):
		return false
	_messenger.abandon()
	_actions.cancel_all()
	return true


## Goes on under the scenario's [code].play[/code] files as they are now.
func reload() -> bool:
	var fault := ScenarioFiles.fault(scenario)
	return _refuse(fault) if fault else _reload(ScenarioFiles.read(scenario), settings)


## Records the run from now on, for [code]callboard debrief[/code] and the console.
func record(path: String) -> bool:
	return _record(ProjectSettings.globalize_path(path))


## Serves the trainer's console until the run stops, and returns its link. Port 0 is any that is free.
func attach_console(port := 0, address := "127.0.0.1", recordings := "user://recordings") -> String:
	return _attach_console(port, address, ProjectSettings.globalize_path(recordings))


## The ends of lines, in pairs. The layers are those of [CallboardDebugDraw], in lower case.
func get_debug_lines(layer: String, actor: CallboardActor = null) -> PackedVector3Array:
	return _lines(layer, actor.id if actor else -1)


func _get_level_root() -> Node:
	return level_root if level_root else get_parent()


func _admit(thing: CallboardThing) -> void:
	if is_running() and not thing.simulation and _get_level_root().is_ancestor_of(thing):
		_roster.admit(thing)


func _send() -> void:
	if is_live():
		_actions.declare_performers()
		_roster.send_positions()
