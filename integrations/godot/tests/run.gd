extends Node
## Runs every test_ method of every test_ file, or those whose names have the argument after "--" in them.
## Any error that a test does not expect fails it, a script's own included.

const Case := preload("case.gd")


class Errors:
	extends Logger

	var texts := PackedStringArray()

	func _log_error(_function, file, line, code, rationale, _notifies, type, _traces) -> void:
		if type != ERROR_TYPE_WARNING:
			texts.append("%s %s (%s:%d)" % [code, rationale, file, line])


func _ready() -> void:
	var errors := Errors.new()
	OS.add_logger(errors)
	await get_tree().process_frame
	var wanted := "".join(OS.get_cmdline_user_args())
	var counts := {"passed": 0, "failed": 0}
	for file in ResourceLoader.list_directory("res://tests"):
		if not file.begins_with("test_") or not file.ends_with(".gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script.can_instantiate():
			counts.failed += 1
			continue
		for method in script.get_script_method_list():
			var title := "%s: %s" % [file, method.name]
			if method.name.begins_with("test_") and (not wanted or wanted in title):
				var faults := await _faults_of(script.new(), method.name, errors)
				print("FAILED " if faults else "ok ", title, "\n    ".join(PackedStringArray([""]) + faults))
				counts["failed" if faults else "passed"] += 1
	print("%d passed, %d failed" % counts.values())
	OS.remove_logger(errors)
	get_tree().quit(0 if counts.passed and not counts.failed else 1)


func _faults_of(case: Case, method: String, errors: Errors) -> PackedStringArray:
	errors.texts.clear()
	case.errors = errors
	add_child(case)
	await case.call(method)
	if not case.expectations:
		push_error("the test expects nothing")
	case.queue_free()
	await get_tree().process_frame
	await get_tree().process_frame
	return errors.texts.duplicate()
