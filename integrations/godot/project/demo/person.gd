extends CharacterBody3D
## A body that Godot's physics moves where Callboard steers it. The arrow keys steer the player's.

const PLAYER_SPEED := 2.5
const CLOTHES: Array[Color] = [Color.STEEL_BLUE, Color.SEA_GREEN, Color.INDIAN_RED, Color.SLATE_BLUE, Color.TEAL]

@onready var actor: CallboardActor = $Actor
@onready var _head: Node3D = $Head
@onready var _caption: Label3D = $Caption


func _ready() -> void:
	var cloth := StandardMaterial3D.new()
	cloth.albedo_color = Color.GOLD if actor.is_player else CLOTHES[get_index() % CLOTHES.size()]
	($Trunk as MeshInstance3D).material_override = cloth
	_caption.text = name
	actor.said.connect(_say)


func _physics_process(delta: float) -> void:
	if not actor.simulation or not actor.simulation.is_live():
		return
	var wanted := _keys() * PLAYER_SPEED if actor.is_player else actor.pose.velocity
	var falling := 0.0 if is_on_floor() else velocity.y + get_gravity().y * delta
	velocity = Vector3(wanted.x, falling, wanted.z)
	move_and_slide()

	# An AnimationTree would be given the pose's gait, face and posture here.
	var facing := wanted if actor.is_player else actor.pose.facing
	if facing:
		look_at(global_position + facing)
		_head.look_at(_head.global_position + (facing if actor.is_player else actor.pose.gaze))


func _keys() -> Vector3:
	if get_viewport().gui_get_focus_owner():
		return Vector3.ZERO
	var keys := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	return Vector3(keys.x, 0, keys.y)


func _say(words: String) -> void:
	_caption.text = "%s: “%s”" % [name, words]
	get_tree().create_timer(3).timeout.connect(_caption.set_text.bind(name))
