class_name HeddleEffect
extends CompositorEffect
## Runs kernels over what a camera has drawn, before tone mapping.
##
## Override [method _apply], and add the effect to a [Compositor]. It runs on the render thread.

var _device: HeddleDevice
var _last_usec := 0


## Takes the picture, and returns a texture to replace it with, or the picture itself if a kernel
## has changed it in place.
func _apply(screen: HeddleTexture) -> HeddleTexture:
	return screen


## Returns the seconds since it was last called.
func seconds_passed() -> float:
	var before := _last_usec
	_last_usec = Time.get_ticks_usec()
	return (_last_usec - before) / 1e6 if before > 0 else 0.0


## Returns a texture of the screen's size: the one that is given, if that still fits.
static func like(
	screen: HeddleTexture, texture: HeddleTexture, format: StringName
) -> HeddleTexture:
	if texture and texture.size == screen.size:
		return texture
	return HeddleTexture.new(screen.device, screen.size, format)


func _render_callback(_stage: int, data: RenderData) -> void:
	var buffers := data.get_render_scene_buffers() as RenderSceneBuffersRD
	if buffers == null or buffers.get_internal_size().x < 1 or buffers.get_internal_size().y < 1:
		return
	if _device == null:
		_device = HeddleDevice.global()
	for view in buffers.get_view_count():
		var screen := HeddleTexture.of_rid(_device, buffers.get_color_layer(view))
		var result := _apply(screen)
		if result != screen:
			result.resample_to(screen)
