extends "case.gd"
## The example, on its own plan, with bodies left to Callboard.


func expect_run_of_command_line(options: Array) -> void:
	var summary = JSON.parse_string(command_line(["run", OS.get_environment("HOSPITAL"), "--json"] + options))
	expect_equal(sim.get_outcome(), summary.outcome)
	expect_equal(sim.get_state_hash(), summary.state_hash)


func test_the_state_hash_is_the_command_line_s():
	use_hospital()
	var outcomes := []
	sim.ended.connect(outcomes.append)
	sim.start()
	play_until(func(): return outcomes, 1200)
	expect_equal(outcomes, [&"success"])
	expect("Fire in Room 4" in story, story)
	expect_run_of_command_line([])


func test_so_it_is_in_the_background_with_a_seed_and_settings():
	use_hospital()
	sim.random_seed = 7
	sim.settings = {"visitors": 2, "ignition": 5.0, "origin": "Room 7"}
	sim.start()
	while not sim.get_outcome() and sim.begin_step(0.13):
		var time := sim.get_time()
		sim.finish_step()
		expect(sim.get_time() > time)
	expect_run_of_command_line(["--seed=7", "--set=visitors=2", "--set=ignition=5", "--set=origin=Room 7"])


func test_the_plan_s_north_is_minus_z():
	use_hospital()
	sim.units_per_metre = 2
	sim.plan_origin = Vector3(10, 5, 0)
	sim.start()
	var summary = JSON.parse_string(command_line(["run", OS.get_environment("HOSPITAL"), "--json", "--until=0"]))
	expect_equal(sim.get_actors().size(), summary.actors.size())
	for own in summary.actors + summary.things.filter(func(thing): return thing.kind == "Extinguisher"):
		expect_near(sim.find(own.name).global_position, 2 * Vector3(own.x - 10, own.z, 5 - own.y), 0.05)


func test_wheelchairs_are_pushed_out_by_bodies_that_the_game_moves():
	use_hospital()
	sim.settings = {"visitors": 0, "ignition": 1}
	sim.start()
	var actors := sim.get_actors()
	for actor in actors:
		actor.is_moved_by_game = true
	var pushed := {}
	while not sim.get_outcome() and sim.advance(0.05):
		for actor in actors:
			if actor.pose.is_pushed:
				pushed[actor] = true
			actor.position += actor.pose.velocity * 0.05
	expect_equal(sim.get_outcome(), &"success")
	expect(pushed.size() >= 6, pushed)


func test_nodes_are_the_scene_s_own_or_are_made_by_kind():
	use_hospital()
	var kim := person("kim", Vector3.ZERO)
	kim.qualities = {"speed": 0.5}
	var model := Sprite3D.new()
	var nurse := PackedScene.new()
	nurse.pack(model)
	model.free()
	sim.scenes = {"Nurse": nurse}
	sim.actor_scene = preload("res://demo/person.tscn")
	sim.start()
	play(0.1)
	expect_equal(sim.find("Kim"), kim)
	expect_equal(kim.get_quality("speed"), 0.5)
	expect(sim.find("Ada").get_child(0) is Sprite3D)
	expect(sim.find("Mr Rossi").get_body() is CharacterBody3D)
	expect_equal(sim.find("Room 4").kind, "Bedroom")
	expect_equal(sim.find("nobody"), null)
	sim.stop()
	await get_tree().process_frame
	await get_tree().process_frame
	expect_equal(sim.get_child_count(), 0)
	expect_equal(kim.simulation, null)
