#version 450
// Gives each triangle its place on a Z-order curve through 1,024 cubed cells.

#include "mesh.glslinc"

layout(binding = 3) readonly buffer Bounds { uint bounds[]; };
layout(binding = 4) writeonly buffer Codes { uint codes[]; };
layout(binding = 5) writeonly buffer Order { uint order[]; };
#if HAS_SKIPPED
layout(binding = 6) buffer Skipped { uint skipped[]; };
#endif

// Floors and walls get a subtree of their own, or they would swell every box above them.
const uint LARGE = 1u << 30;
const uint LEFT_OUT = 1u << 31;

vec3 bound(uint at) {
  uvec3 bits = uvec3(bounds[at], bounds[at + 1u], bounds[at + 2u]);
  return uintBitsToFloat(bits ^ (uvec3(ivec3(~bits) >> 31) | 0x80000000u));
}

uint interleave(uvec3 cell) {
  uint code = 0u;
  for (uint bit = 0u; bit < 10u; bit++) {
    uvec3 bits = (cell >> bit) & 1u;
    code |= (bits.x << 2 | bits.z << 1 | bits.y) << (3u * bit);
  }
  return code;
}

void main() {
  if (THREAD_ID >= triangleCount) {
    return;
  }
  uint code = LEFT_OUT;
  mat3 corners;
  if (readTriangle(THREAD_ID, corners)) {
    vec3 low = -bound(0u);
    float side = max(heddle_private_largest(bound(3u) - low), 1e-20);
    code = interleave(uvec3(clamp((centre(corners) - low) / side * 1024.0, 0.0, 1023.0)));
    code |= heddle_private_largest(highest(corners) - lowest(corners)) > side / 8.0 ? LARGE : 0u;
  }
#if HAS_SKIPPED
  if (code == LEFT_OUT && counts(THREAD_ID)) {
    atomicAdd(skipped[0], 1u);
  }
#endif
  codes[THREAD_ID] = code;
  order[THREAD_ID] = THREAD_ID;
}
