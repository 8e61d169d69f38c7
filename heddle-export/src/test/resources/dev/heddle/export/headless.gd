extends SceneTree
## Uses exported classes where there is no RenderingDevice.


func _initialize() -> void:
	var pipeline := PassesPipeline.new()
	pipeline.step()
	var shader := NodeCompute.new()
	shader.write_input([1.0])
	shader.print_(1)
	print("read ", shader.read_input(), " ", pipeline.layers.read())
	quit()
