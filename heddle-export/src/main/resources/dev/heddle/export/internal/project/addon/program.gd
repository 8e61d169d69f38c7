class_name HeddleProgram
extends RefCounted
## One version of a [code].glsl[/code] file on a device, with its pipelines. The device owns it.

var path: String
var shader: RID
## Is [code]null[/code] until the file has compiled. Each reload gives a new one.
var reflection: HeddleReflection
## The buffer of each constant table, by its place.
var tables: Dictionary[Vector3i, RID] = {}

var _version: StringName
var _is_hlsl: bool
var _digest := ""
var _pipelines: Dictionary[Dictionary, RID] = {}


func _init(file: String, version: StringName, is_hlsl: bool) -> void:
	path = file
	_version = version
	_is_hlsl = is_hlsl


func has_changed() -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_md5(path) != _digest


## Loads the file, and tells whether that went well.
func build(device: HeddleDevice) -> bool:
	var is_first := _digest.is_empty()
	var has_source := FileAccess.file_exists(path)
	if has_source:
		_digest = FileAccess.get_md5(path)
	var compiles := has_source and not (is_first and _is_imported())
	var spirv := _compiled(device.rd) if compiles else _imported()
	if spirv == null:
		return false
	if spirv.compile_error_compute or spirv.bytecode_compute.is_empty():
		push_error("Heddle: %s does not compile:\n%s" % [path, spirv.compile_error_compute])
		return false
	var declared := HeddleReflection.new(HeddleSpirv.new(spirv.bytecode_compute), _is_hlsl)
	for file: String in declared.tables.values():
		if not ResourceLoader.exists(path.get_base_dir().path_join(file)):
			push_error("Heddle: %s needs its table %s in the same folder" % [path, file])
			return false
	var made: RID = device.fetch(device.rd.shader_create_from_spirv.bind(spirv, path))
	if not made.is_valid():
		return false
	# Its pipelines and uniform sets go with it.
	device.release(shader)
	_pipelines.clear()
	shader = made
	reflection = declared
	_load_tables(device)
	return true


## Returns the pipeline for some values of specialisation constants, by their ids.
func pipeline(device: HeddleDevice, values: Dictionary) -> RID:
	if not _pipelines.has(values):
		var constants: Array[RDPipelineSpecializationConstant] = []
		for id: int in values:
			constants.append(RDPipelineSpecializationConstant.new())
			constants[-1].constant_id = id
			constants[-1].value = values[id]
		var create := device.rd.compute_pipeline_create.bind(shader, constants)
		_pipelines[values.duplicate()] = device.fetch(create)
	return _pipelines[values]


func _load_tables(device: HeddleDevice) -> void:
	for buffer: RID in tables.values():
		device.release(buffer)
	tables.clear()
	for place in reflection.tables:
		var file := path.get_base_dir().path_join(reflection.tables[place])
		var bytes: PackedByteArray = load(file).get_meta(&"bytes")
		tables[place] = device.fetch(device.rd.storage_buffer_create.bind(bytes.size(), bytes))


## Tells whether the editor has imported the file since it was last written.
func _is_imported() -> bool:
	var record := path + ".import"
	return (
		FileAccess.file_exists(record)
		and FileAccess.get_modified_time(record) > FileAccess.get_modified_time(path)
		and ResourceLoader.exists(path)
	)


func _imported() -> RDShaderSPIRV:
	var file := load(path) as RDShaderFile if ResourceLoader.exists(path) else null
	if file == null:
		push_error("Heddle: there is no shader at %s" % path)
	elif file.base_error:
		push_error("Heddle: %s does not compile:\n%s" % [path, file.base_error])
	elif _version not in file.get_version_list():
		push_error("Heddle: %s has no version '%s'" % [path, _version])
	else:
		return file.get_spirv(_version)
	return null


## Does what the editor's importer does, which a running game cannot call. Lines keep their numbers.
func _compiled(rd: RenderingDevice) -> RDShaderSPIRV:
	var section := ""
	var versions: Dictionary[StringName, String] = {}
	var lines := PackedStringArray()
	for line in FileAccess.get_file_as_string(path).split("\n"):
		var bare := line.strip_edges()
		var code := ""
		if bare.begins_with("#[") and bare.ends_with("]"):
			section = bare.substr(2, bare.length() - 3).strip_edges()
		elif section == "versions" and "=" in bare and not bare.begins_with("//"):
			versions[bare.get_slice("=", 0).strip_edges()] = bare.get_slice('"', 1).c_unescape()
		elif section == "compute" and bare.begins_with("#include"):
			var name := bare.get_slice('"', 1)
			var file := name if name.is_absolute_path() else path.get_base_dir().path_join(name)
			code = "%s\n#line %d" % [FileAccess.get_file_as_string(file), lines.size() + 2]
		elif section == "compute" and "VERSION_DEFINES" in bare:
			var defines := "\n%s\n#line %d\n" % [versions.get(_version, ""), lines.size() + 1]
			code = line.replace("VERSION_DEFINES", defines)
		elif section == "compute":
			code = line
		lines.append(code)
	if not versions.has(_version) and not (versions.is_empty() and _version.is_empty()):
		push_error("Heddle: %s has no version '%s'" % [path, _version])
		return null
	var source := RDShaderSource.new()
	source.source_compute = "\n".join(lines)
	return rd.shader_compile_spirv_from_source(source)
