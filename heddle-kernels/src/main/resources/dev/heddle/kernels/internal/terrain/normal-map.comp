#version 450

// Normals from central differences. At an edge that does not repeat they are one-sided, so a plane
// has one normal all over.

#include "normal.glslinc"

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D heights;
layout(binding = 1, FORMAT) writeonly uniform image2D normals;

layout(push_constant) uniform Map {
  float spacing;
  float scale;
};

float heightAt(int x, int y) {
  return texelFetch(heights, ivec2(x, y), 0).r;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = imageSize(normals);
  if (any(greaterThanEqual(texel, size))) {
    return;
  }
#if REPEAT
  ivec2 low = mix(texel - 1, size - 1, equal(texel, ivec2(0)));
  ivec2 high = mix(texel + 1, ivec2(0), equal(texel, size - 1));
  vec2 run = vec2(2.0);
#else
  ivec2 low = max(texel - 1, 0);
  ivec2 high = min(texel + 1, size - 1);
  vec2 run = vec2(max(high - low, 1));
#endif
  vec2 rise = vec2(
      heightAt(high.x, texel.y) - heightAt(low.x, texel.y),
      heightAt(texel.x, high.y) - heightAt(texel.x, low.y));
  vec3 normal = normalOf(scale * rise / (spacing * run));
#if Z_UP
  normal = normal.xzy;
#endif
  imageStore(normals, texel, encodeNormal(normal));
}
