#version 450
#include "heddle/noise.glsl"

// Paints the sprite of a puff of smoke, lit from below.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba8) writeonly uniform image2D cloud;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 p = (vec2(texel) + 0.5) / vec2(imageSize(cloud)) * 2.0 - 1.0;
  vec2 slope;
  float billow = heddle_fractal_noise(HEDDLE_NOISE_GRADIENT, 1.7 * p, 4u, 4, 2.0, 0.55, slope);
  float inside = max(1.0 - dot(p, p), 0.0);
  float cover = inside * smoothstep(0.1, 1.2, inside + 1.6 * billow);
  imageStore(cloud, texel, vec4(vec3(0.7 + 0.2 * p.y - 0.15 * slope.y), cover));
}
