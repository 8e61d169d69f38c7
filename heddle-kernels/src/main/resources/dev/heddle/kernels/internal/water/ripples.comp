#version 450
#extension GL_EXT_control_flow_attributes : require

// One step of the wave equation, in which every wave keeps the share `damping` of its height.
// Each thread makes COLUMNS by ROWS texels of its group's tile.

layout(local_size_x = WIDTH, local_size_y = HEIGHT) in;

layout(binding = 0) uniform sampler2D current; // its wrap says what lies beyond the edges
#if IN_PLACE
layout(binding = 2, FORMAT) uniform image2D next;
#else
layout(binding = 1) uniform sampler2D previous;
layout(binding = 2, FORMAT) writeonly uniform image2D next;
#endif

layout(push_constant) uniform Step {
  float damping;
  float speed; // in texels a step
  uint dropCount;
};

const int THREADS = WIDTH * HEIGHT;
const int OWN = COLUMNS * ROWS;
const ivec2 TILE = ivec2(WIDTH * COLUMNS, HEIGHT * ROWS);

#include "near.glslinc"
#if DROPS > 0
#include "drops.glslinc"
#endif

// The diagonal neighbours keep rings round.
float laplacian(vec3 above, vec3 level, vec3 below) {
  float sides = (level.x + level.z) + (above.y + below.y);
  float corners = (above.x + above.z) + (below.x + below.z);
  return (4.0 * sides + corners - 20.0 * level.y) * (1.0 / 6.0);
}

void main() {
  ivec2 size = imageSize(next);
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * TILE;

  float heights[OWN];
  [[unroll]] for (int i = 0; i < OWN; i++) {
    ivec2 texel = corner + placeInTile(i);
#if IN_PLACE
    heights[i] = all(lessThan(texel, size)) ? imageLoad(next, texel).r : 0.0;
#else
    heights[i] = texelFetch(previous, min(texel, size - 1), 0).r;
#endif
  }
  loadNear(corner, 1.0 / vec2(size));
#if DROPS > 0
  markDrops(vec2(corner + TILE / 2), vec2(TILE / 2), vec2(size));
#endif
  barrier();

  [[unroll]] for (int i = 0; i < OWN; i++) {
    vec3 level = rowNear(i, 0);
    float pull = speed * speed * laplacian(rowNear(i, -1), level, rowNear(i, 1));
    heights[i] = damping * (2.0 * level.y + pull - damping * heights[i]);
  }

#if DROPS > 0
  for (int word = 0; word < MARKS; word++) {
    for (uint bits = marks[word]; bits != 0u; bits &= bits - 1u) {
      vec4 drop = drops[32 * word + findLSB(bits)];
      [[unroll]] for (int i = 0; i < OWN; i++) {
        heights[i] += crater(drop, vec2(corner + placeInTile(i)) + 0.5, vec2(size));
      }
    }
  }
#endif

  [[unroll]] for (int i = 0; i < OWN; i++) {
    ivec2 texel = corner + placeInTile(i);
    if (all(lessThan(texel, size))) {
      imageStore(next, texel, vec4(heights[i]));
    }
  }
}
