extends "case.gd"
## The trainer directs the game, over HTTP on loopback.

var link: String


func as_trainer(command: Dictionary) -> void:
	var request := HTTPRequest.new()
	add_child(request)
	var url := link.replace("/?token=", "/api/v1/commands?token=")
	request.request(url, [], HTTPClient.METHOD_POST, JSON.stringify(command))
	var replies := []
	request.request_completed.connect(func(_result, status, _headers, body): replies.assign([status, body]))
	while not replies:
		sim.advance(FRAME_S)
		OS.delay_msec(2)
		await get_tree().process_frame
	expect(replies[0] == 200, replies[1].get_string_from_utf8())
	sim.advance(FRAME_S)


func test_the_trainer_chooses_rewinds_and_takes_over():
	var kim := yard()
	var player := person("Sam", Vector3(0, 0, 5), {"is_player": true})
	var folder := DirAccess.create_temp("console")
	sim.start()
	link = sim.attach_console(0, "127.0.0.1", folder.get_current_dir())
	play(2)
	await as_trainer({"type": "choose", "label": "Ring the bell"})
	play(0.1)
	expect_equal(sim.get_script_scenes(), PackedStringArray(["noon"]))
	player.position.z = 8
	detour(kim)

	await as_trainer({"type": "seek", "time_s": 1})
	expect(not sim.is_live())
	expect_near(kim.position, Vector3(-6, 0, 0))
	expect_near(player.position, Vector3(0, 0, 5))

	await as_trainer({"type": "take_over"})
	await as_trainer({"type": "play"})
	expect(sim.is_live())
	expect_equal(sim.get_script_scenes(), PackedStringArray(["morning"]))
	detour(kim)
	sim.stop()
