extends SceneTree
## Times dispatches through an exported class, and the same through calls written by hand. Prints a
## line for each turn: the buffers, the side, and the microseconds to record and to finish one.

const DISPATCHES := 1000
const TURNS := 24

var device: HeddleDevice
var shader: TallyCompute
var buffers: Array[HeddleBuffer] = []
var pipeline: RID
var sets: Array[RID] = []


func _initialize() -> void:
	device = HeddleDevice.local()
	shader = TallyCompute.new(device)
	buffers = [shader.new_sums(4), shader.new_sums(4)]
	var rd := device.rd
	var program := rd.shader_create_from_spirv(load("res://heddle/tally/add.glsl").get_spirv())
	var lengths := rd.uniform_buffer_create(16, PackedInt32Array([4, 0, 0, 0]).to_byte_array())
	pipeline = rd.compute_pipeline_create(program)
	for buffer in buffers:
		var uniforms: Array[RDUniform] = [RDUniform.new(), RDUniform.new()]
		uniforms[0].uniform_type = RenderingDevice.UNIFORM_TYPE_STORAGE_BUFFER
		uniforms[0].add_id(buffer.rid)
		uniforms[1].uniform_type = RenderingDevice.UNIFORM_TYPE_UNIFORM_BUFFER
		uniforms[1].binding = 1
		uniforms[1].add_id(lengths)
		sets.append(rd.uniform_set_create(uniforms, program, 0))
	for turn in TURNS:
		for count: int in [1, 2]:
			for side: Callable in [exported, by_hand] if turn % 2 == 0 else [by_hand, exported]:
				measure(side, count)
	print("device ", rd.get_device_name())
	rd.free_rid(program)
	rd.free_rid(lengths)
	quit()


func measure(side: Callable, count: int) -> void:
	buffers[0].clear()
	buffers[1].clear()
	shader.sums = buffers[0]
	device.finish()
	device.begin()
	var start := Time.get_ticks_usec()
	side.call(count == 2)
	var recorded := Time.get_ticks_usec() - start
	device.finish()
	var finished := Time.get_ticks_usec() - start
	if 2 * (buffers[0].read().decode_u32(12) + buffers[1].read().decode_u32(12)) != DISPATCHES * (DISPATCHES - 1):
		push_error("the sum is wrong")
	print("turn %d %s %f %f" % [count, side.get_method(), float(recorded) / DISPATCHES, float(finished) / DISPATCHES])


func exported(alternates: bool) -> void:
	for i in DISPATCHES:
		if alternates:
			shader.sums = buffers[i & 1]
		shader.amount = i
		shader.add(4)


func by_hand(alternates: bool) -> void:
	var rd := device.rd
	var push := PackedByteArray()
	push.resize(16)
	for i in DISPATCHES:
		push.encode_u32(0, i)
		var list := rd.compute_list_begin()
		rd.compute_list_bind_compute_pipeline(list, pipeline)
		rd.compute_list_bind_uniform_set(list, sets[i & 1 if alternates else 0], 0)
		rd.compute_list_set_push_constant(list, push, 16)
		rd.compute_list_dispatch(list, 1, 1, 1)
		rd.compute_list_end()
