extends "case.gd"
## The demo's scene: baked from its own CSG, with bodies that physics moves and an action of its own.

var demo: Node3D


func open_demo() -> void:
	demo = preload("res://demo/demo.tscn").instantiate()
	sim.free()
	sim = demo.get_node("Simulation")
	sim.happened.connect(func(event): story.append(event.text))
	add_child(demo)
	await sim.started


func frames(seconds: float) -> void:
	for frame in roundi(seconds / FRAME_S):
		if not sim.get_outcome():
			await get_tree().physics_frame


func expect_evacuation() -> void:
	await frames(90)
	sim.finish_step()
	expect_equal(sim.get_outcome(), &"success")
	expect(Array(story).any(func(line): return "winds up the shutter" in line), story)
	for body in demo.get_node("People").get_children():
		expect_equal(body.actor.pose.status, &"safe")
		expect(absf(body.position.x) > 8.7 and absf(body.position.y) < 0.1, [body.name, body.position])
	expect_equal(sim.get_objectives()[0].standing, "met")


func test_everyone_gets_out():
	await open_demo()
	await expect_evacuation()
	expect(sim.query("every Fire")[0].get_child(0) is CPUParticles3D)


func test_everyone_gets_out_in_the_background_and_after_a_load():
	await open_demo()
	sim.steps_in_background = true
	await frames(1)
	demo.drop_crate()
	sim.choose("Start the fire now")
	await frames(3)
	var saved := sim.snapshot()
	await frames(14)
	expect(sim.get_actors().any(func(actor): return not actor.is_present))
	sim.restore(saved)
	await frames(0.1)
	expect(sim.get_actors().all(func(actor): return actor.is_present and absf(actor.global_position.x) < 9))
	story.clear()
	await expect_evacuation()


func test_nobody_moves_unless_physics_moves_them():
	await open_demo()
	var kim: CharacterBody3D = demo.get_node("People/Kim")
	await frames(0.1)
	kim.set_physics_process(false)
	var before := kim.position
	kim.actor.order("go to the hall")
	await frames(4)
	expect_equal(kim.position, before)
	expect_near(kim.actor.pose.position, before)


func test_the_shutter_stays_down_unless_the_game_winds_it():
	await open_demo()
	var asked := []
	sim.perform(&"wind up _", asked.append)
	sim.order("Jonas", "go through the shutter")
	await frames(12)
	expect(asked)
	expect_equal(sim.find("the shutter").get_quality("open"), false)


func test_a_dropped_crate_is_a_hole_in_the_mesh():
	await open_demo()
	await frames(0.1)
	var spot: Vector3 = demo.player.position + Vector3.FORWARD
	var is_of_crate := func(end): return end.distance_to(spot) < 0.8
	expect(not Array(sim.get_debug_lines("walls")).any(is_of_crate))
	demo.drop_crate()
	await frames(0.1)
	expect(Array(sim.get_debug_lines("walls")).filter(is_of_crate).size() >= 8)
