#version 450
#include "heddle/random.glsl"

// Spreads points over a cube.
layout(local_size_x = 256) in;

layout(binding = 0) writeonly buffer Points { vec4 points[]; };

layout(push_constant) uniform Cube {
  uint count;
  uint seed;
  float halfSide;
  float fourth;
};

void main() {
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 256u) {
    vec4 point = vec4(fourth);
    for (uint axis = 0u; axis < 3u; axis++) {
      point[axis] = halfSide * (2.0 * heddle_unit_float(heddle_hash(uvec3(i, axis, seed))) - 1.0);
    }
    points[i] = point;
  }
}
