extends SceneTree
## Plays each demo that is named on the command line, and saves what the window shows.


func _initialize() -> void:
	for name in OS.get_cmdline_user_args():
		var scene: Node = load("res://heddle/%s/%s_demo.tscn" % [name, name]).instantiate()
		root.add_child(scene)
		await save(name, 30 if name == "water" else 8)
		if "effect" in scene:
			scene.effect.enabled = false
			await save(name + "_off", 0)
		scene.free()
	quit()


## Stops the scene after some frames, so that the next picture shows the same.
func save(name: String, frames: int) -> void:
	paused = frames == 0
	for i in frames:
		await RenderingServer.frame_post_draw
	paused = true
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("res://%s.png" % name)
