class_name HeddleResource
extends RefCounted
## Something that is bound to a kernel.

var device: HeddleDevice
var rid: RID
## With [member rid], all that a uniform set depends on.
var key := 0


## Returns why a declaration cannot take it, or nothing if it can.
func misfit(on: HeddleDevice, _slot: HeddleReflection.Slot) -> String:
	if not rid.is_valid():
		return "what is bound to it could not be made"
	return "" if on == device else "what is bound to it belongs to another device"
