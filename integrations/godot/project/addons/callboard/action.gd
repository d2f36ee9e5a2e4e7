class_name CallboardAction
extends RefCounted
## One start of one action by one actor.

## The actor has thought better of it, or time has jumped. Stop playing it; no answer is needed.
signal cancelled

## In lower case, with [code]_[/code] for each slot: [code]close _[/code].
var phrase: StringName
var actor: CallboardActor
## What is in the slots: things, floats, strings and bools.
var args: Array
## How long the scenario says that it takes, in seconds.
var duration: float
## Whether the actor waits for [method done] or [method fail]. If not, the game only animates it.
var needs_answer: bool
var is_cancelled := false

var _ticket: int
var _ends_at: float
## Takes the ticket, and the reason for a failure or else null.
var _answer: Callable


## Its effects follow. A late answer, or a second one, is ignored.
func done() -> void:
	_answer_with(null)


## The actor looks for another way, and gives [param reason] if it is asked why.
func fail(reason: String) -> void:
	_answer_with(reason)


func _answer_with(failure: Variant) -> void:
	if needs_answer and not is_cancelled and _answer.is_valid():
		_answer.call(_ticket, failure)
		_answer = Callable()
