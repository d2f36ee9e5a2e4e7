extends Node3D
## One test's scene, and what tests build and expect things with.

const FRAME_S := 1.0 / 60
const HOSPITAL := "res://tests/hospital-fire"

var errors: Logger
var expectations := 0
var sim := CallboardSimulation.new()
var story := PackedStringArray()


func _ready() -> void:
	sim.auto_start = false
	sim.auto_advance = false
	sim.scenario = "res://tests/yard"
	sim.level_source = CallboardSimulation.LevelSource.MESHES
	sim.happened.connect(func(event): story.append(event.text))
	add_child(sim)


func expect(is_so: Variant, detail: Variant = "") -> void:
	expectations += 1
	if not is_so:
		push_error("not so at line %d: %s" % [get_stack()[1].line if get_stack() else 0, detail])


func expect_equal(actual: Variant, expected: Variant) -> void:
	expect(is_same(actual, expected) or actual == expected, "%s is not %s" % [actual, expected])


func expect_near(actual: Vector3, expected: Vector3, within := 0.3) -> void:
	expect(actual.distance_to(expected) <= within, "%s is not near %s" % [actual, expected])


## The call returns nothing of use, and reports one error, which has these words.
func expect_refusal(call: Callable, words: String) -> void:
	var before: PackedStringArray = errors.texts.duplicate()
	var result = call.call()
	var reported: PackedStringArray = errors.texts.slice(before.size())
	errors.texts = before
	expect(not result, "%s was returned in place of: %s" % [result, words])
	expect(reported.size() == 1 and words in reported[0], "%s was reported in place of: %s" % [reported, words])


func place(node: Node3D, at: Vector3, properties := {}, parent: Node = self) -> Node3D:
	node.position = at
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func block(at: Vector3, size: Vector3) -> Node3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	return place(MeshInstance3D.new(), at, {"mesh": mesh})


func person(label: String, at: Vector3, properties := {}) -> CallboardActor:
	return place(CallboardActor.new(), at, properties.merged({"name": label}))


## Twenty metres square, with Kim in the west and a well in the east.
func yard() -> CallboardActor:
	block(Vector3(0, -0.5, 0), Vector3(20, 1, 20))
	return people_in_yard()


func people_in_yard() -> CallboardActor:
	place(CallboardThing.new(), Vector3(6, 0, 0), {"kind": "Well", "label": "the well"})
	return person("Kim", Vector3(-6, 0, 0))


func use_hospital() -> void:
	sim.scenario = HOSPITAL
	sim.level_source = CallboardSimulation.LevelSource.PLAN


func play(seconds: float) -> void:
	for frame in roundi(seconds / FRAME_S):
		sim.advance(FRAME_S)


func play_until(is_over: Callable, most_s := 40.0) -> void:
	var end_s := sim.get_time() + most_s
	while not is_over.call() and sim.get_time() < end_s:
		if not sim.advance(FRAME_S):
			break
	expect(is_over.call(), "it has not come about by %s s: %s" % [sim.get_time(), story])


## How far from the straight line Kim goes on the way to the well, to the south (+) or the north (-).
func detour(kim: CallboardActor) -> float:
	var furthest := [0.0]
	kim.order("go to the well")
	play_until(
		func():
			if absf(kim.global_position.z) > absf(furthest[0]):
				furthest[0] = kim.global_position.z
			return kim.global_position.distance_to(Vector3(6, 0, 0)) < 1.5
	)
	return furthest[0]


func command_line(arguments: Array) -> String:
	var output := []
	expect_equal(OS.execute(OS.get_environment("CALLBOARD"), arguments, output), 0)
	return output[0]
