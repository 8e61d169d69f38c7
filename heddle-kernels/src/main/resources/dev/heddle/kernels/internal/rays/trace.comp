#version 450
// Traces one ray a thread. The host defines THREADS, TILE, ANY and HAS_LENGTH.

#define HEDDLE_RAYS_BINDING 0
#include "heddle/rays.glsl"
#include "../thread.glslinc"

layout(local_size_x = THREADS) in;

layout(binding = 2) readonly buffer Rays { HeddleRay rays[]; };
#if ANY
layout(binding = 3) writeonly buffer Results { uint results[]; };
#else
layout(binding = 3) writeonly buffer Results { HeddleHit results[]; };
#endif
#if HAS_LENGTH
layout(binding = 4) readonly buffer Length { uint lengthWords[]; };
#endif

// A group takes a tile that is TILE rays wide. A plain list counts as an image of that width.
layout(push_constant) uniform Constants {
  uint capacity;
  uint width;
};

void main() {
  uint group = GROUP_ID;
  uint across = (width + TILE - 1u) / TILE;
  uint x = group % across * TILE + gl_LocalInvocationID.x % TILE;
  uint y = group / across * (THREADS / TILE) + gl_LocalInvocationID.x / TILE;
  uint at = y * width + x;
#if HAS_LENGTH
  uint count = min(lengthWords[0], capacity);
#else
  uint count = capacity;
#endif
  if (x < width && at < count) {
#if ANY
    results[at] = uint(heddle_any_hit(rays[at]));
#else
    results[at] = heddle_closest_hit(rays[at]);
#endif
  }
}
