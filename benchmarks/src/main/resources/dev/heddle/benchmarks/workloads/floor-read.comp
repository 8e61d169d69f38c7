#version 450

// The floor of culling: reads each sphere, and writes nothing, as no radius is negative.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Spheres { vec4 spheres[]; };
layout(binding = 1) writeonly buffer Sink { uint sink[]; };

layout(push_constant) uniform Constants { uint count; };

void main() {
  vec4 sum = vec4(0);
  for (uint row = 0u; row < 4u; row++) {
    sum += spheres[min((4u * gl_WorkGroupID.x + row) * 256u + gl_LocalInvocationID.x, count - 1u)];
  }
  if (sum.w + dot(sum.xyz, sum.xyz) < 0.0) {
    sink[0] = 1u;
  }
}
