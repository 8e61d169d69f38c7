#version 450

// Strews spheres over a cube that reaches 1,000 units to each side of the origin.

#include "heddle/random.glsl"

layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Spheres { vec4 spheres[]; };

layout(push_constant) uniform Constants { uint count; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < count) {
    HeddleRandom rng = heddle_random(1u, i);
    vec3 centre =
        vec3(heddle_random_float(rng), heddle_random_float(rng), heddle_random_float(rng));
    spheres[i] = vec4(2000.0 * centre - 1000.0, heddle_random_float(rng, 0.5, 4.0));
  }
}
