#version 450
#include "heddle/grid.glsl"

// Counts the points within a radius of each.
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Shape { HeddleGrid shape[]; };
layout(binding = 1) readonly buffer Starts { uint starts[]; };
layout(binding = 2) readonly buffer Sorted { vec4 sorted[]; };
layout(binding = 3) buffer Found { uint found[]; };

layout(push_constant) uniform Search {
  float radius;
  uint count;
};

void main() {
  uint self = gl_GlobalInvocationID.x;
  if (self >= count) {
    return;
  }
  HeddleGrid grid = shape[0];
  vec3 p = sorted[self].xyz;
  uvec3 first = heddle_grid_cell(grid, p - radius);
  uvec3 last = heddle_grid_cell(grid, p + radius);
  for (uint z = first.z; z <= last.z; z++) {
    for (uint y = first.y; y <= last.y; y++) {
      uint row = heddle_grid_index(grid, uvec3(0, y, z));
      for (uint i = starts[row + first.x]; i < starts[row + last.x + 1]; i++) {
        found[self] += distance(sorted[i].xyz, p) < radius ? 1 : 0;
      }
    }
  }
}
