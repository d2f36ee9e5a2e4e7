@tool
extends EditorPlugin
## What the addon adds to the editor. The nodes work without it.

const Exporter := preload("exporter.gd")
const Outlines := preload("outlines.gd")

var _exporter := Exporter.new()
var _outlines := Outlines.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	add_node_3d_gizmo_plugin(_outlines)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_node_3d_gizmo_plugin(_outlines)
