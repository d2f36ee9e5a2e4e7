extends CanvasLayer
## The controls: the script's choices, saving, the story, and one actor to question and give orders to.

const STORY_LINES := 5

@export var simulation: CallboardSimulation

var _chosen: CallboardActor
var _saved := PackedByteArray()
var _link := ""
var _lines := PackedStringArray()
var _offered := PackedStringArray()

@onready var _clock: Label = %Clock
@onready var _choices: Container = %Choices
@onready var _story: Label = %Story
@onready var _why: Label = %Why
@onready var _order: LineEdit = %Order


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	_order.release_focus()
	var camera := get_viewport().get_camera_3d()
	var nearest := INF
	for actor in simulation.get_actors():
		var distance := camera.unproject_position(actor.global_position + Vector3.UP).distance_to(click.position)
		if actor.is_present and not actor.is_player and distance < nearest:
			nearest = distance
			_chosen = actor
	_refresh()


func _refresh() -> void:
	if not simulation.is_running():
		_why.text = simulation.get_last_error()
		return
	_clock.text = "%s  %s" % [_as_clock(simulation.get_time()), simulation.get_outcome()]
	if _offered != simulation.get_choices():
		_offer(simulation.get_choices())
	_order.editable = _chosen != null
	if _chosen:
		_why.text = _chosen.why()
		_order.placeholder_text = "Give %s an order, such as: go to the store" % _chosen.get_label()


func _offer(choices: PackedStringArray) -> void:
	_offered = choices
	for old in _choices.get_children():
		old.queue_free()
	for choice in choices:
		var button := Button.new()
		button.text = choice
		button.focus_mode = Control.FOCUS_NONE
		button.pressed.connect(simulation.choose.bind(choice))
		_choices.add_child(button)


func _on_happened(event: CallboardEvent) -> void:
	_tell("%s  %s" % [_as_clock(event.time), event.text])


func _on_order_submitted(text: String) -> void:
	if _chosen and _chosen.order(text):
		_order.clear()
		_order.release_focus()
	else:
		_tell(simulation.get_last_error().get_slice("\n", 0))


func _on_save_pressed() -> void:
	_saved = simulation.snapshot()
	_tell("Saved")


func _on_load_pressed() -> void:
	_tell("Loaded" if _saved and simulation.restore(_saved) else "Nothing is saved")


func _on_console_pressed() -> void:
	if not _link:
		_link = simulation.attach_console()
	if _link:
		OS.shell_open(_link)


func _tell(line: String) -> void:
	_lines.append(line)
	_lines = _lines.slice(-STORY_LINES)
	_story.text = "\n".join(_lines)


static func _as_clock(seconds: float) -> String:
	return "%02d:%02d" % [floori(seconds / 60), int(seconds) % 60]
