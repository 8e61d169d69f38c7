#version 450
// Reads 32 bytes and writes 16, as a ray query and a probe lookup do, and no more.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Source { vec4 source[]; };
layout(binding = 1) writeonly buffer Target { vec4 target[]; };

void main() {
  uint at = gl_GlobalInvocationID.x;
  target[at] = source[2u * at] + source[2u * at + 1u];
}
