#version 450

// The floor of a pass that streams: it reads and writes each vector once.
layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Source { vec4 source[]; };
layout(binding = 1) writeonly buffer Target { vec4 target[]; };

layout(push_constant) uniform Sizes {
  uint count;
};

void main() {
  uint i = gl_WorkGroupID.y * gl_NumWorkGroups.x * 256u + gl_GlobalInvocationID.x;
  if (i < count) {
    target[i] = source[i];
  }
}
