extends RefCounted
## Which node stands for which thing of a run. Nodes outlast a jump in time, and are found again by their names.

var _run: CallboardSimulation
## Null for a thing whose node the game has freed.
var _nodes: Dictionary[int, CallboardThing] = {}
## Those that wait for a thing, by name in lower case.
var _waiting: Dictionary[String, Array] = {}
var _watched: Dictionary[CallboardThing, bool] = {}


func _init(run: CallboardSimulation) -> void:
	_run = run


func nodes() -> Array[CallboardThing]:
	return _nodes.values().filter(is_instance_valid)


## It is made if there is none.
func node_of(id: int) -> CallboardThing:
	if id >= 0 and id not in _nodes:
		var about := _run._describe(id)
		if about:
			_find_or_make.callv([id] + about)
	return _nodes.get(id)


## A value of the extension, in which an int is a thing, as the game has it.
func outward(value: Variant) -> Variant:
	match typeof(value):
		TYPE_INT:
			return node_of(type_convert(value, TYPE_INT))
		TYPE_ARRAY:
			return type_convert(value, TYPE_ARRAY).map(outward)
	return value


func inward(value: Variant) -> Variant:
	if value is CallboardThing:
		return value.id if value.simulation == _run else -1
	return type_convert(value, TYPE_FLOAT) if value is int else value


func expect(things: Array[CallboardThing]) -> void:
	for thing in things:
		_waiting.get_or_add(thing.get_label().to_lower(), []).append(thing)


## Parts every node from its thing, whose number may be about to mean another.
func release() -> void:
	expect(nodes())
	_nodes.clear()
	_watched.clear()
	_run._unbind_bodies()


## Frees those of the simulation's own nodes that no thing has claimed, and returns the game's. They go on waiting.
func sweep() -> Array[CallboardThing]:
	var unclaimed: Array[CallboardThing] = []
	for named: Array in _waiting.values():
		for thing: CallboardThing in named.filter(is_instance_valid):
			thing.simulation = null
			thing.id = -1
			if thing._is_made_by_simulation:
				named.erase(thing)
				thing.remove_from_group(CallboardThing.GROUP)
				_top_of(thing).queue_free()
			else:
				unclaimed.append(thing)
	return unclaimed


func clear() -> void:
	release()
	sweep()
	_waiting.clear()


## Adds a thing to the run for a node of the game's.
func admit(thing: CallboardThing) -> void:
	if thing._is_fixed():
		var cause := 'the level has no "%s": gates and zones are added only when it is baked from the scene, at the start'
		_run._refuse(cause % thing.get_label())
		return
	var id := thing._add_to_run(_run)
	if id < 0:
		return
	_waiting.get(thing.get_label().to_lower(), []).erase(thing)
	thing._are_qualities_due = true
	_seat(id, thing, _run._describe(id)[0])


func drop(thing: CallboardThing) -> void:
	_watched.erase(thing)
	if _nodes.get(thing.id) != thing:
		return
	_nodes[thing.id] = null
	# Nothing leaves the run because the whole scene is being freed, or because a node that only showed it is.
	var is_removable := thing is CallboardActor or not (thing._is_fixed() or thing._is_made_by_simulation)
	if _run.is_inside_tree() and _run.is_live() and thing.is_present and is_removable:
		_run._remove(thing.id)


## Whether the game moves this prop.
func watch(thing: CallboardThing, is_watched: bool) -> void:
	if is_watched:
		_watched[thing] = true
	else:
		_watched.erase(thing)


func send_positions() -> void:
	_run._send_bodies()
	for thing in _watched:
		if thing.is_inside_tree():
			thing._send_position()


func show_poses() -> void:
	var presences := _run._place_bodies()
	for id in presences:
		if _nodes.get(id):
			_nodes[id]._show_presence(presences[id])


func _find_or_make(id: int, label: String, kind: String, is_actor: bool) -> void:
	var named: Array = _waiting.get(label.to_lower(), [])
	for thing: CallboardThing in named.filter(is_instance_valid):
		if thing is CallboardActor == is_actor and (thing.kind == kind or not thing._is_made_by_simulation):
			named.erase(thing)
			_seat(id, thing, label)
			return
	var scene: PackedScene = _run.scenes.get(kind, _run.actor_scene if is_actor else null)
	var thing := _instantiate(scene, is_actor)
	thing._is_made_by_simulation = true
	thing.kind = kind
	thing.label = label
	var top := _top_of(thing)
	top.name = label.validate_node_name() if label else kind
	_run.add_child(top)
	_seat(id, thing, label)


func _seat(id: int, thing: CallboardThing, label: String) -> void:
	var is_new := thing.simulation != _run
	_nodes[id] = thing
	thing.simulation = _run
	thing.id = id
	thing.label = label
	thing._bind()
	thing._send_qualities()
	if is_new:
		thing.joined.emit()
		_run.thing_added.emit(thing)


## A scene with no node of the right class in it is put under one.
static func _instantiate(scene: PackedScene, is_actor: bool) -> CallboardThing:
	var top := scene.instantiate() if scene else null
	for node: Node in [top] + top.find_children("*", "Node3D") if top else []:
		if node is CallboardThing and node is CallboardActor == is_actor:
			return node
	var thing := CallboardActor.new() if is_actor else CallboardThing.new()
	if top:
		thing.add_child(top)
	return thing


static func _top_of(thing: CallboardThing) -> Node:
	return thing.owner if thing.owner else thing
