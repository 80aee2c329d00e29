extends SceneTree
## Draws the manual's picture of the demo into the folder that is its argument.


func _initialize() -> void:
	_draw.call_deferred()


func _draw() -> void:
	RenderingServer.render_loop_enabled = false
	change_scene_to_file("res://manor/manor.tscn")
	await scene_changed
	var player: Node3D = current_scene.player
	await _seconds(3)
	current_scene.get_node("Treasure/Gem").hide()
	current_scene._show_progress()
	await _until_doing("Gallery", "inspect")
	player.position = Vector3(-3.5, 0, 4.5)
	await _until_doing("Hall", "pursue")
	Input.action_press(&"left")
	await _seconds(0.4)
	RenderingServer.render_loop_enabled = true
	await _seconds(0.05)
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join("godot.png"))
	quit()


func _seconds(time: float) -> void:
	await create_timer(time).timeout


func _until_doing(guard: String, branch: String) -> void:
	while not current_scene.get_node(
		"Guards/%sGuard" % guard
	).agent.get_running_tasks().has(branch):
		await process_frame
