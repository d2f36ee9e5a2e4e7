class_name CallboardSimulation
extends CallboardRunner
## Runs a scenario in a scene. Every thing of the run has a [CallboardThing]: the scene's own, or one that is made here.
##
## Orders, choices, saving and the rest that concern no node are those of [CallboardRunner].

## The scenario is loaded, and every thing has its node.
signal started
## Time has jumped: at the start, after [method load_state], or at the trainer's hand.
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
const Geometry := preload("geometry.gd")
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
var _is_stepping := false
var _is_performers_due := false
## Counts the starts and stops, so that a frame is dropped if one of its own signals brings one about.
var _era := 0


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


## Bakes the level, loads the scenario and begins a run, in place of any other.
func start() -> bool:
	stop()
	if not is_inside_tree():
		return _refuse("the simulation must be in the scene tree before it is started")
	if ScenarioFiles.fault(scenario):
		return _refuse(ScenarioFiles.fault(scenario))
	var things := _things_in_scene()
	var level := _gather_level(things) if level_source != LevelSource.PLAN else null
	if level_source != LevelSource.PLAN and not level:
		return false
	if not _start(ScenarioFiles.read(scenario), settings, level):
		return false
	for thing in things:
		thing._are_qualities_due = level == null
	_roster.expect(things)
	_present(true)
	started.emit()
	return true


## Ends the run, and frees the nodes that were made for it.
func stop() -> void:
	_era += 1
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
	_present()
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
		_present()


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
	return _rebake(bounds.abs(), _triangles(_things_in_scene()))


## Goes back to what [method CallboardRunner.save_state] gave. The nodes follow in the next frame.
func load_state(saved: PackedByteArray) -> bool:
	finish_step()
	if not _load_state(saved):
		return false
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
func open_console(port := 0, address := "127.0.0.1", recordings := "user://recordings") -> String:
	return _open_console(port, address, ProjectSettings.globalize_path(recordings))


## The ends of lines, in pairs. The layers are those of [CallboardDebugDraw], in lower case.
func get_debug_lines(layer: String, actor: CallboardActor = null) -> PackedVector3Array:
	return _lines(layer, actor.id if actor else -1)


func _get_level_root() -> Node:
	return level_root if level_root else get_parent()


func _things_in_scene() -> Array[CallboardThing]:
	var things: Array[CallboardThing] = []
	for thing: CallboardThing in get_tree().get_nodes_in_group(CallboardThing.GROUP):
		if _get_level_root().is_ancestor_of(thing) and thing.simulation in [null, self]:
			things.append(thing)
	return things


func _triangles(things: Array[CallboardThing]) -> PackedVector3Array:
	match level_source:
		LevelSource.MESHES:
			return Geometry.of_meshes(_get_level_root(), things)
		LevelSource.COLLIDERS:
			return Geometry.of_colliders(_get_level_root(), things, collision_mask)
	var lowered := Transform3D(Basis.IDENTITY, Vector3.DOWN * navigation_height)
	return lowered * Geometry.of_navigation(_get_level_root(), things)


func _gather_level(things: Array[CallboardThing]) -> CallboardLevel:
	var corners := _triangles(things)
	if corners.is_empty():
		var cause := 'there is nothing to bake under %s, with a "level_source" of %s'
		_refuse(cause % [_get_level_root().get_path(), LevelSource.find_key(level_source)])
		return null
	var level := _new_level(level_source == LevelSource.NAVIGATION)
	if level:
		level._add_ground(corners, highest_step, steepest_slope)
		for thing in things:
			thing._add_to_level(level)
	return level


func _admit(thing: CallboardThing) -> void:
	if is_running() and not thing.simulation and _get_level_root().is_ancestor_of(thing):
		_roster.admit(thing)


func _send() -> void:
	if is_live():
		if _is_performers_due:
			_is_performers_due = false
			_actions.declare_performers()
		_roster.send_positions()


func _present(is_first := false) -> void:
	var era := _era
	var is_reset := _is_reset()
	var news := _news()
	if is_reset:
		_reset(news, is_first)
	_roster.show_poses()
	for item in news:
		if era != _era:
			return
		_tell(item, is_reset)
	_actions.forget_ended()
	if is_reset:
		time_jumped.emit()
	advanced.emit()


func _reset(news: Array[Array], is_first: bool) -> void:
	_is_performers_due = true
	_actions.cancel_all()
	_roster.release()
	for item in news:
		if item[0] == "added":
			_roster.node_of(item[1])
	for thing in _roster.sweep():
		# There is no going back to a time at which the player was not.
		if is_first or is_live() and thing.get(&"is_player"):
			_roster.admit(thing)
		elif not thing._is_fixed():
			thing._show_presence(false)


func _tell(item: Array, is_reset: bool) -> void:
	match item:
		["added", var id]:
			_roster.node_of(id)
		["moved", var id, var at] when _roster.node_of(id):
			_roster.node_of(id)._show_position(at, is_reset)
		["gone", var id] when _roster.node_of(id):
			_roster.node_of(id)._show_presence(false)
		["quality", var id, var quality, var value] when _roster.node_of(id):
			_roster.node_of(id)._show_quality(quality, _roster.outward(value))
		["start", ..]:
			_actions.start.callv(item.slice(1))
		["cancel", var ticket]:
			_actions.cancel(ticket)
		["event", ..]:
			_announce.callv(item.slice(1))


func _announce(time: float, kind: StringName, actor: int, target: int, text: String, words: String) -> void:
	var event := CallboardEvent.new()
	event.time = time
	event.kind = kind
	event.actor = _roster.node_of(actor)
	event.target = _roster.node_of(target)
	event.text = text
	happened.emit(event)
	if kind == &"said" and event.actor:
		event.actor.said.emit(words)
	elif kind == &"outcome":
		ended.emit(get_outcome())
