#version 450
// Turns a probe's samples into harmonics, in a fixed order, and blends them into the grid.

#include "bake.glslinc"

layout(binding = 0) readonly buffer Samples { uvec2 samples[]; };
layout(binding = 1, rgba16f) uniform image3D probes;

layout(push_constant) uniform Constants {
  uvec3 grid;
  uint rays;
  uint seed;
  float keep;
};

// For each harmonic: 4 pi times its squared factor, times the share of its band that a cosine lobe
// keeps, which is 1, 2/3 and 1/4.
const vec4 LOW = vec4(1.0, 2.0, 2.0, 2.0);
const vec4 HIGH = vec4(15.0 / 4.0, 15.0 / 4.0, 15.0 / 4.0, 15.0 / 16.0);
const float ZONAL = 5.0 / 16.0;

// Where all eight neighbours are buried, they still give an answer.
const float LEAST_WEIGHT = 1.0 / 256.0;

void store(uint slab, vec4 value) {
  ivec3 at = ivec3(cellOf(THREAD_ID, grid) + uvec3(0u, 0u, slab * grid.z));
  imageStore(probes, at, keep > 0.0 ? mix(value, imageLoad(probes, at), keep) : value);
}

void main() {
  uint count = grid.x * grid.y * grid.z;
  if (THREAD_ID >= count) {
    return;
  }
  mat3 rotation = turn(seed);
  mat3x4 lows = mat3x4(0.0);
  mat3x4 highs = mat3x4(0.0);
  vec4 rest = vec4(0.0);
  for (uint ray = 0u; ray < rays; ray++) {
    uvec2 halves = samples[ray * count + THREAD_ID];
    vec4 light = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
    vec4 low;
    vec4 high;
    float zonal;
    heddle_private_harmonics(rotation * spiral(ray, rays), low, high, zonal);
    lows += outerProduct(low, light.rgb);
    highs += outerProduct(high, light.rgb);
    rest += vec4(zonal * light.rgb, light.a);
  }
  float weight = mix(1.0, LEAST_WEIGHT, smoothstep(0.1, 0.25, rest.a / float(rays)));
  float scale = weight / float(rays);
  for (uint colour = 0u; colour < 3u; colour++) {
    store(colour, scale * LOW * lows[colour]);
    store(colour + 3u, scale * HIGH * highs[colour]);
  }
  store(6u, vec4(scale * ZONAL * rest.rgb, weight));
}
