extends "case.gd"
## Things and actors: coming, going and changing; poses; the player.


func test_things_are_added_and_removed():
	yard()
	sim.start()
	var added := []
	sim.thing_added.connect(added.append)
	var ada := sim.add("Staff", Vector3(1, 0, -2), "Ada")
	var prop := sim.add("Extinguisher", Vector3(3, 0, 4))
	play(0.1)
	expect_equal(added, [ada, prop])
	expect(ada is CallboardActor)
	expect_near(ada.global_position, Vector3(1, 0, -2))
	expect_near(prop.global_position, Vector3(3, 0, 4))
	ada.remove()
	prop.remove()
	play(0.1)
	expect(not ada.is_present and not ada.visible and not prop.visible)
	expect_equal(ada.pose.status, &"removed")
	prop.move(Vector3(5, 0, 5))
	play(0.1)
	expect(prop.visible)
	expect_near(prop.global_position, Vector3(5, 0, 5))


func test_a_node_joins_with_the_scene_and_leaves_when_freed():
	yard()
	sim.start()
	var ada := person("Ada", Vector3(2, 0, 2), {"qualities": {"speed": 1, "role": "Keeper"}})
	await get_tree().process_frame
	play(0.1)
	expect_equal(sim.find("Ada"), ada)
	expect_equal(ada.get_quality("speed"), 1.0)
	expect_equal(sim.query("Ada plays Keeper"), true)
	ada.order("mind the well")
	play(1)
	expect_equal(ada.get_performing(), PackedStringArray(["minding the well"]))
	expect_equal(sim.query("Ada is within 5 m of the well"), true)
	ada.free()
	play(0.1)
	expect_equal(sim.get_actors().size(), 1)
	expect_equal(sim.query("Ada is within 5 m of the well"), false)


func test_nodes_outlast_their_simulation_and_join_the_next():
	var kim := yard()
	sim.start()
	sim.begin_step(5)
	sim.free()
	expect_refusal(kim.why, "Kim is not in a run")
	sim = CallboardSimulation.new()
	_ready()
	sim.start()
	expect_equal(sim.find("Kim"), kim)
	detour(kim)


func test_qualities_are_set_read_and_signalled():
	var kim := yard()
	sim.start()
	play(0.1)
	var well := sim.find("the well")
	var changes := {}
	well.quality_changed.connect(func(quality, value): changes[quality] = value)
	well.set_quality("full", false)
	well.set_quality("keeper", kim)
	kim.set_quality("gait", &"running")
	play(0.1)
	expect_equal(changes, {&"full": false, &"keeper": kim})
	expect_equal(well.get_quality("keeper"), kim)
	expect_equal(kim.get_quality("gait"), "running")
	expect_equal(sim.query("every Well"), [well])


func test_a_prop_stays_on_its_wall_and_one_that_the_game_moves_is_followed():
	yard()
	var hung := place(CallboardThing.new(), Vector3(1, 1.2, 1), {"kind": "Extinguisher"})
	var ball := place(CallboardThing.new(), Vector3(-3, 0, 0), {"name": "Ball", "is_moved_by_game": true})
	sim.start()
	play(0.1)
	expect_equal(hung.position, Vector3(1, 1.2, 1))
	expect_equal(sim.query("Ball is within 2 m of the well"), false)
	ball.position.x = 5
	play(0.1)
	expect_equal(sim.query("Ball is within 2 m of the well"), true)


func test_a_pose_moves_in_every_frame_and_faces_the_way():
	var kim := yard()
	kim.scale = Vector3.ONE * 2
	place(CallboardThing.new(), Vector3(-6, 0, -9), {"name": "Post"})
	sim.start()
	expect_equal(kim.pose.gait, &"standing")
	kim.order("go to Post")
	play(2.5)
	for frame in 6:
		var before := kim.position
		play(FRAME_S)
		expect_near((kim.position - before) / FRAME_S, kim.pose.velocity, 0.1)
	for direction in [kim.pose.velocity.normalized(), kim.pose.facing, kim.pose.gaze, -kim.basis.z / 2]:
		expect_near(direction, Vector3.FORWARD, 0.15)
	expect_near(kim.basis.x / 2, Vector3.RIGHT, 0.15)
	expect_equal([kim.pose.gait, kim.pose.face, kim.pose.posture], [&"steady", &"neutral", &"relaxed"])


func test_a_face_and_a_posture_follow_fear():
	use_hospital()
	sim.start()
	var kim: CallboardActor = sim.find("Kim")
	kim.set_quality("fear", 0.95)
	play(2)
	expect_equal(kim.pose.face, &"frightened")
	expect(kim.pose.posture != &"relaxed")


func test_a_body_s_origin_may_be_above_its_feet():
	yard()
	var body := place(CharacterBody3D.new(), Vector3(0, 0.9, 4), {"name": "Ada"})
	var ada: CallboardActor = place(CallboardActor.new(), Vector3(0, -0.9, 0), {}, body)
	sim.start()
	ada.order("go to the well")
	play(3)
	expect(body.position.x > 1)
	expect_near(body.position, ada.pose.position + Vector3(0, 0.9, 0), 0.001)


func test_the_player_is_seen_and_walked_round():
	var kim := yard()
	var player := person("Sam", Vector3(0, 0, 5), {"is_player": true})
	sim.start()
	play(0.1)
	player.position = Vector3.ZERO
	play(0.1)
	expect(absf(detour(kim)) > 0.3)
	expect_equal(player.position, Vector3.ZERO)
	var words := []
	kim.said.connect(words.append)
	player.position = Vector3(8, 0, 0)
	kim.order('wait until you see Sam, then say "Hello"')
	play_until(func(): return words)
	expect_equal(words[0], "Hello")


func test_the_player_is_queued_behind():
	var kim := yard()
	get_children().filter(func(node): return node is CallboardThing)[0].qualities = {"taken in turns": true}
	var player := person("Sam", Vector3(2, 0, 0), {"is_player": true})
	sim.start()
	for frame in 200:
		player.position.x += FRAME_S
		play(FRAME_S)
	play_until(sim.query.bind("Sam is engaging the well"))
	kim.order("go to the well")
	play(20)
	expect(sim.query("Kim is waiting for the well"))
	player.position = Vector3(2, 0, 8)
	play_until(func(): return kim.position.distance_to(Vector3(6, 0, 0)) < 1.2)
	expect(not sim.query("Kim is waiting for the well"))


func test_the_game_says_what_an_actor_sees():
	var kim := yard()
	kim.qualities = {"eye": "host"}
	var ada := person("Ada", Vector3(-3, 0, 0))
	sim.start()
	var words := []
	kim.said.connect(words.append)
	kim.order('wait until you see Ada, then say "There you are"')
	play(5)
	expect_equal(words, [])
	kim.see([ada])
	play_until(func(): return words)
