@tool
extends EditorExportPlugin
## Adds every scenario to an export. Godot would leave their files out, as they are not resources.

const ScenarioFiles := preload("../scenario_files.gd")


func _get_name() -> String:
	return "Callboard"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_add_scenarios("res://")


func _add_scenarios(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(ScenarioFiles.MANIFEST)):
		var files := ScenarioFiles.read(folder)
		for file in files:
			add_file(folder.path_join(file), files[file], false)
	else:
		for inner in ScenarioFiles.folders_in(folder):
			_add_scenarios(folder.path_join(inner))
