extends SceneTree
## If the device cuts a long loop short, writes the turns that it allows to a file beside this one.

const _TURNS := 100_000


func _initialize() -> void:
	var script: Script = get_script()
	_measure(script.resource_path.get_basename())
	quit()


func _measure(stem: String) -> void:
	var device := HeddleDevice.local()
	var count := HeddleBuffer.of(device, PackedInt32Array([_TURNS, 0]).to_byte_array())
	var kernel := HeddleKernel.new(device, stem + ".glsl")
	kernel.bind(&"Count", count)
	kernel.dispatch_groups(1)
	var taken := count.read().decode_u32(0)
	if taken < _TURNS:
		FileAccess.open(stem + ".txt", FileAccess.WRITE).store_string(str(taken))
