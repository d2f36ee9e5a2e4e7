extends RefCounted
## The actions that are under way in a run, and who in the game carries out which.

## Callboard does not say when an action of its own ends, so one is forgotten this long after it should have.
const GRACE_S := 5.0

var _run: CallboardSimulation
var _performers: Dictionary[StringName, Callable] = {}
var _are_performers_due := false
var _under_way: Dictionary[int, CallboardAction] = {}


func _init(run: CallboardSimulation) -> void:
	_run = run


func assign(phrase: StringName, performer: Callable) -> bool:
	if _run.is_running() and not _run._perform(phrase, performer.is_valid()):
		return false
	if performer.is_valid():
		_performers[phrase] = performer
	else:
		_performers.erase(phrase)
	return true


## A run that has begun, or gone back in time, may not have been told who performs what.
func start_afresh() -> void:
	_are_performers_due = true
	cancel_all()


func declare_performers() -> void:
	if _are_performers_due:
		_are_performers_due = false
		for phrase in _performers:
			_run._perform(phrase, true)


func start(ticket: int, actor: int, phrase: StringName, args: Array, duration: float, needs_answer: bool) -> void:
	var action := CallboardAction.new()
	action.phrase = phrase
	action.actor = _run._roster.node_of(actor)
	action.args = _run._roster.outward(args)
	action.duration = duration
	action.needs_answer = needs_answer
	action._ticket = ticket
	action._ends_at = _run.get_time() + duration
	action._answer = _answer
	_under_way[ticket] = action
	_run.action_started.emit(action)
	if action.actor:
		action.actor.action_started.emit(action)
	if needs_answer and phrase in _performers:
		_performers[phrase].call(action)


func cancel(ticket: int) -> void:
	var action: CallboardAction = _under_way.get(ticket)
	if action:
		_under_way.erase(ticket)
		action.is_cancelled = true
		action.cancelled.emit()


func cancel_all() -> void:
	for ticket: int in _under_way.keys():
		cancel(ticket)


func forget_ended() -> void:
	var before := _run.get_time() - GRACE_S
	for action: CallboardAction in _under_way.values():
		if not action.needs_answer and action._ends_at < before:
			_under_way.erase(action._ticket)


func _answer(ticket: int, failure: Variant) -> void:
	_under_way.erase(ticket)
	if failure == null:
		_run._done(ticket)
	else:
		_run._failed(ticket, str(failure))
