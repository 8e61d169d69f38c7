#version 450
// The floor of a step of ripples: a copy that moves as many bytes. A thread takes 32 of them.

layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Source { uvec4 source[]; };
layout(binding = 1) writeonly buffer Target { uvec4 target[]; };

void main() {
  uint i = 512u * gl_WorkGroupID.x + gl_LocalInvocationID.x;
  uvec4 first = source[i];
  uvec4 second = source[i + 256u];
  target[i] = first;
  target[i + 256u] = second;
}
