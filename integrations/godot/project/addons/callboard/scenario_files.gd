@tool
extends RefCounted
## Reads a scenario through Godot's own file system, which is all that an exported game has.

const MANIFEST := "scenario.toml"
## What Godot and Callboard leave beside a scenario's files.
const BY_PRODUCTS: Array[String] = ["import", "uid", "translation", "callboard", "bookmarks"]


## The contents of each file, by its name within [param folder].
static func read(folder: String) -> Dictionary[String, PackedByteArray]:
	var files: Dictionary[String, PackedByteArray] = {}
	for file in DirAccess.get_files_at(folder):
		if not file.begins_with(".") and file.get_extension() not in BY_PRODUCTS:
			files[file] = FileAccess.get_file_as_bytes(folder.path_join(file))
	for inner in folders_in(folder):
		var inner_files := read(folder.path_join(inner))
		for file in inner_files:
			files[inner.path_join(file)] = inner_files[file]
	return files


static func folders_in(folder: String) -> PackedStringArray:
	var folders := PackedStringArray()
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with(".") and inner != "recordings":
			folders.append(inner)
	return folders


## Why [param folder] cannot be read as a scenario, or nothing if it can.
static func fault(folder: String) -> String:
	if folder.is_empty():
		return 'the simulation has no scenario: set its "scenario" to a folder with a %s' % MANIFEST
	if FileAccess.file_exists(folder.path_join(MANIFEST)):
		return ""
	var advice := "" if OS.has_feature("editor") else ": enable the Callboard plugin, and export the game again"
	return "there is no %s%s" % [folder.path_join(MANIFEST), advice]
