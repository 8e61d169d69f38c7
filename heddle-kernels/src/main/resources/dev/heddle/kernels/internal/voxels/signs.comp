#version 450

// Marks the solid samples. No other pass reads all of the field.

#define CONSTANTS float level;
#include "grid.glslinc"
#include "field.glslinc"

// Texels that are near in y and z are near in memory too.
layout(local_size_x = SIGNS_X, local_size_y = SIGNS_Y, local_size_z = SIGNS_Z) in;

layout(binding = 1) writeonly buffer Signs { uint signs[]; };

void main() {
  uvec3 place = gl_GlobalInvocationID;
  if (!isInGrid(place)) {
    return;
  }
  uint solid = 0u;
  [[dont_unroll]] for (uint first = 0u; first < 32u; first += BATCH) {
    [[unroll]] for (uint i = 0u; i < BATCH; i++) {
      uvec3 at = uvec3(min(32u * place.x + first + i, samples.x - 1u), place.yz);
      solid |= uint(depthAt(ivec3(at) + margin) > 0.0) << (first + i);
    }
  }
  signs[runAt(place)] = solid & bitsBefore(samples.x, place);
}
