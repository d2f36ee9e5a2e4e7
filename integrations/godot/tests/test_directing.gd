extends "case.gd"
## Actions, orders, scripts, saving, asking why, and lines.


func asked_to_empty_the_well(kim: CallboardActor) -> CallboardAction:
	var actions := []
	kim.action_started.connect(actions.append)
	kim.order("empty the well")
	play_until(func(): return actions)
	return actions[0]


func test_the_game_answers_done():
	var kim := yard()
	var given := []
	sim.perform(&"empty _", given.append)
	sim.start()
	var action := asked_to_empty_the_well(kim)
	var well := sim.find("the well")
	expect_equal(given, [action])
	expect_equal([action.phrase, action.actor, action.args, action.duration], [&"empty _", kim, [well], 2.0])
	play(5)
	expect_equal(well.get_quality("full"), true)
	action.done()
	action.fail("it is too late")
	play(0.1)
	expect_equal(well.get_quality("full"), false)


func test_the_game_answers_failed():
	var kim := yard()
	sim.host_performs_actions = true
	sim.start()
	asked_to_empty_the_well(kim).fail("the rope has snapped")
	play(1)
	expect("the rope has snapped" in "".join(story), story)
	expect_equal(sim.find("the well").get_quality("full"), true)


func test_an_action_is_cancelled_by_another_order():
	var kim := yard()
	sim.host_performs_actions = true
	sim.start()
	var action := asked_to_empty_the_well(kim)
	var cancellations := []
	action.cancelled.connect(cancellations.append.bind(true))
	kim.order("stop")
	play(1)
	action.done()
	play(1)
	expect_equal(cancellations, [true])
	expect_equal(sim.find("the well").get_quality("full"), true)


func test_an_action_is_handed_back_to_callboard():
	var kim := yard()
	sim.start()
	sim.perform(&"empty _", func(action): action.fail("no"))
	sim.perform(&"empty _", Callable())
	expect(not asked_to_empty_the_well(kim).needs_answer)
	play(3)
	expect_equal(sim.find("the well").get_quality("full"), false)


func test_a_script_is_driven_and_the_run_restarted_at_its_end():
	var kim := yard()
	sim.start()
	play(0.1)
	expect_equal(sim.get_choices(), PackedStringArray(["Ring the bell"]))
	sim.choose("Ring the bell")
	play(0.1)
	expect_equal(sim.get_script_scenes(), PackedStringArray(["noon"]))
	expect_equal(sim.get_objectives(), [{"name": "The well is emptied", "standing": "open", "points": 1.0}])
	var outcomes := []
	sim.ended.connect(outcomes.append)
	sim.ended.connect(sim.start.unbind(1))
	sim.direct("make the well not full")
	play(0.1)
	expect_equal(outcomes, [&"success"])
	expect_equal(sim.get_outcome(), &"")
	expect_equal(sim.find("Kim"), kim)


func test_an_actor_says_why_and_why_not():
	use_hospital()
	sim.start()
	play(3)
	var kim: CallboardActor = sim.find("Kim")
	expect("do the round" in kim.why(), kim.why())
	expect("she hears no fire alarm" in kim.why_not("evacuate Mr Rossi"))


func test_a_loaded_run_goes_on_alike_and_its_nodes_follow():
	var kim := yard()
	sim.start()
	kim.order("go to the well")
	sim.advance(2)
	var saved := sim.snapshot()
	var then := kim.position
	sim.advance(3)
	var later := sim.get_state_hash()
	var ada := sim.add("Person", Vector3.ZERO, "Ada")
	var noor := person("Noor", Vector3(3, 0, 3))
	await noor.joined
	var jumps := []
	sim.time_jumped.connect(jumps.append.bind(true))
	expect(sim.restore(saved))
	sim.advance(0)
	expect_equal(jumps, [true])
	expect_near(kim.position, then, 0.1)
	expect(ada.is_queued_for_deletion() and not noor.is_present)
	sim.advance(3)
	expect_equal(sim.get_state_hash(), later)


func test_a_load_starts_an_action_under_way_afresh():
	var kim := yard()
	var given := []
	sim.perform(&"empty _", given.append)
	sim.start()
	asked_to_empty_the_well(kim)
	sim.restore(sim.snapshot())
	play(0.1)
	expect_equal(given.map(func(action): return action.is_cancelled), [true, false])
	given[1].done()
	play(0.1)
	expect_equal(sim.find("the well").get_quality("full"), false)


func test_an_edited_scenario_is_reloaded():
	yard()
	var text := FileAccess.get_file_as_string("res://tests/yard/yard.play")
	var folder := DirAccess.create_temp("yard")
	sim.scenario = folder.get_current_dir()
	FileAccess.open(sim.scenario.path_join("scenario.toml"), FileAccess.WRITE).close()
	FileAccess.open(sim.scenario.path_join("yard.play"), FileAccess.WRITE).store_string(text)
	sim.start()
	play(0.1)
	FileAccess.open(sim.scenario.path_join("yard.play"), FileAccess.WRITE).store_string(text.replace("Ring", "Toll"))
	expect(sim.reload())
	expect_equal(sim.get_choices(), PackedStringArray(["Toll the bell"]))


func test_a_recording_is_read_by_the_command_line():
	var kim := yard()
	var folder := DirAccess.create_temp("recording")
	var path := folder.get_current_dir().path_join("yard.callboard")
	sim.start()
	expect(sim.record(path))
	kim.order("empty the well")
	play(4)
	expect(sim.finish_recording())
	expect("Kim empties the well" in command_line(["play", path]))


func test_lines_are_given_and_drawn():
	var kim := yard()
	var drawing: CallboardDebugDraw = place(CallboardDebugDraw.new(), Vector3.ZERO, {"shown": 0b1111111}, sim)
	place(CallboardGate.new(), Vector3(0, 0, -7), {"kind": "Exit", "width": 2})
	sim.start()
	sim.add("Obstacle", Vector3(0, 0, 6))
	kim.order("go to the well")
	play(1)
	var route := sim.get_debug_lines("routes", kim)
	expect_near(route[0], kim.position)
	expect_near(route[-1], Vector3(6, 0, 0), 1.5)
	expect_near(sim.get_debug_lines("gates")[0], Vector3(0, 0, -7), 1.1)
	expect_equal(drawing.mesh.get_surface_count(), 7)
