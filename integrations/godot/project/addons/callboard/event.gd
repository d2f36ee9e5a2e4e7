class_name CallboardEvent
extends RefCounted
## One thing that has happened in a run.

## In simulated seconds.
var time: float
## Its type in an events file, such as [code]goal_started[/code], [code]said[/code] or [code]safe[/code].
var kind: StringName
## Who did it, or to whom it happened. It may be null.
var actor: CallboardActor
## The first other thing that it is about. It may be null.
var target: CallboardThing
## A sentence, such as "Kim sees smoke in Room 4".
var text: String
