extends "case.gd"
## Levels from the scene. Each has a wall that can be passed only to the north, which is -Z.

const WALL_AT := Vector3(0, 1, 3.5)
const WALL := Vector3(0.4, 2, 13)
const FLOOR_AT := Vector3(0, -0.5, 0)
const FLOOR := Vector3(20, 1, 20)


func expect_way_round(source: CallboardSimulation.LevelSource) -> void:
	sim.level_source = source
	var kim := people_in_yard()
	await get_tree().process_frame
	expect(sim.start())
	var furthest := detour(kim)
	expect(furthest < -3 and furthest > -4.5, furthest)
	expect(absf(kim.position.y) < 0.15, kim.position)


func collider(at: Vector3, size: Vector3, layer := 1) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var solid := place(StaticBody3D.new(), at, {"collision_layer": layer})
	place(CollisionShape3D.new(), Vector3.ZERO, {"shape": shape}, solid)


func test_meshes_even_if_mirrored():
	block(FLOOR_AT, FLOOR).scale.x = -1
	block(WALL_AT, WALL)
	await expect_way_round(CallboardSimulation.LevelSource.MESHES)


func test_what_is_hidden_ignored_or_a_thing_s_own_is_left_out():
	var kim := yard()
	block(WALL_AT, WALL).hide()
	block(WALL_AT, WALL).add_to_group(&"callboard_ignore")
	block(WALL_AT, WALL).reparent(kim)
	sim.start()
	expect(absf(detour(kim)) < 0.5)


func test_csg():
	var ground := place(CSGBox3D.new(), Vector3(0, 0.5, 0), {"size": Vector3(20, 3, 20)})
	for cut in [[Vector3(-5.2, 1, 0), Vector3(10, 3, 21)], [Vector3(5.2, 1, 0), Vector3(10, 3, 21)]]:
		place(CSGBox3D.new(), cut[0], {"size": cut[1], "operation": CSGShape3D.OPERATION_SUBTRACTION}, ground)
	var gap := {"size": Vector3(2, 3, 8), "operation": CSGShape3D.OPERATION_SUBTRACTION}
	place(CSGBox3D.new(), Vector3(0, 1, -7), gap, ground)
	await expect_way_round(CallboardSimulation.LevelSource.MESHES)


func test_a_grid_map():
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, BoxMesh.new())
	var grid: GridMap = place(GridMap.new(), Vector3.ZERO, {"mesh_library": library, "cell_size": Vector3.ONE})
	for z in range(-10, 10):
		for x in range(-10, 10):
			grid.set_cell_item(Vector3i(x, -1, z), 0)
		if z >= -3:
			grid.set_cell_item(Vector3i(0, 0, z), 0)
	await expect_way_round(CallboardSimulation.LevelSource.MESHES)


func test_collision_shapes_on_the_chosen_layers():
	collider(FLOOR_AT, FLOOR)
	collider(WALL_AT, WALL)
	collider(WALL_AT * Vector3(1, 1, -1), WALL, 2)
	sim.collision_mask = 1
	await expect_way_round(CallboardSimulation.LevelSource.COLLIDERS)


func test_a_navigation_region_that_godot_has_baked():
	var region: NavigationRegion3D = place(NavigationRegion3D.new(), Vector3(1, 0, 2))
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.agent_radius = 0.25
	collider(FLOOR_AT, FLOOR)
	collider(WALL_AT, WALL)
	for solid in find_children("*", "StaticBody3D", false, false):
		solid.reparent(region)
	region.bake_navigation_mesh(false)
	sim.navigation_height = region.navigation_mesh.get_vertices()[0].y
	await expect_way_round(CallboardSimulation.LevelSource.NAVIGATION)


func test_a_ramp_leads_up_y():
	var kim := yard()
	block(Vector3(0, 0.72, 0), Vector3(8.3, 0.5, 3)).rotation.z = atan2(2, 8)
	block(Vector3(6.5, 1, 0), Vector3(5, 2, 5))
	place(CallboardZone.new(), Vector3(7, 2, 0), {"name": "Terrace", "size": Vector2(2, 2)})
	sim.start()
	kim.order("go to Terrace")
	play_until(func(): return sim.query("Kim is inside Terrace"))
	expect(absf(kim.position.y - 2) < 0.2, kim.position)


func test_a_wall_is_rebaked_in_and_out():
	var kim := yard()
	sim.start()
	var wall := block(WALL_AT, WALL)
	var bounds := AABB(WALL_AT - WALL / 2, WALL)
	expect(sim.rebake(bounds))
	play(0.1)
	expect(detour(kim) < -3)
	wall.queue_free()
	expect(sim.rebake(bounds))
	play(3)
	kim.move(Vector3(-6, 0, 0))
	play(0.2)
	expect(absf(detour(kim)) < 0.5)


func test_a_door_opens_and_a_locked_one_does_not():
	var kim := yard()
	block(Vector3(0, 1, 5.3), Vector3(0.2, 2, 9.4))
	block(Vector3(0, 1, -5.3), Vector3(0.2, 2, 9.4))
	var settings := {"name": "Door", "width": 1.2, "rotation": Vector3(0, PI / 2, 0), "qualities": {"closes after": 1}}
	var door: CallboardGate = place(CallboardGate.new(), Vector3.ZERO, settings)
	var openings := []
	door.opened.connect(func(): openings.append(kim.position.x))
	sim.start()
	detour(kim)
	expect(openings.size() == 1 and openings[0] < 0, openings)
	expect_equal(door.get_quality("open"), false)
	door.set_quality("locked", true)
	kim.move(Vector3(-6, 0, 0))
	kim.order("go to the well")
	play(15)
	expect(kim.position.x < 0 and openings.size() == 1, kim.position)
	expect_equal(door.position, Vector3.ZERO)
