#version 450

// The floor of meshing: reads each texel, and writes nothing, as no sum is that large.

layout(local_size_x = 8, local_size_y = 8, local_size_z = 2) in;

layout(binding = 0) uniform sampler3D density;
layout(binding = 1) writeonly buffer Sink { uint sink[]; };

void main() {
  float sum = 0.0;
  for (int i = 0; i < 8; i++) {
    sum += texelFetch(density, ivec3(gl_GlobalInvocationID) * ivec3(1, 1, 8) + ivec3(0, 0, i), 0).r;
  }
  if (sum > 1e9) {
    sink[0] = 1u;
  }
}
