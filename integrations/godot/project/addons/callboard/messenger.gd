extends RefCounted
## Brings a frame to the scene: moves the nodes, and emits the signals.

var _run: CallboardSimulation
## Counts the runs, since one of a frame's own signals may stop its run or start another.
var _era := 0


func _init(run: CallboardSimulation) -> void:
	_run = run


## Drops what is left of any frame that is being told.
func abandon() -> void:
	_era += 1


func present(is_first := false) -> void:
	var era := _era
	var is_reset := _run._is_reset()
	var news := _run._news()
	if is_reset:
		_reset(news, is_first)
	_run._roster.show_poses()
	for item in news:
		if era != _era:
			return
		_tell(item, is_reset)
	_run._actions.forget_ended()
	if is_reset:
		_run.time_jumped.emit()
	_run.advanced.emit()


func _reset(news: Array[Array], is_first: bool) -> void:
	_run._actions.start_afresh()
	_run._roster.release()
	for item in news:
		if item[0] == "added":
			_run._roster.node_of(item[1])
	for thing in _run._roster.sweep():
		# There is no going back to a time at which the player was not.
		if is_first or _run.is_live() and thing.get(&"is_player"):
			_run._roster.admit(thing)
		elif not thing._is_fixed():
			thing._show_presence(false)


func _tell(item: Array, is_reset: bool) -> void:
	match item:
		["added", var id]:
			_run._roster.node_of(id)
		["moved", var id, var at] when _run._roster.node_of(id):
			_run._roster.node_of(id)._show_position(at, is_reset)
		["gone", var id] when _run._roster.node_of(id):
			_run._roster.node_of(id)._show_presence(false)
		["quality", var id, var quality, var value] when _run._roster.node_of(id):
			_run._roster.node_of(id)._show_quality(quality, _run._roster.outward(value))
		["start", ..]:
			_run._actions.start.callv(item.slice(1))
		["cancel", var ticket]:
			_run._actions.cancel(ticket)
		["event", ..]:
			_announce.callv(item.slice(1))


func _announce(time: float, kind: StringName, actor: int, target: int, text: String, words: String) -> void:
	var event := CallboardEvent.new()
	event.time = time
	event.kind = kind
	event.actor = _run._roster.node_of(actor)
	event.target = _run._roster.node_of(target)
	event.text = text
	_run.happened.emit(event)
	if kind == &"said" and event.actor:
		event.actor.said.emit(words)
	elif kind == &"outcome":
		_run.ended.emit(_run.get_outcome())
