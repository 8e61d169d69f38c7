#version 450
#include "particle.glslinc"
#include "look.glslinc"

// Writes one MultiMesh instance a thread: three rows of a transform, then colour and custom data.
layout(local_size_x = THREADS) in;

layout(binding = 0) readonly buffer Positions { vec4 positions[]; };
layout(binding = 1) readonly buffer Velocities { vec4 velocities[]; };
layout(binding = 2) writeonly buffer Instances { vec4 instances[]; };
layout(binding = 3) buffer Needed { uint needed[]; };
#if HAS_LIST
layout(binding = 4) readonly buffer List { uint list[]; };
layout(binding = 5) readonly buffer Count { uint count[]; };
uint wantedInstances(uint slots) { return min(count[0], slots); }
uint slotOf(uint index) { return list[index]; }
#else
uint wantedInstances(uint slots) { return slots; }
uint slotOf(uint index) { return index; }
#endif
#if HAS_COMMAND
layout(binding = 6) writeonly buffer Command { uint command[]; };
#endif

layout(push_constant) uniform Sizes {
  uint capacity;
  uint room;
  uint instanceBytes;
  uint elementBytes;
  bool isAligned;
};

const uint VECTORS = 3 + HAS_COLOUR + HAS_CUSTOM;

// Returns the buffer's elements that hold some instances. Their bytes may not fit in 32 bits.
uint elementsFor(uint wanted) {
  uint rest = wanted % elementBytes * instanceBytes;
  return wanted / elementBytes * instanceBytes + (rest + elementBytes - 1u) / elementBytes;
}

void main() {
  uint index = THREAD_ID;
  uint wanted = wantedInstances(capacity);
  if (index == 0u) {
    atomicMax(needed[0], elementsFor(wanted));
#if HAS_COMMAND
    command[1] = min(wanted, room);
#endif
  }
  // With no command, all instances are drawn, so the spare ones shrink to nothing.
  if (index >= (HAS_COMMAND != 0 ? min(wanted, room) : room)) {
    return;
  }
  mat4 rows = mat4(0.0);
  vec4 colour = vec4(0.0);
  vec4 custom = vec4(0.0);
  uint slot = index < wanted ? slotOf(index) : capacity;
  if (slot < capacity && isLive(positions[slot])) {
    vec4 p = positions[slot];
    vec4 v = velocities[slot];
    mat3 turn = isAligned ? basis(-v.xyz, vec3(0.0, 1.0, 0.0)) : mat3(1.0);
    mat4 transform = mat4(turn * sizeOf(slot, p, v));
    transform[3].xyz = p.xyz;
    rows = transpose(transform);
    colour = colourOf(p);
    custom = vec4(v.xyz, 1.0 - p.w);
  }
  uint at = index * VECTORS;
  instances[at] = rows[0];
  instances[at + 1u] = rows[1];
  instances[at + 2u] = rows[2];
#if HAS_COLOUR
  instances[at + 3u] = colour;
#endif
#if HAS_CUSTOM
  instances[at + VECTORS - 1u] = custom;
#endif
}
