extends RefCounted
## Makes a level of the scene that a simulation is in.

const Geometry := preload("geometry.gd")


static func things(run: CallboardSimulation) -> Array[CallboardThing]:
	var found: Array[CallboardThing] = []
	for thing: CallboardThing in run.get_tree().get_nodes_in_group(CallboardThing.GROUP):
		if run._get_level_root().is_ancestor_of(thing) and (not thing.simulation or thing.simulation == run):
			found.append(thing)
	return found


static func triangles(run: CallboardSimulation, in_scene: Array[CallboardThing]) -> PackedVector3Array:
	match run.level_source:
		CallboardSimulation.LevelSource.MESHES:
			return Geometry.of_meshes(run._get_level_root(), in_scene)
		CallboardSimulation.LevelSource.COLLIDERS:
			return Geometry.of_colliders(run._get_level_root(), in_scene, run.collision_mask)
	var lowered := Transform3D(Basis.IDENTITY, Vector3.DOWN * run.navigation_height)
	return lowered * Geometry.of_navigation(run._get_level_root(), in_scene)


## Null if it is refused.
static func level(run: CallboardSimulation, in_scene: Array[CallboardThing]) -> CallboardLevel:
	var corners := triangles(run, in_scene)
	if corners.is_empty():
		var cause := 'there is nothing to bake under %s, with a "level_source" of %s'
		run._refuse(
			cause % [run._get_level_root().get_path(), CallboardSimulation.LevelSource.find_key(run.level_source)]
		)
		return null
	var made := run._new_level(run.level_source == CallboardSimulation.LevelSource.NAVIGATION)
	if made:
		made._add_ground(corners, run.highest_step, run.steepest_slope)
		for thing in in_scene:
			thing._add_to_level(made)
	return made
