extends "case.gd"
## Bad input gets one clear error, and changes nothing.


func test_before_the_start():
	var kim := yard()
	for call in [sim.advance.bind(1), sim.order.bind("Kim", "stop"), sim.snapshot, sim.find.bind("Kim")]:
		expect_refusal(call, "the simulation is not running")
	expect_refusal(kim.why, "Kim is not in a run")


func test_a_scenario_that_is_missing_or_wrong():
	yard()
	sim.scenario = ""
	expect_refusal(sim.start, "has no scenario")
	sim.scenario = "res://nowhere"
	expect_refusal(sim.start, "there is no res://nowhere/scenario.toml")
	var folder := DirAccess.create_temp("wrong")
	sim.scenario = folder.get_current_dir()
	FileAccess.open(sim.scenario.path_join("scenario.toml"), FileAccess.WRITE).close()
	FileAccess.open(sim.scenario.path_join("a.play"), FileAccess.WRITE).store_string("\nkind Well is a Thnig\n")
	expect_refusal(sim.start, "a.play:2")
	expect('did you mean "Thing"' in sim.get_last_error(), sim.get_last_error())
	expect(not sim.is_running())


func test_a_scene_that_is_wrong():
	expect_refusal(sim.start, "there is nothing to bake")
	var kim := yard()
	sim.units_per_metre = 0
	expect_refusal(sim.start, "metre")
	sim.units_per_metre = 1
	kim.kind = "Persn"
	expect_refusal(sim.start, 'did you mean "Person"')
	kim.kind = ""
	sim.settings = {"colour": 3}
	expect_refusal(sim.start, "colour")
	sim.settings = {}
	expect(sim.start())
	expect_refusal(sim._admit.bind(place(CallboardGate.new(), Vector3.ZERO, {"name": "Late"})), 'has no "Late"')
	get_node("Late").free()


func test_calls_that_make_no_sense():
	var kim := yard()
	sim.start()
	play(0.1)
	var before := sim.get_state_hash()
	var refusals := [
		[sim.advance.bind(NAN), "NaN"],
		[sim.advance.bind(-1), "-1"],
		[sim.add.bind("Dragon", Vector3.ZERO), "Dragon"],
		[sim.add.bind("Person", Vector3.INF), "nowhere near"],
		[sim.choose.bind("Ring the bel"), 'did you mean "Ring the bell"'],
		[sim.direct.bind("juggle"), "juggle"],
		[sim.query.bind("Kim is inside Atlantis"), "Atlantis"],
		[sim.order.bind("Kin", "stop"), "Kin"],
		[sim.perform.bind(&"emty _", print), 'did you mean "empty _"'],
		[sim.restore.bind(PackedByteArray([1, 2, 3])), "snapshot"],
		[sim.rebake.bind(AABB(Vector3.ZERO, Vector3.INF)), "box"],
		[sim.record.bind("res://no/such/folder/a.callboard"), "a.callboard"],
		[sim.attach_console.bind(70000), "70000 is not a port"],
		[sim.attach_console.bind(0, "home"), "is not an IP address"],
		[sim.get_debug_lines.bind("wall"), "there are walls, mesh"],
		[kim.order.bind("flibber the well"), "flibber"],
		[kim.why_not.bind("flibber"), "flibber"],
		[kim.move.bind(Vector3(NAN, 0, 0)), "nowhere near"],
		[kim.get_quality.bind("sped"), 'Kim has no quality called "sped"'],
		[kim.set_quality.bind("sped", 1), 'did you mean "speed"'],
		[kim.set_quality.bind("speed", "fast"), "cannot be"],
		[kim.set_quality.bind("speed", Vector2.ONE), "is not a bool, a number, a string or a CallboardThing"],
		[kim.set_quality.bind("holder", person("Stranger", Vector3.ZERO)), "not in the run"],
	]
	for refusal in refusals:
		expect_refusal(refusal[0], refusal[1])
	expect_equal(sim.get_state_hash(), before)


func test_a_step_is_begun_twice():
	yard()
	sim.start()
	expect(sim.begin_step(1))
	expect_refusal(sim.begin_step.bind(1), "begun")
	sim.finish_step()
	expect(absf(sim.get_time() - 1) < 0.06, sim.get_time())
